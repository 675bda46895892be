from collections import Counter
from contextlib import suppress
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from gameplay.rules.codec import EVENT_TYPES, READERS, event_from_json, event_to_json, state_from_json, state_to_json
from gameplay.rules.events import Duel, Grab, Penalty, Retract, Reveal, Start
from gameplay.rules.log import replay
from gameplay.rules.play import advance, observe
from gameplay.rules.refusal import Refusal
from gameplay.rules.seats import Seat
from gameplay.rules.simulation import simulate
from gameplay.rules.story import tell


@st.composite
def games(draw):
    seats = [Seat(seat) for seat in draw(st.sampled_from(["NESW", "NES", "NEW", "NSW", "ESW", "NS", "EW"]))]
    start = Start(1, {seat: f"P{seat}" for seat in seats}, draw(st.sampled_from(seats)))
    play = advance(None, start)
    _, events = observe(play, simulate(play.state, Random(draw(st.integers()))))
    return replay(map(event_to_json, [start, *events]))


def with_defaults(steps):
    return [step for step in steps if not isinstance(step.event, Grab)]


@given(games())
def test_cards_are_conserved(steps):
    moved = Counter()
    for step in steps:
        match step.event:
            case Reveal(seat=seat) | Duel(winner=seat):
                moved[seat] -= 1
            case Penalty(seat=seat):
                moved[seat] += 1
        state = step.play.state
        assert state.stacks == {seat: 32 + moved[seat] for seat in state.players}
        assert sum(moved.values()) <= 0


@given(games())
def test_exactly_one_thing_is_awaited_until_one_player_wins(steps):
    for state in (step.play.state for step in with_defaults(steps)):
        assert [bool(state.next), bool(state.duel), bool(state.choice), state.finished].count(True) == 1
    assert [state.stacks[seat] for seat, place in state.places.items() if place == 1] == [0]


@given(games(), st.data())
def test_every_prefix_replays(steps, data):
    last = data.draw(st.sampled_from(with_defaults(steps)))
    assert replay(event_to_json(step.event) for step in steps[: last.play.seq])[-1] == last


@given(games(), st.data())
def test_undo_restores_the_state_and_can_itself_be_undone(steps, data):
    end, earlier = steps[-1].play, data.draw(st.sampled_from(with_defaults(steps))).play
    undone = advance(end, Retract(earlier.seq))
    assert undone.state == earlier.state
    assert advance(undone, Retract(end.seq)).state == end.state


@given(games())
def test_a_snapshot_holds_the_whole_state(steps):
    for step in with_defaults(steps):
        assert state_from_json(state_to_json(step.play.state)) == step.play.state


@given(games())
def test_the_story_tells_every_event_but_grabs(steps):
    told = {seq: str(sentence) for seq, sentence in tell(steps, steps[0].play.state.players)}
    assert list(told) == [step.play.seq for step in with_defaults(steps)]


words = st.sampled_from([*"NESW", "left", "time", "reported", "red", "grip"])
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | words,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=4),
    max_leaves=5,
)


@given(
    st.sampled_from(list(EVENT_TYPES)),
    st.dictionaries(st.sampled_from([*READERS, "reason"]), values, max_size=3),
)
def test_any_json_is_refused_or_read_back_unchanged(kind, fields):
    with suppress(Refusal):
        event = event_from_json({"type": kind, **fields})
        assert event_from_json(event_to_json(event)) == event
