"""How far a crowd's pages may fall behind routine play."""

from tournaments.models import Entry

PLAYERS_A_SECOND = 64
LONGEST_SECONDS = 4.0


def allowed_lag(tournament_id: str) -> float:
    """In seconds. The cost of the standings and of each page grows with the field, so their rate falls with it."""
    return min(Entry.objects.filter(tournament=tournament_id).count() / PLAYERS_A_SECOND, LONGEST_SECONDS)
