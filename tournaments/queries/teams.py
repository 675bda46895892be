"""The team table, in which a club stands for a team or a class."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import TypedDict, TypeVar

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import override

from tournaments.formats.categories import in_order
from tournaments.formats.teams import team_names, team_table
from tournaments.models import Entry, Tournament
from tournaments.queries.entries import EntriesById
from tournaments.queries.standings import StoredRow, number

Item = TypeVar("Item")

LARGEST_DENOMINATOR = 10**6  # Stored points are floats, in which three thirds need not make a whole.


class Team(TypedDict):
    rank: int
    place: int
    club: str
    points: float
    players: int


def club_heading(tournament: Tournament) -> str:
    if tournament.team_word and _is_preset_word(tournament.team_word):
        return _("Class")
    return tournament.team_word or (_("Team") if tournament.teams else _("Club"))


def _is_preset_word(word: str) -> bool:
    """Whether it is the school preset's word, which is stored in the language of whoever chose the preset."""
    for language, _name in settings.LANGUAGES:
        with override(language):
            if word == _("Class"):
                return True
    return False


def teams_of(tournament: Tournament, entries_by_id: EntriesById) -> list[Team]:
    """Rank the clubs by the first stage, which is the one that everybody plays.

    Somebody with an alias counts for no team, because the table could give their club away.
    """
    stored = tournament.standings.filter(stage__number=1).values_list("rows", flat=True).first() or []
    rows = {row["entry"]: row for row in stored}
    present = (entry for entry in entries_by_id.values() if not entry.absent)
    players = [(entry.shown_club, _points(entry, rows.get(entry.pk))) for entry in present]
    return [
        Team(rank=row.rank, place=row.place, club=row.club, points=number(row.points), players=row.players)
        for row in team_table(players, tournament.team_best)
    ]


def _points(entry: Entry, row: StoredRow | None) -> Fraction | None:
    """Return what a player brings to their team. A disqualification must never raise its mean."""
    if row is None or not (row["played"] or row["points"]):
        return None
    points = Fraction(row["points"]).limit_denominator(LARGEST_DENOMINATOR)
    return min(points, Fraction()) if entry.status == Entry.Status.DISQUALIFIED else points


def shown_teams(tournament: Tournament, entries_by_id: EntriesById) -> list[Team]:
    """Return the team table for a page. It is empty unless teams are turned on and somebody has a result."""
    teams = teams_of(tournament, entries_by_id) if tournament.teams else []
    return teams if any(team["players"] for team in teams) else []


def by_team(items: Sequence[Item], club_of: Callable[[Item], str]) -> dict[str, list[Item]]:
    """Group items by their club, however it is spelt. The teams are in order, and those with none come last."""
    names = team_names(map(club_of, items))
    groups: dict[str, list[Item]] = {name: [] for name in in_order(names.values())}
    for item in items:
        groups[names[club_of(item)]].append(item)
    return groups
