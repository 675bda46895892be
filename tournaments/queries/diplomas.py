"""What each player's diploma says."""

from dataclasses import dataclass

from tournaments.formats.teams import team_key
from tournaments.models import Entry, Tournament
from tournaments.queries.categories import category_places, ranked_apart
from tournaments.queries.directory import alphabetical
from tournaments.queries.entries import EntriesById
from tournaments.queries.standings import standings_of
from tournaments.queries.teams import by_team, shown_teams


@dataclass(frozen=True)
class Diploma:
    name: str
    club: str
    category: str
    place: int | None  # It is in their category, if they have one. Somebody with no result has none.
    overall_place: int | None  # Only beside a place in a category that has played against the others.
    team_place: int | None


def diplomas_of(tournament: Tournament, entries_by_id: EntriesById) -> list[Diploma]:
    """Return a diploma for everybody who took part and is not disqualified, team by team if there are teams."""
    rows = standings_of(tournament, entries_by_id)
    overall = {row["entry"]: row["place"] for row in rows if row["played"] or row["points"] or row["stage"] != 1}
    apart = ranked_apart(tournament, entries_by_id)
    in_category = category_places(tournament, rows)
    teams = {team_key(team["club"]): team["place"] for team in shown_teams(tournament, entries_by_id)}

    def diploma(entry: Entry, club: str) -> Diploma:
        own = in_category.get(entry.pk) if entry.pk in overall else None
        among_all = None if apart else overall.get(entry.pk)
        place, overall_place = (own, among_all) if own else (among_all, None)
        return Diploma(entry.player.name, club, entry.category, place, overall_place, teams.get(team_key(club)))

    entries = alphabetical(
        (entry for entry in entries_by_id.values() if _took_part(entry, entry.pk in overall)),
        lambda entry: entry.player.name,
    )
    if tournament.teams:
        grouped = by_team(entries, lambda entry: entry.club)
        return [diploma(entry, club) for club, members in grouped.items() for entry in members]
    return [diploma(entry, entry.club) for entry in entries]


def _took_part(entry: Entry, has_result: bool) -> bool:
    return not entry.player.erased and (entry.active or (has_result and entry.status == Entry.Status.DROPPED))
