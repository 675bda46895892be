"""Who sits with whom in one round."""

from collections.abc import Mapping
from dataclasses import dataclass, field

# The players of one table in seat order. The first of them reveals first.
Table = tuple[str, ...]


@dataclass(frozen=True)
class Seating:
    """One round: its tables, from table 1 on, and the players who have a bye."""

    tables: tuple[Table, ...]
    byes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Constraints:
    """What the organiser demands of a draw. Players who are not in the field are ignored."""

    apart: tuple[frozenset[str], ...] = ()  # no two players of one set share a table
    pins: Mapping[str, int] = field(default_factory=dict)  # player → table number, from 1
    categories: tuple[frozenset[str], ...] = ()  # Each is drawn by itself, in the formats that can.


UNCONSTRAINED = Constraints()


def table_sizes(players: int, size: int) -> list[int]:
    """Return the sizes of as few tables as possible, as even as possible, largest first.

    At tables of two, an odd player out gets no table.
    """
    if size == 2 or players < 2:
        return [2] * (players // 2)
    tables = -(-players // size)
    smaller, larger_tables = divmod(players, tables)
    return [smaller + 1] * larger_tables + [smaller] * (tables - larger_tables)
