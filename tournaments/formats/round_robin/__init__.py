"""The round robin: everyone meets everyone of their group, in as few rounds as can be found."""

from collections.abc import Sequence
from itertools import combinations, zip_longest
from random import Random

from tournaments.formats.history import opponents, present
from tournaments.formats.mixer.field import Field, Round, gather
from tournaments.formats.mixer.seatings import take_seats
from tournaments.formats.round_robin.covering import counting_bound, cover
from tournaments.formats.round_robin.pairing import pair_off
from tournaments.formats.seating import Seating

# How far the search ends above the counting bound, as measured on groups of up to 128.
ROUNDS_PER_EXTRA = {3: 16, 4: 8}
MOST_EXTRA = 3
# Some small groups need extra rounds so that no pair always sits together. These are their numbers of rounds, by table
# size and then by players.
LENGTHENED = {3: {5: 5, 6: 5}, 4: {5: 5, 6: 5, 7: 4, 8: 4, 11: 6, 12: 6}}


def schedule(
    groups: Sequence[Sequence[str]], table_size: int, seed: int, history: Sequence[Seating] = ()
) -> list[Seating]:
    """Draw the rounds still to play. Groups play side by side, and one that is done is left out."""
    solved: dict[str, list[Round]] = {}  # groups of one shape share a search, since there may be hundreds
    schedules = []
    for number, group in enumerate(groups):
        played = _played_by(set(group), history)
        if unmet([group], played):
            field = gather(group, table_size, played)
            if (shape := _shape(field)) not in solved:
                solved[shape] = _search(field, seed)
            schedules.append(take_seats(solved[shape], field, Random(f"{seed}/{len(history)}/{number}")))
    return [_side_by_side(seatings) for seatings in zip_longest(*schedules, fillvalue=Seating(()))]


def unmet(groups: Sequence[Sequence[str]], history: Sequence[Seating]) -> bool:
    """Whether two players of a group have yet to meet."""
    met = opponents(history)
    return any(other not in met.get(one, ()) for group in groups for one, other in combinations(group, 2))


def rounds_estimate(players: int, table_size: int) -> int:
    """Estimate the rounds for one group that has not played yet. The number is exact at tables of two."""
    if players in LENGTHENED.get(table_size, ()):
        return LENGTHENED[table_size][players]
    bound = counting_bound(players, table_size)
    tables = -(-players // table_size)
    if table_size == 2 or (tables - 1) % (table_size - 1) == 0:
        return bound  # full tables could seat every pair exactly once, and a design usually does
    return bound + min(round(bound / ROUNDS_PER_EXTRA[table_size]), MOST_EXTRA)


def _search(field: Field, seed: int) -> list[Round]:
    search = pair_off if field.table_size == 2 else cover
    return search(field, seed, Random(f"{seed}/{field.played}"))


def _shape(field: Field) -> str:
    """Return a cache key of everything that a search depends on, without the players' names."""
    founders = [field.numbers.get(player) for player in field.founders]
    return repr((founders, field.played, field.shorts, [sorted(met.items()) for met in field.met]))


def _played_by(group: set[str], history: Sequence[Seating]) -> list[Seating]:
    """Return the group's own part of the history."""
    seatings = (
        Seating(
            tables=tuple(table for table in seating.tables if not group.isdisjoint(table)),
            byes=tuple(player for player in seating.byes if player in group),
        )
        for seating in history
    )
    return [seating for seating in seatings if present(seating)]


def _side_by_side(seatings: Sequence[Seating]) -> Seating:
    return Seating(
        tables=tuple(table for seating in seatings for table in seating.tables),
        byes=tuple(player for seating in seatings for player in seating.byes),
    )
