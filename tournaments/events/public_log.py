"""Stores a revision's public events, for the socket that names them."""

from collections.abc import Sequence

from tournaments.events.base import Event
from tournaments.events.public import public_events
from tournaments.models import PublicEvent, Tournament

# Only these details are passed on, so that a detail which an event gains later does not become public by accident.
PUBLIC_DETAILS = ("round", "table", "game", "result", "matches", "games")


def store(tournament: Tournament, events: Sequence[Event]) -> None:
    PublicEvent.objects.bulk_create(
        PublicEvent(
            tournament=tournament,
            revision=tournament.revision,
            type=type_name,
            data={name: value for name, value in event.details().items() if name in PUBLIC_DETAILS},
        )
        for type_name, event in public_events(events)
    )
