"""The round robin: everyone meets everyone of their group, in as few rounds as can be found."""

from collections.abc import Sequence
from itertools import combinations, zip_longest
from random import Random

from tournaments.formats.history import opponents, present
from tournaments.formats.mixer.field import gather
from tournaments.formats.mixer.seatings import take_seats
from tournaments.formats.round_robin.covering import counting_bound, cover
from tournaments.formats.round_robin.pairing import pair_off
from tournaments.formats.seating import Seating


def schedule(
    groups: Sequence[Sequence[str]], table_size: int, seed: int, history: Sequence[Seating] = ()
) -> list[Seating]:
    """The rounds still to play. Groups play side by side, and one that is done is left out."""
    playing = (group for group in groups if unmet([group], history))
    schedules = [_schedule_group(group, table_size, seed, history) for group in playing]
    return [_side_by_side(seatings) for seatings in zip_longest(*schedules, fillvalue=Seating(()))]


def unmet(groups: Sequence[Sequence[str]], history: Sequence[Seating]) -> bool:
    """Whether two players of a group have yet to meet."""
    met = opponents(history)
    return any(other not in met.get(one, ()) for group in groups for one, other in combinations(group, 2))


def rounds_estimate(players: int, table_size: int) -> int:
    """For one group that has not played yet. Exact at tables of two."""
    return counting_bound(players, table_size)


def _schedule_group(
    group: Sequence[str], table_size: int, seed: int, history: Sequence[Seating]
) -> list[Seating]:
    field = gather(group, table_size, _played_by(set(group), history))
    random = Random(f"{seed}/{len(history)}")
    rounds = pair_off(field, seed, random) if table_size == 2 else cover(field, seed, random)
    return take_seats(rounds, field, random)


def _played_by(group: set[str], history: Sequence[Seating]) -> list[Seating]:
    """The group's own part of the history."""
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
