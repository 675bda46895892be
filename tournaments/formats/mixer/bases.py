"""Base rounds for the designs that no formula gives."""

from typing import NamedTuple


class Base(NamedTuple):
    """The players stand in rows, and the fixed ones last. Rotating every row gives the other rounds."""

    row: int
    fixed: int
    rounds: list[list[tuple[int, ...]]]


# By players and table size. Each was found by backtracking over the seats in a random order,
# refusing any pair that a rotation maps onto itself or onto a pair already seated.
BASES = {
    (24, 4): Base(
        7,
        3,
        [[(23, 10, 3, 16), (22, 9, 6, 20), (21, 8, 0, 18), (1, 13, 2, 4), (15, 17, 14, 5), (19, 11, 12, 7)]],
    ),
}
