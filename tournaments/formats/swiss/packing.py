"""Seating players so that the constraints hold, whatever that costs in points or fairness."""

from collections.abc import Iterator, Sequence
from itertools import islice

from tournaments.formats.swiss.ranking import Ranking, Tables

STEPS = 50_000


def gather_pinned(tables: Tables, ranking: Ranking) -> Tables:
    """Swap the players pinned to one table into the nearest table that has room for them."""
    tables = [list(table) for table in tables]
    free = list(range(len(tables)))
    for group in ranking.pinned:
        if len(group) <= 1:
            continue
        home = _table_index(tables, sorted(group)[len(group) // 2])
        _, target = min((abs(other - home), other) for other in free if len(tables[other]) >= len(group))
        free.remove(target)
        arriving = [player for player in group if player not in tables[target]]
        leaving = [player for player in reversed(tables[target]) if player not in group]
        for player, displaced in zip(arriving, leaving, strict=False):
            source = tables[_table_index(tables, player)]
            source[source.index(player)] = displaced
            tables[target][tables[target].index(displaced)] = player
    return tables


def pack(ranking: Ranking, sizes: Sequence[int]) -> Tables | None:
    """Find tables that meet every constraint, by backtracking. Return None if there are none, or the steps run out."""
    tables = [list(group) for group in ranking.pinned] + [[] for _ in sizes[len(ranking.pinned) :]]
    unpinned = sorted(set(range(len(ranking))).difference(*ranking.pinned))
    constrained = [player for player in unpinned if ranking.apart[player]]
    constrained.sort(key=lambda player: (-len(ranking.apart[player]), sorted(ranking.apart[player])))
    if not _seat_all(constrained, tables, ranking, sizes):
        return None
    others = (player for player in unpinned if not ranking.apart[player])
    for table, size in zip(sorted(tables, key=len, reverse=True), sizes, strict=True):
        table.extend(islice(others, size - len(table)))
    return sorted(tables, key=lambda table: sum(table) / len(table))


def _table_index(tables: Tables, player: int) -> int:
    return next(position for position, table in enumerate(tables) if player in table)


def _seat_all(players: Sequence[int], tables: Tables, ranking: Ranking, sizes: Sequence[int]) -> bool:
    trials: list[Iterator[bool]] = []  # a stack, since a large field is deeper than recursion allows
    for _ in range(len(players) + STEPS):
        if len(trials) == len(players):
            return True
        trials.append(_try_each_table(players[len(trials)], tables, ranking, sizes))
        while not next(trials[-1], False):
            trials.pop()
            if not trials:
                return False
    return False


def _try_each_table(player: int, tables: Tables, ranking: Ranking, sizes: Sequence[int]) -> Iterator[bool]:
    """Seat the player at one table after another, the emptiest first, which leaves others the most choice."""
    full = sizes[0]
    seats = full if sum(len(table) == full for table in tables) < sizes.count(full) else full - 1
    for table in sorted(tables, key=len):
        is_duplicate_empty = not table and table is not next(other for other in tables if not other)
        if not is_duplicate_empty and len(table) < seats and not any(ranking.clash(player, other) for other in table):
            table.append(player)
            yield True
            table.pop()
