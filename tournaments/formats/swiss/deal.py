"""A first draw, by rank and by who is due a first reveal or a short table, for a search to improve."""

from collections.abc import Sequence
from itertools import islice

from tournaments.formats.swiss.ranking import Ranking, Tables


def deal(ranking: Ranking, sizes: Sequence[int]) -> Tables:
    """Tables best first, each starting with its revealer."""
    full = max(sizes)
    short = [size for size in sizes if size < full]
    at_short = _due_a_short_table(ranking, len(short), sum(short))
    at_full = [player for player in range(len(ranking)) if player not in at_short]
    tables = deal_evenly(ranking, at_full, full) + deal_evenly(ranking, at_short, full - 1)
    return sorted(tables, key=lambda table: sum(table) / len(table))


def deal_evenly(ranking: Ranking, players: Sequence[int], size: int) -> Tables:
    """Tables of one size, from players in rank order."""
    if not players:
        return []
    revealers = _due_a_reveal(ranking, players, size)
    others = iter(sorted(set(players).difference(revealers)))
    return [[revealer, *islice(others, size - 1)] for revealer in revealers]


def last_due(counts: Sequence[int], turns: int) -> int:
    """The highest count that gets a turn when the turns go to the lowest counts."""
    return sorted(counts)[max(turns - 1, 0)]


def _due_a_short_table(ranking: Ranking, tables: int, seats: int) -> list[int]:
    """From the bottom up: a player due a reveal for each table, then players who are not."""
    shorts, reveals = ranking.shorts, ranking.reveals
    queue = sorted(range(len(ranking)), key=lambda player: (shorts[player], reveals[player], -player))
    others = sorted(queue[tables:], key=lambda player: (shorts[player], -reveals[player], -player))
    return sorted(queue[:tables] + others[: seats - tables])


def _due_a_reveal(ranking: Ranking, players: Sequence[int], size: int) -> list[int]:
    """Those with the fewest reveals; where that leaves a choice, spaced evenly down the ranking."""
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
