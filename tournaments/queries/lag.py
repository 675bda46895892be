"""How far the pages of a large tournament may lag behind routine play."""

from tournaments.models import Entry

PLAYERS_A_SECOND = 64
LONGEST_SECONDS = 4.0


def allowed_lag(tournament_id: str) -> float:
    """Return the allowed lag in seconds.

    Standings and pages cost more with more players, so they are then updated less often.
    """
    return min(Entry.objects.filter(tournament=tournament_id).count() / PLAYERS_A_SECOND, LONGEST_SECONDS)
