"""Measures the compromises in a draw, for the organiser to see before publishing it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

from tournaments.formats.constraints import misplaced, together
from tournaments.formats.history import count, first_reveals, gap, opponents, present, short_tables
from tournaments.formats.seating import UNCONSTRAINED, Constraints, Seating


@dataclass(frozen=True)
class Review:
    """The compromises in one draw.

    A gap is the highest count minus the lowest among the round's players, including those with a bye. The counts
    include this round.
    """

    repeats: tuple[tuple[str, str], ...]  # pairs at one table who have met before
    first_reveal_gap: int
    short_table_gap: int
    spread: Fraction  # a table's highest minus lowest points, on average
    together: tuple[tuple[str, str], ...]  # pairs who should be apart
    misplaced: tuple[str, ...]  # pinned players at another table


def review(
    seating: Seating,
    history: Sequence[Seating],
    points: Mapping[str, Fraction],
    table_size: int,
    constraints: Constraints = UNCONSTRAINED,
) -> Review:
    rounds = [*history, seating]
    return Review(
        repeats=_repeats(seating, history),
        first_reveal_gap=gap(count(first_reveals, rounds), present(seating)),
        short_table_gap=gap(count(short_tables(table_size), rounds), present(seating)),
        spread=_spread(seating, points),
        together=together(seating, constraints),
        misplaced=misplaced(seating, constraints),
    )


def _repeats(seating: Seating, history: Sequence[Seating]) -> tuple[tuple[str, str], ...]:
    met = opponents(history)
    pairs = (pair for table in seating.tables for pair in combinations(sorted(table), 2))
    return tuple((one, other) for one, other in pairs if other in met.get(one, ()))


def _spread(seating: Seating, points: Mapping[str, Fraction]) -> Fraction:
    tables = [[points.get(player, Fraction(0)) for player in table] for table in seating.tables if table]
    return Fraction(sum(max(table) - min(table) for table in tables), len(tables) or 1)
