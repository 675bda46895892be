"""A first draw, by rank and by who is due a first reveal or a short table, for a search to improve."""

from collections.abc import Sequence
from itertools import islice

from tournaments.formats.swiss.ranking import Ranking, Tables


def deal(ranking: Ranking, sizes: Sequence[int]) -> Tables:
    """Deal the players to tables, the best table first, each starting with its revealer."""
    full = max(sizes)
    short = [size for size in sizes if size < full]
    at_short = _due_a_short_table(ranking, len(short), sum(short))
    at_full = [player for player in range(len(ranking)) if player not in at_short]
    tables = deal_evenly(ranking, at_full, full) + deal_evenly(ranking, at_short, full - 1)
    return sorted(tables, key=lambda table: sum(table) / len(table))


def deal_evenly(ranking: Ranking, players: Sequence[int], size: int) -> Tables:
    """Deal players, given in rank order, to tables of one size, each starting with a player due a first reveal."""
    if not players:
        return []
    revealers = _due_a_reveal(ranking, players, size)
    others = iter(sorted(set(players).difference(revealers)))
    return [[revealer, *islice(others, size - 1)] for revealer in revealers]


def last_due(counts: Sequence[int], turns: int) -> int:
    """Return the highest count that still gets a turn when the turns go to the lowest counts."""
    return sorted(counts)[max(turns - 1, 0)]


def _due_a_short_table(ranking: Ranking, tables: int, seats: int) -> list[int]:
    """Pick the short tables' players from the bottom up: one due a reveal for each table, then ones who are not."""
    shorts, reveals = ranking.shorts, ranking.reveals
    queue = sorted(range(len(ranking)), key=lambda player: (shorts[player], reveals[player], -player))
    others = sorted(queue[tables:], key=lambda player: (shorts[player], -reveals[player], -player))
    return sorted(queue[:tables] + others[: seats - tables])


def _due_a_reveal(ranking: Ranking, players: Sequence[int], size: int) -> list[int]:
    """Pick the players with the fewest reveals. Where that leaves a choice, space them evenly down the ranking."""
    counts = [ranking.reveals[player] for player in players]
    tables = len(players) // size
    level = last_due(counts, tables)
    wanted, candidates = tables - sum(count < level for count in counts), counts.count(level)
    revealers: list[int] = []
    for position, (player, count) in enumerate(zip(players, counts, strict=True)):
        if count < level:
            revealers.append(player)
        elif count == level:
            if wanted and (len(revealers) * size <= position or wanted == candidates):
                revealers.append(player)
                wanted -= 1
            candidates -= 1
    return revealers
