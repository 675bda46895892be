"""The names by which other programs know events. Webhooks and sockets share them, and they cannot be renamed."""

from collections.abc import Sequence

from tournaments.events.base import Event
from tournaments.events.results import ResultCorrected, ResultRecorded, ResultTakenBack
from tournaments.events.rounds import GamesVoided, RoundPublished, RoundWithdrawn, TablesAdded
from tournaments.events.setup import Finished, Reopened

TYPES: dict[type[Event], str] = {
    RoundPublished: "round.published",
    RoundWithdrawn: "round.withdrawn",
    TablesAdded: "tables.seated",
    GamesVoided: "tables.cancelled",
    ResultRecorded: "result.recorded",
    ResultCorrected: "result.corrected",
    ResultTakenBack: "result.withdrawn",
    Finished: "tournament.finished",
    Reopened: "tournament.reopened",
}


def public_events(events: Sequence[Event]) -> list[tuple[str, Event]]:
    """Return those of one revision's events that anybody may know of, each with its type's name.

    Results come first, although an action emits one after the tables that follow from it.
    """
    public = [event for event in events if type(event) in TYPES and not _comes_with_round(event, events)]
    public.sort(key=lambda event: not isinstance(event, ResultRecorded))
    return [(TYPES[type(event)], event) for event in public]


def _comes_with_round(event: Event, events: Sequence[Event]) -> bool:
    """Whether tables come or go only as part of a whole round, whose own event says so."""
    if isinstance(event, TablesAdded):
        return any(isinstance(other, RoundPublished) and other.round == event.round for other in events)
    return isinstance(event, GamesVoided) and any(isinstance(other, RoundWithdrawn) for other in events)
