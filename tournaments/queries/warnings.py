"""The warnings that stand. Only their players and the staff may be shown them."""

from collections import defaultdict

from django.db.models import QuerySet

from tournaments.models import Entry, PlayerWarning, Tournament
from tournaments.queries.entries import EntriesById


def warnings_in(tournament: Tournament) -> QuerySet[PlayerWarning]:
    return tournament.warnings.filter(withdrawn=False).select_related("referee")


def warnings_by_entry(tournament: Tournament) -> dict[str, list[PlayerWarning]]:
    found = defaultdict(list)
    for warning in warnings_in(tournament):
        found[warning.entry_id].append(warning)
    return dict(found)


def warned_players(tournament: Tournament, entries_by_id: EntriesById) -> list[tuple[Entry, list[PlayerWarning]]]:
    """Return each player who has warnings, with those warnings. The most recently warned comes first."""
    warned = [(entries_by_id[entry_id], warnings) for entry_id, warnings in warnings_by_entry(tournament).items()]
    return sorted(warned, key=lambda pair: pair[1][-1].at, reverse=True)
