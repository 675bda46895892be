"""Base rounds for the designs that no formula here gives."""

from typing import NamedTuple


class Base(NamedTuple):
    """Starting rounds from which a design is generated.

    The players are numbered in rows of length `row`, followed by `fixed` players who never move. Rotating every row
    gives the other rounds.
    """

    row: int
    fixed: int
    rounds: tuple[str, ...]  # a slash between tables

    def tables(self) -> list[list[list[int]]]:
        return [[list(map(int, table.split())) for table in each.split("/")] for each in self.rounds]


# By players and table size.
BASES = {
    # These were found by backtracking over the seats in a random order, refusing any pair that a rotation
    # maps onto itself or onto a pair already seated.
    (24, 3): Base(11, 2, ("23 12 1/22 5 17/9 3 18/15 2 21/4 14 0/16 19 20/8 7 10/6 13 11",)),
    (30, 3): Base(14, 2, ("29 24 4/28 23 0/25 16 1/27 9 21/18 17 14/5 26 13/10 12 15/22 20 6/19 11 8/3 7 2",)),
    (36, 3): Base(
        17,
        2,
        ("35 4 29/34 13 27/10 0 9/30 11 26/16 5 28/1 18 14/19 33 24/31 32 21/8 17 6/22 12 15/25 3 23/2 20 7",),
    ),
    (24, 4): Base(7, 3, ("23 10 3 16/22 9 6 20/21 8 0 18/1 13 2 4/15 17 14 5/19 11 12 7",)),
    # Found by drawing random groups of affine maps of GF(2)⁵ until the orbits of some tables covered
    # every pair but {2x, 2x + 1} exactly once and split into rounds. The group had 24 maps.
    (32, 4): Base(
        row=1,
        fixed=0,
        rounds=(
            "1 5 8 12/0 4 9 13/18 22 27 31/19 23 26 30/3 7 25 29/2 6 24 28/11 15 16 20/10 14 17 21",
            "3 8 23 28/2 9 22 29/6 13 18 25/7 12 19 24/0 11 21 30/5 14 16 27/4 15 17 26/1 10 20 31",
            "1 3 24 26/0 2 25 27/4 6 29 31/5 7 28 30/9 11 17 19/13 15 21 23/12 14 20 22/8 10 16 18",
            "2 4 12 16/1 7 9 21/0 15 22 28/5 10 19 25/6 17 23 27/8 11 26 29/3 18 20 30/13 14 24 31",
            "2 8 17 30/7 13 20 27/14 18 26 28/11 23 25 31/5 9 15 24/0 10 12 29/3 4 21 22/1 6 16 19",
            "9 20 25 26/0 3 14 19/4 7 10 23/12 17 28 31/13 16 29 30/5 6 11 22/1 2 15 18/8 21 24 27",
            "10 22 24 30/15 19 27 29/6 12 21 26/3 9 16 31/0 7 17 18/2 5 20 23/1 11 13 28/4 8 14 25",
            "0 6 8 20/3 5 13 17/4 11 18 24/1 14 23 29/2 19 21 31/7 16 22 26/12 15 25 30/9 10 27 28",
            "8 13 19 22/1 4 27 30/0 5 26 31/9 12 18 23/2 7 11 14/17 20 24 29/16 21 25 28/3 6 10 15",
            "6 9 14 30/0 16 23 24/3 11 12 27/5 18 21 29/4 19 20 28/2 10 13 26/1 17 22 25/7 8 15 31",
        ),
    ),
}
