"""Which of the room's tables each game is played at, and in which wave."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from string import ascii_uppercase


@dataclass(frozen=True, order=True)
class Spot:
    wave: int
    table: int

    def __str__(self) -> str:
        """Table 3 is "3" in the first wave, then "3B", "3C" and so on."""
        if self.wave > len(ascii_uppercase):
            return f"{self.table}/{self.wave}"
        return f"{self.table}{ascii_uppercase[self.wave - 1] if self.wave > 1 else ''}"


def spots(
    games: Mapping[int, Sequence[str]],
    pins: Mapping[str, int],
    tables_in_room: int | None,
    taken: Iterable[Spot] = (),
    busy: Collection[int] = (),
) -> dict[int, Spot]:
    """Give each numbered game a table and a wave.

    A game gets a pinned player's table, or else the table of its own number, or else the one that is free first.
    `taken` lists this round's other spots, and `busy` the tables that still hold an earlier round.
    """
    waves = Counter(set(busy))
    for spot in taken:
        waves[spot.table] = max(waves[spot.table], spot.wave)
    found: dict[int, Spot] = {}

    def take(number: int, table: int) -> None:
        waves[table] += 1
        found[number] = Spot(waves[table], table)

    for number, players in games.items():
        if pinned := [pins[player] for player in players if player in pins]:
            take(number, pinned[0])
    for number in games:
        if number not in found and not waves[number] and number <= (tables_in_room or number):
            take(number, number)
    for number in sorted(games.keys() - found.keys()):
        if tables_in_room:
            take(number, min(range(1, tables_in_room + 1), key=waves.__getitem__))
        else:
            take(number, next(table for table in count(1) if not waves[table]))
    return found
