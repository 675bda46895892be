"""Looking ahead, so that first reveals and short tables can both stay even in later rounds.

While both are within 1, a player either is or is not due each of them. A draw cannot change how many
are due either, only how many are due both, and some values of that leave a later round no fair draw.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from tournaments.formats.ranking import Ranking

ROUNDS_AHEAD = 6
LARGEST_TIGHT_FIELD = 100  # larger fields have players of every kind to spare


class Layout(NamedTuple):
    players: int
    tables: int
    short_tables: int
    short_seats: int


class Due(NamedTuple):
    """How many players are due a first reveal, a short table, and both."""

    reveal: int
    short: int
    both: int


def safe_overlaps(ranking: Ranking, sizes: Sequence[int]) -> list[int]:
    """How many players this round may leave due both. Empty if it makes no difference."""
    short = [size for size in sizes if size < max(sizes)]
    uneven = any(max(counts) - min(counts) > 1 for counts in (ranking.reveals, ranking.shorts))
    if not short or uneven or len(ranking) > LARGEST_TIGHT_FIELD:
        return []
    layout = Layout(len(ranking), len(sizes), len(short), sum(short))
    fair_rounds = {due.both: _fair_rounds(layout, due, ROUNDS_AHEAD) for due in _next(layout, _due(ranking))}
    safe = [both for both, rounds in fair_rounds.items() if rounds == max(fair_rounds.values())]
    return safe if len(safe) < len(fair_rounds) else []


def _due(ranking: Ranking) -> Due:
    reveal, short = _lowest(ranking.reveals), _lowest(ranking.shorts)
    return Due(len(reveal), len(short), len(reveal & short))


def _lowest(counts: Sequence[int]) -> set[int]:
    lowest = min(counts)
    return {player for player, count in enumerate(counts) if count == lowest}


@lru_cache(maxsize=4096)
def _fair_rounds(layout: Layout, due: Due, limit: int) -> int:
    """How many more rounds can be fair, up to the limit."""
    most = 0
    for after in _next(layout, due) if limit else ():
        most = max(most, 1 + _fair_rounds(layout, after, limit - 1))
        if most == limit:
            break
    return most


@lru_cache(maxsize=4096)
def _next(layout: Layout, due: Due) -> tuple[Due, ...]:
    """Every state that a fair round can leave."""
    reveal = (due.reveal - layout.tables - 1) % layout.players + 1
    short = (due.short - layout.short_seats - 1) % layout.players + 1
    return tuple(Due(reveal, short, both) for both in sorted(set(_overlaps(layout, due))))


def _overlaps(layout: Layout, due: Due) -> Iterator[int]:
    """Try every way to share out the turns among the four kinds of player."""
    kinds = [due.both, due.reveal - due.both, due.short - due.both]
    kinds.append(layout.players - sum(kinds))
    reveals_renew, shorts_renew = layout.tables >= due.reveal, layout.short_seats >= due.short
    for (r0, r1, r2, r3), (s0, s2, s1, s3) in product(
        _shares(layout.tables, kinds[0], kinds[1], kinds[2], kinds[3]),
        _shares(layout.short_seats, kinds[0], kinds[2], kinds[1], kinds[3]),
    ):
        turns = list(zip(kinds, (r0, r1, r2, r3), (s0, s1, s2, s3), strict=True))
        doubles = (range(max(0, r + s - players), min(r, s) + 1) for players, r, s in turns)
        for both in product(*doubles):
            if sum(both) == layout.short_tables:
                yield sum(
                    players
                    for (was_reveal, was_short), (size, r, s), b in zip(_KINDS, turns, both, strict=True)
                    for reveals, short, players in (
                        (1, 1, b),
                        (1, 0, r - b),
                        (0, 1, s - b),
                        (0, 0, size - r - s + b),
                    )
                    if was_reveal + reveals == reveals_renew and was_short + short == shorts_renew
                )


_KINDS = ((0, 0), (0, 1), (1, 0), (1, 1))


def _shares(turns: int, a: int, b: int, c: int, d: int) -> Iterator[tuple[int, int, int, int]]:
    first = min(turns, a + b)
    for (w, x), (y, z) in product(_splits(first, a, b), _splits(turns - first, c, d)):
        yield w, x, y, z


def _splits(total: int, one: int, other: int) -> list[tuple[int, int]]:
    return [(part, total - part) for part in range(max(0, total - other), min(total, one) + 1)]
