"""Looking ahead, so that first reveals and short tables can both stay even in later rounds.

While both are within 1, a player either is or is not due each of them. A draw cannot change how many
are due either, only how many are due both, and some values of that leave a later round no fair draw.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from tournaments.formats.swiss.ranking import Ranking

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


class Turns(NamedTuple):
    reveals: int
    shorts: int


def safe_overlaps(ranking: Ranking, sizes: Sequence[int]) -> list[int]:
    """Return the numbers of players that this round may safely leave due both. Empty if it makes no difference."""
    short = [size for size in sizes if size < max(sizes)]
    uneven = any(max(counts) - min(counts) > 1 for counts in (ranking.reveals, ranking.shorts))
    if not short or uneven or len(ranking) > LARGEST_TIGHT_FIELD:
        return []
    layout = Layout(len(ranking), len(sizes), len(short), sum(short))
    fair_rounds = {
        due.both: _fair_rounds(layout, due, ROUNDS_AHEAD) for due in _next_states(layout, _count_due(ranking))
    }
    safe = [both for both, rounds in fair_rounds.items() if rounds == max(fair_rounds.values())]
    return safe if len(safe) < len(fair_rounds) else []


def _count_due(ranking: Ranking) -> Due:
    reveal, short = _lowest(ranking.reveals), _lowest(ranking.shorts)
    return Due(len(reveal), len(short), len(reveal & short))


def _lowest(counts: Sequence[int]) -> set[int]:
    lowest = min(counts)
    return {player for player, count in enumerate(counts) if count == lowest}


@lru_cache(maxsize=4096)
def _fair_rounds(layout: Layout, due: Due, limit: int) -> int:
    """Return how many more rounds can be fair, up to the limit."""
    if limit == 0:
        return 0
    most = 0
    for after in _next_states(layout, due):
        most = max(most, 1 + _fair_rounds(layout, after, limit - 1))
        if most == limit:
            break
    return most


@lru_cache(maxsize=4096)
def _next_states(layout: Layout, due: Due) -> tuple[Due, ...]:
    """Return every state that a fair round can leave."""
    reveal = (due.reveal - layout.tables - 1) % layout.players + 1
    short = (due.short - layout.short_seats - 1) % layout.players + 1
    return tuple(Due(reveal, short, both) for both in sorted(set(_overlaps(layout, due))))


def _overlaps(layout: Layout, due: Due) -> Iterator[int]:
    """Yield how many are left due both, for every way to share the round's turns among the four kinds of player."""
    reveal_only, short_only = due.reveal - due.both, due.short - due.both
    neither = layout.players - due.both - reveal_only - short_only
    # Once the last player who was due a turn has had it, those with one turn are the ones due.
    due_after = Turns(reveals=int(layout.tables >= due.reveal), shorts=int(layout.short_seats >= due.short))
    for reveals, shorts in product(
        _shares(layout.tables, (due.both, reveal_only), (short_only, neither)),
        _shares(layout.short_seats, (due.both, short_only), (reveal_only, neither)),
    ):
        kinds = (
            _outcomes(due.both, Turns(0, 0), Turns(reveals[0], shorts[0]), due_after),
            _outcomes(reveal_only, Turns(0, 1), Turns(reveals[1], shorts[2]), due_after),
            _outcomes(short_only, Turns(1, 0), Turns(reveals[2], shorts[1]), due_after),
            _outcomes(neither, Turns(1, 1), Turns(reveals[3], shorts[3]), due_after),
        )
        for outcome in product(*kinds):
            short_table_revealers, due_both = map(sum, zip(*outcome, strict=True))
            if short_table_revealers == layout.short_tables:
                yield due_both


def _outcomes(players: int, had: Turns, given: Turns, due_after: Turns) -> Iterator[tuple[int, int]]:
    """For one kind of player, yield how many may reveal at a short table, and how many are then due both."""
    for both in range(max(0, sum(given) - players), min(given) + 1):
        getting = {
            (1, 1): both,
            (1, 0): given.reveals - both,
            (0, 1): given.shorts - both,
            (0, 0): players - sum(given) + both,
        }
        yield both, getting.get((due_after.reveals - had.reveals, due_after.shorts - had.shorts), 0)


def _shares(turns: int, due: tuple[int, int], others: tuple[int, int]) -> list[tuple[int, ...]]:
    """List the ways to give turns to the two kinds who are due them, and any left over to the two other kinds."""
    to_due = min(turns, sum(due))
    return [first + rest for first in _splits(to_due, *due) for rest in _splits(turns - to_due, *others)]


def _splits(total: int, one: int, other: int) -> list[tuple[int, int]]:
    return [(part, total - part) for part in range(max(0, total - other), min(total, one) + 1)]
