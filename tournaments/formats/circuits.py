"""What a circuit adds to a season's table: field sizes, one person in several leagues, and qualifying places."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from tournaments.formats.seasons import Night, SeasonRow


def field_factor(players: int, min_players: int, full_field: int | None) -> Fraction:
    """Return the share of its weight that a night with this many players keeps."""
    if players < min_players:
        return Fraction(0)
    return Fraction(min(players, full_field), full_field) if full_field else Fraction(1)


def group_records(
    league_of: Mapping[str, str], pairs: Iterable[tuple[str, str]], apart: Sequence[tuple[str, str]]
) -> list[list[str]]:
    """Return each person's records, given the pairs that are the same person.

    A pair is passed over if it would give somebody two records in one league, which knows them as two people, or
    would join two records that are to stay `apart`.
    """
    groups = {record: [record] for record in league_of}
    for one, other in pairs:
        if one in groups and other in groups:
            joined = groups[one] + groups[other]
            parted = any(first in joined and second in joined for first, second in apart)
            if not parted and len({league_of[record] for record in joined}) == len(joined):
                groups.update(dict.fromkeys(joined, joined))
    return [group for record, group in groups.items() if group[0] == record]


def by_person(night: Night, person_of: Mapping[str, str]) -> Night:
    return replace(night, outcomes=[replace(each, player=person_of[each.player]) for each in night.outcomes])


def with_ties_by_lot(table: Sequence[SeasonRow]) -> list[SeasonRow]:
    """Rank those whom no night separates by their id, which is random, so that playing earlier is no advantage."""

    def strength(row: SeasonRow) -> tuple[Fraction, list[Fraction], str]:
        return row.points, sorted(row.scores.values(), reverse=True), row.player

    return [replace(row, rank=rank) for rank, row in enumerate(sorted(table, key=strength, reverse=True), start=1)]


def allocate_places(
    leagues_of: Mapping[str, Sequence[str]], league_places: Mapping[str, int], ranking_places: int
) -> dict[str, str | None]:
    """Return who qualifies, best first, each with the league whose place they take, or None for a place by ranking.

    `leagues_of` has the candidates in order of rank, with their leagues in order of preference. The leagues' places
    are given first, and any that a league cannot fill go by ranking too.
    """
    free = dict(league_places)
    places: dict[str, str | None] = {}
    for person, leagues in leagues_of.items():
        if league := next((each for each in leagues if free[each]), None):
            free[league] -= 1
            places[person] = league
    others = [person for person in leagues_of if person not in places]
    places |= dict.fromkeys(others[: ranking_places + sum(free.values())])
    return {person: places[person] for person in leagues_of if person in places}
