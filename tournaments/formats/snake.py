"""Spreading seeded players evenly."""

from collections.abc import Sequence
from typing import TypeVar

Item = TypeVar("Item")


def snake(seeded: Sequence[Item], count: int) -> list[list[Item]]:
    """Deal left to right and back again: into two hands, 1 and 4 go to the first, 2 and 3 to the second."""
    hands: list[list[Item]] = [[] for _ in range(count)]
    for position, item in enumerate(seeded):
        row, column = divmod(position, count)
        hands[-1 - column if row % 2 else column].append(item)
    return hands
