"""A game's state together with its earlier states, which undo needs."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from gameplay.rules import turns
from gameplay.rules.events import Duel, Event, Observation, Penalty, Result, Retract, Start, Verdict
from gameplay.rules.refusal import Refusal
from gameplay.rules.refusal import gettext_noop as _
from gameplay.rules.state import State

MAX_EVENTS = 5000  # a long game has about 250
MAX_LOG = MAX_EVENTS + 200  # The rest is for the result and its corrections.


@dataclass(frozen=True)
class Play:
    """The state after event number `seq`. Without `before` it can go on, but not be undone."""

    seq: int
    state: State
    before: "Play | None" = field(default=None, repr=False, compare=False)


def advance(play: Play | None, event: Event) -> Play:
    """Apply the next event of a log, or raise a Refusal if it is illegal."""
    if play is None and isinstance(event, Start):
        return Play(1, turns.begin(event))
    if play is None or isinstance(event, Start):
        raise Refusal("misplaced_start", _("a log has one start event, and it comes first"))
    if play.seq >= _limit_for(event):
        raise Refusal("log_too_long", _("a game can have at most %(limit)s events"), limit=MAX_EVENTS)
    _check_verdict(play.state.verdict, event)
    state = _state_after(play, event.to) if isinstance(event, Retract) else turns.apply(play.state, event)
    return Play(play.seq + 1, state, play)


def _limit_for(event: Event) -> int:
    """Return the length at which a log refuses this event. The last slot is kept for a result, so any game can end."""
    if isinstance(event, Result):
        return MAX_LOG
    return MAX_LOG - 1 if isinstance(event, Retract) else MAX_EVENTS


def observe(play: Play, observations: Iterable[Event]) -> tuple[Play, list[Event]]:
    """Apply observed events. Return the new play and the events to log, in which a verdict follows each grab."""
    logged: list[Event] = []
    for event in observations:
        if not isinstance(event, Observation):
            raise Refusal("engine_event", _("start, duel and penalty events are written by the engine alone"))
        play = advance(play, event)
        logged.append(event)
        if verdict := play.state.verdict:
            play = advance(play, verdict)
            logged.append(verdict)
    return play, logged


def _check_verdict(due: Verdict | None, event: Event) -> None:
    if due is None and isinstance(event, Verdict):
        raise Refusal("wrong_verdict", _("a duel or a penalty can only follow a grab"))
    if isinstance(due, Duel) and event != due:
        raise Refusal("wrong_verdict", _("the grab must be followed by a duel won by %(seat)s"), seat=due.winner)
    if isinstance(due, Penalty) and event != due:
        message = _("the grab must be followed by a penalty for %(seat)s (%(reason)s)")
        raise Refusal("wrong_verdict", message, seat=due.seat, reason=due.reason)


def _state_after(play: Play, seq: int) -> State:
    earlier: Play | None = play
    while earlier and earlier.seq != seq:
        earlier = earlier.before
    if earlier is None:
        raise Refusal("bad_retract", _("there is no event %(seq)s to go back to"), seq=seq)
    if earlier.state.verdict:
        raise Refusal("bad_retract", _("cannot go back to between a grab and its verdict"))
    return earlier.state
