from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gameplay.rules.codec import event_from_json, event_to_json
from gameplay.rules.events import Start
from gameplay.rules.figures import figures_of, standing_steps
from gameplay.rules.log import replay, replay_text
from gameplay.rules.play import advance, observe
from gameplay.rules.refusal import Refusal
from gameplay.rules.relabel import observations_for
from gameplay.rules.seats import Seat
from tests.support.clients import SAMPLES
from tests.support.games import generated_game

SEATINGS = {2: ["NS", "EW"], 3: ["NES", "NEW", "NSW", "ESW"], 4: ["NESW"]}


def uploaded(steps, players, first="N"):
    """The log of a table of these players, once the upload is appended to it."""
    names = {Seat(seat): [f"id-{seat}", name] for seat, name in players.items()}
    start = Start(1, {seat: called[0] for seat, called in names.items()}, Seat(first))
    play = advance(None, start)
    _, events = observe(play, map(event_from_json, observations_for(steps, play.state, start.first, names)))
    return replay(map(event_to_json, [start, *events]))


def reported(**players):
    """A log whose players are placed in the order given."""
    places = {seat: place for place, seat in enumerate(players, start=1)}
    start = {"type": "start", "format": 1, "players": players, "first": next(iter(players))}
    return replay([start, {"type": "result", "reason": "reported", "places": places}])


def fate(seat, steps):
    state = steps[-1].play.state
    place = state.places and state.places[seat]
    return state.stacks[seat], place, seat in state.forfeits, figures_of(seat, standing_steps(steps))


@given(st.sampled_from([2, 3, 4]), st.integers())
def test_each_player_keeps_their_game_however_the_table_is_turned(size, seed):
    random = Random(seed)
    start, *rest = (event_to_json(step.event) for step in generated_game(size, random, mishaps=0.05))
    old = list(start["players"])
    steps = replay([{**start, "players": {seat: f"P{seat}" for seat in old}}, *rest])
    turn = random.randrange(size)
    seating = dict(zip(random.choice(SEATINGS[size]), old[turn:] + old[:turn], strict=True))
    moved = uploaded(steps, {new: f"P{was}" for new, was in seating.items()}, random.choice(list(seating)))
    for new, was in seating.items():
        assert fate(new, moved) == fate(was, steps)


@pytest.mark.parametrize("path", sorted((SAMPLES / "games").glob("*.jsonl")), ids=lambda path: path.name)
def test_a_log_of_strangers_goes_by_seat(path):
    steps = replay_text(path.read_text(encoding="utf-8"))
    seats = steps[0].play.state.players
    moved = uploaded(steps, dict.fromkeys(seats, "Somebody"))
    assert [fate(seat, moved) for seat in seats] == [fate(seat, steps) for seat in seats]


def test_strangers_keep_the_seats_that_both_tables_have():
    moved = uploaded(reported(E="", S="", W=""), {"N": "", "E": "Bo", "S": "Cy"})
    assert moved[-1].play.state.places == {"E": 1, "S": 2, "N": 3}


def test_a_player_is_known_by_id_or_by_name_without_case_or_accents():
    moved = uploaded(reported(N=" ΓΙΩΡΓΟΣ ", S="id-N"), {"N": "Anna", "S": "Γιώργος"})
    assert moved[-1].play.state.places == {"S": 1, "N": 2}


def test_namesakes_are_told_apart_by_their_neighbours():
    moved = uploaded(reported(N="Bo", E="Ann", S="Ann"), {"N": "Ann", "E": "Ann", "S": "Bo"})
    assert moved[-1].play.state.places == {"S": 1, "N": 2, "E": 3}


@pytest.mark.parametrize(("first", "opening"), [("N", "reveal"), ("S", "recount")])
def test_a_recount_hands_the_first_card_to_whoever_really_revealed_it(first, opening):
    moved = uploaded(generated_game(2, Random(1)), {"N": "Ann", "S": "Bo"}, first)
    assert event_to_json(moved[1].event)["type"] == opening


@pytest.mark.parametrize(
    ("players", "message"),
    [
        ({"N": "Ann", "S": "Bo"}, "the log has 2 players, but this table has 3"),
        ({"N": "Ann", "E": "Bo", "S": "Zed"}, "“Zed” is in the log, but not at this table"),
        ({"N": "Ann", "E": "Bo", "S": "Bo"}, "“Bo” has more than one seat"),
        ({"N": "Ann", "E": "Cy", "S": "Bo"}, r"clockwise order \(Ann, Cy, Bo\)"),
    ],
)
def test_a_log_of_another_table_is_refused_with_the_cause(players, message):
    with pytest.raises(Refusal, match=message):
        uploaded(reported(**players), {"N": "Ann", "E": "Bo", "S": "Cy"})
