"""What a listener on a tournament's socket has missed."""

from gameplay.rules.codec import Json
from tournaments.models import Tournament

MOST_EVENTS = 1000  # Anybody can ask for a backlog, so it is bounded.


def events_after(tournament: Tournament, after: int) -> list[Json] | None:
    """Return the public events from a revision up to the tournament's own, or None if they cannot all be given."""
    if not tournament.resumable_revision <= after <= tournament.revision:
        return None
    if after == tournament.revision:
        return []
    stored = tournament.public_events.filter(revision__gt=after, revision__lte=tournament.revision)
    events = list(stored.order_by("revision", "pk")[: MOST_EVENTS + 1])
    if len(events) > MOST_EVENTS:
        return None
    return [{"type": event.type, "timestamp": event.at.isoformat(), "data": event.data} for event in events]
