"""The field as the searches see it: a player is a number, from 0."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from tournaments.formats.history import (
    byes,
    count,
    count_without_arrears,
    first_reveals,
    opponents,
    present,
    short_tables,
)
from tournaments.formats.seating import UNCONSTRAINED, Constraints, Seating, table_sizes

Round = list[list[int]]


@dataclass(frozen=True)
class Field:
    """The players to seat and their history.

    A bye counts as a short table of one. The lists from `met` on are indexed by player.
    """

    ids: list[str]
    numbers: dict[str, int]
    founders: list[str]  # These played the first round, whether or not they are still here.
    played: int  # This counts the rounds played so far.
    table_size: int
    sizes: list[int]
    met: list[dict[int, int]]  # opponent → meetings
    reveals: list[int]
    shorts: list[int]
    apart: list[set[int]]  # players who share one of these labels may not share a table
    pins: list[int]  # a table's number, or 0

    def __len__(self) -> int:
        return len(self.ids)

    def clash(self, one: int, other: int) -> bool:
        """Whether the two may not share a table, because they are pinned to different ones or must be kept apart."""
        pin, other_pin = self.pins[one], self.pins[other]
        if pin and other_pin and pin != other_pin:
            return True
        return not self.apart[one].isdisjoint(self.apart[other])


def gather(
    players: Collection[str],
    table_size: int,
    history: Sequence[Seating],
    constraints: Constraints = UNCONSTRAINED,
) -> Field:
    ids = sorted(players)
    numbers = {player: number for number, player in enumerate(ids)}
    sizes = table_sizes(len(ids), table_size)
    met = opponents(history)
    reveals = count_without_arrears(first_reveals, history, ids)
    shorts = count_without_arrears(short_tables(sizes[0]), history, ids)
    if table_size == 2:
        shorts = count(byes, history)
    return Field(
        ids=ids,
        numbers=numbers,
        founders=sorted(present(history[0])) if history else ids,
        played=len(history),
        table_size=table_size,
        sizes=sizes + [1] * (len(ids) - sum(sizes)),
        met=[{numbers[p]: times for p, times in met.get(player, {}).items() if p in numbers} for player in ids],
        reveals=[reveals[player] for player in ids],
        shorts=[shorts[player] for player in ids],
        apart=_apart_labels(ids, constraints),
        pins=[constraints.pins.get(player, 0) for player in ids],
    )


def _apart_labels(ids: Sequence[str], constraints: Constraints) -> list[set[int]]:
    labels: dict[str, set[int]] = {player: set() for player in ids}
    for label, group in enumerate(constraints.apart):
        for player in group:
            labels[player].add(label)
    return list(labels.values())
