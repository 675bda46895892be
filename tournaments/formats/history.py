"""What earlier rounds gave each player: opponents, first reveals, short tables and byes."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import pairwise

from tournaments.formats.seating import Seating

# A turn is something that players take in turns, such as a bye. Given a round, it returns those who had it.
Turn = Callable[[Seating], Iterable[str]]


def seated(seating: Seating) -> list[str]:
    return [player for table in seating.tables for player in table]


def present(seating: Seating) -> list[str]:
    return [*seated(seating), *seating.byes]


def first_reveals(seating: Seating) -> list[str]:
    return [table[0] for table in seating.tables if table]


def byes(seating: Seating) -> Iterable[str]:
    return seating.byes


def short_tables(table_size: int) -> Turn:
    return lambda seating: (player for table in seating.tables if len(table) < table_size for player in table)


def count(turn: Turn, history: Iterable[Seating]) -> Counter[str]:
    return Counter(player for seating in history for player in turn(seating))


def count_without_arrears(turn: Turn, history: Sequence[Seating], field: Collection[str]) -> Counter[str]:
    """Count turns like `count`, but raise anyone who joins or returns to the lowest count of those who stayed."""
    counts: Counter[str] = Counter()
    fields = [*(set(present(seating)) for seating in history), set(field)]
    for seating, (before, after) in zip(history, pairwise(fields), strict=True):
        counts.update(turn(seating))
        lowest = min((counts[player] for player in before & after), default=0)
        for player in after - before:
            counts[player] = max(counts[player], lowest)
    return counts


def opponents(history: Iterable[Seating]) -> dict[str, Counter[str]]:
    """Count how often each player has met each other player."""
    met: dict[str, Counter[str]] = {}
    for seating in history:
        for table in seating.tables:
            for player in table:
                met.setdefault(player, Counter()).update(other for other in table if other != player)
    return met


def gap(counts: Counter[str], players: Iterable[str]) -> int:
    """Return the difference between the highest and the lowest count among these players."""
    values = [counts[player] for player in players]
    return max(values, default=0) - min(values, default=0)
