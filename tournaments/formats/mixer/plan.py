"""Rounds being improved, with their cost kept up to date swap by swap."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations

from tournaments.formats.mixer.field import Field, Round

# The weights rise in priority. Below them, each earlier meeting costs 1, which spreads the unavoidable repeats.
MILDLY_UNEVEN = 1 << 8
REPEAT = 1 << 29
UNEVEN = 1 << 52
CLASH = 1 << 80

Swap = tuple[int, int, int]  # a round and two of its players


class Plan:
    """Rounds under search, with running counts of their meetings, short tables and cost.

    `uneven` is the weight of the squared short-table counts. Costs are comparable only within one field.
    """

    def __init__(self, field: Field, rounds: Iterable[Round], uneven: int = UNEVEN) -> None:
        self.field = field
        self.uneven = uneven
        self.full = field.sizes[0]
        self.constrained = [bool(labels or pin) for labels, pin in zip(field.apart, field.pins, strict=True)]
        self.met = [defaultdict(int, opponents) for opponents in field.met]
        self.shorts = list(field.shorts)
        self.strangers = [len(field) - 1 - len(opponents) for opponents in field.met]
        self.flaws = [0] * len(field)  # each player's repeats and clashes in these rounds
        self.cost = self.clashes = 0
        self.rounds: list[Round] = []
        self.table_of: list[list[list[int]]] = []  # by round and player
        for tables in rounds:
            self.append(tables)

    @property
    def seats(self) -> int:
        return len(self.field) * len(self.rounds)

    def append(self, tables: Round) -> None:
        self.rounds.append([list(table) for table in tables])
        self.table_of.append([[]] * len(self.field))
        for table in self.rounds[-1]:
            for pair in combinations(table, 2):
                self._count_meeting(*pair, 1)
            for player in table:
                self.table_of[-1][player] = table
                self._count_seat(player, table, 1)

    def swap(self, index: int, one: int, other: int) -> None:
        table_of = self.table_of[index]
        for leaving, arriving in ((one, other), (other, one)):
            table = table_of[leaving]
            table.remove(leaving)
            for mate in table:
                self._count_meeting(leaving, mate, -1)
                self._count_meeting(arriving, mate, 1)
            table.append(arriving)
            self._count_seat(leaving, table, -1)
            self._count_seat(arriving, table, 1)
        table_of[one], table_of[other] = table_of[other], table_of[one]

    def change(self, index: int, one: int, other: int) -> int:
        """Return what the swap would add to the cost. The searches spend most of their time here."""
        here, there = self.table_of[index][one], self.table_of[index][other]
        change = 0
        for table, leaving, arriving in ((here, one, other), (there, other, one)):
            lost, gained = self.met[leaving], self.met[arriving]
            for mate in table:
                if mate != leaving:
                    if times := gained[mate]:
                        change += REPEAT + times
                    if times := lost[mate] - 1:
                        change -= REPEAT + times
                    if self.constrained[mate]:
                        change += CLASH * (self.field.clash(arriving, mate) - self.field.clash(leaving, mate))
        if len(here) != len(there):
            relieved, burdened = (one, other) if len(here) < len(there) else (other, one)
            change += 2 * self.uneven * (self.shorts[burdened] - self.shorts[relieved] + 1)
        return change

    def flawed(self, index: int, player: int) -> bool:
        """Whether the player sits with a repeat or a clash."""
        met = self.met[player]
        for mate in self.table_of[index][player]:
            if mate != player and (met[mate] > 1 or (self.constrained[mate] and self.field.clash(player, mate))):
                return True
        return False

    def cannot_improve(self) -> bool:
        """Whether searching is pointless: nothing clashes, and either nothing repeats or everyone has met.

        Once everyone has met, every plan of this length has the same number of repeats.
        """
        return not self.clashes and not (any(self.flaws) and any(self.strangers))

    def _count_meeting(self, one: int, other: int, step: int) -> None:
        before = self.met[one][other]
        self.met[one][other] = self.met[other][one] = before + step
        earlier = before if step > 0 else before - 1
        if earlier:
            self._count_flaw(one, other, step, REPEAT + earlier)
        else:
            self.strangers[one] -= step
            self.strangers[other] -= step
        if self.constrained[one] and self.field.clash(one, other):
            self._count_flaw(one, other, step, CLASH)
            self.clashes += step

    def _count_flaw(self, one: int, other: int, step: int, cost: int) -> None:
        self.flaws[one] += step
        self.flaws[other] += step
        self.cost += step * cost

    def _count_seat(self, player: int, table: list[int], step: int) -> None:
        if len(table) < self.full:
            self.cost += self.uneven * (2 * self.shorts[player] * step + 1)
            self.shorts[player] += step
