"""Each category's standings and podium, which are cut out of the tournament's."""

from collections.abc import Sequence
from typing import TypedDict

from tournaments.formats.categories import category_for, category_key, in_order
from tournaments.models import Tournament
from tournaments.queries.entries import EntriesById
from tournaments.queries.standings import NamedRow, podium_of, standings_of


def categories_of(tournament: Tournament, entries_by_id: EntriesById) -> list[str]:
    """Return the categories that somebody is in."""
    names = {entry.category for entry in entries_by_id.values() if not entry.absent}
    return in_order(names - {""}, tournament.categories)


def ranked_apart(tournament: Tournament, entries_by_id: EntriesById) -> bool:
    """Whether the categories play only among themselves, so that nobody is the best of all."""
    return tournament.categories_apart and len(categories_of(tournament, entries_by_id)) > 1


def category_rows(tournament: Tournament, rows: Sequence[NamedRow], category: str) -> list[NamedRow]:
    """Return one category's rows in the same order, ranked from 1."""
    key = category_key(category_for(category, tournament.categories))
    wanted = {name for name in {row["category"] for row in rows} if category_key(name) == key}
    found: list[NamedRow] = []
    above = 0
    for at, row in enumerate(rows):
        if row["category"] not in wanted:
            continue
        rank = len(found) + 1
        level = bool(found) and rows[above]["place"] == row["place"]
        behind_on = _behind_on(tournament, rows[above + 1 : at + 1]) if found else None
        can_win = row["can_win"] or row["played"] > 0  # A category has a winner, even if older players beat them all.
        place = found[-1]["place"] if level else rank
        found.append({**row, "rank": rank, "place": place, "behind_on": behind_on, "can_win": can_win})
        above = at
    return found


def _behind_on(tournament: Tournament, steps: Sequence[NamedRow]) -> str | None:
    """Return what puts the last of these rows behind the row above the first: the weightiest step on the way."""
    reasons = {row["behind_on"] for row in steps}
    return next((each for each in (None, "average", *tournament.tiebreaks, "seed", "lot") if each in reasons), None)


def rows_by_category(tournament: Tournament, rows: Sequence[NamedRow]) -> dict[str, list[NamedRow]]:
    names = in_order({row["category"] for row in rows} - {""}, tournament.categories)
    return {name: category_rows(tournament, rows, name) for name in names}


def category_places(tournament: Tournament, rows: Sequence[NamedRow]) -> dict[str, int]:
    """Map each entry that has a category to its place in it."""
    return {row["entry"]: row["place"] for own in rows_by_category(tournament, rows).values() for row in own}


class Podiums(TypedDict):
    podium: list[NamedRow]
    category_podiums: list[tuple[str, list[NamedRow]]]


def podiums(tournament: Tournament, entries_by_id: EntriesById) -> Podiums:
    """Return the tournament's podium and each category's. They are empty until it is finished."""
    rows = standings_of(tournament, entries_by_id) if tournament.status == Tournament.Status.FINISHED else []
    by_category = ((name, podium_of(tournament, own)) for name, own in rows_by_category(tournament, rows).items())
    return Podiums(
        podium=[] if ranked_apart(tournament, entries_by_id) else podium_of(tournament, rows),
        category_podiums=[(name, podium) for name, podium in by_category if podium],
    )
