"""Improving tables of three or four by moving players between them (simulated annealing)."""

from random import Random

from tournaments.formats.swiss.costs import REPEAT, UNFAIR_REVEAL, Costs
from tournaments.formats.swiss.ranking import Tables

SMALL_FIELD = 64
STEPS_A_PLAYER_SMALL = 400
STEPS_A_PLAYER_LARGE = 40

# The most that one step may make things cost_change. A small field starts hot enough to pass through a
# repeat; a large one has room to avoid repeats, and too few steps to recover from being stirred.
HOT = REPEAT
WARM = REPEAT / 1_000
COLD = REPEAT / 20_000

Change = dict[int, list[int]]  # position of a table → its new players


def improve(tables: Tables, costs: Costs, random: Random) -> Tables:
    """Anneal the tables and return the best ones found. Neighbours in the list should be near in points."""
    players = len(costs.ranking)
    steps = max(STEPS_A_PLAYER_SMALL * min(players, SMALL_FIELD), STEPS_A_PLAYER_LARGE * players)
    start = HOT if players <= SMALL_FIELD else WARM
    search = _Search(tables, costs, random)
    best, lowest, step = list(search.tables), search.total, 0
    while step < steps and lowest:
        step += search.sweep(temperature=start * (COLD / start) ** (step / steps))
        if search.total < lowest:
            best, lowest = list(search.tables), search.total
    return best


class _Search:
    def __init__(self, tables: Tables, costs: Costs, random: Random) -> None:
        self.costs = costs
        self.random = random.random
        self.reveals = costs.ranking.reveals.__getitem__
        # Moving one of several players pinned to a table would part them.
        self.fixed = {player for table in costs.ranking.pinned if len(table) > 1 for player in table}
        self.tables = [sorted(table, key=self.reveals) for table in tables]
        self.table_costs = [costs.of_table(table) for table in self.tables]
        self.costly = {position for position, cost in enumerate(self.table_costs) if cost}
        self.overlap = sum(map(costs.overlap, self.tables))
        self.total = sum(self.table_costs) + costs.of_overlap(self.overlap)

    def sweep(self, temperature: float) -> int:
        """Try one change at each table that costs something, and count the tries."""
        dead_end = self.costs.of_overlap(self.overlap)  # This cost belongs to the whole round, not to any one table.
        positions = sorted(range(len(self.tables)) if dead_end else self.costly)
        donors = self._donors() if any(map(self._is_unfair, positions)) else []
        for here in positions:
            self._attempt(self._propose(here, self._partner(here, donors)), temperature * self.random() ** 2)
        return len(positions)

    def _propose(self, here: int, there: int) -> Change:
        """Swap a player with one at another table, or with the empty seat of a shorter table."""
        one, other = list(self.tables[here]), list(self.tables[there])
        if len(one) < len(other):
            here, there, one, other = there, here, other, one
        seat, other_seat = int(self.random() * len(one)), int(self.random() * len(one))
        if here == there:
            one.insert(0, one.pop(seat))
            return {here: one}
        if one[seat] in self.fixed:
            return {}
        if other_seat == len(other):
            other.append(one.pop(seat))
        elif other[other_seat] not in self.fixed:
            one[seat], other[other_seat] = other[other_seat], one[seat]
        return {here: one, there: other}

    def _attempt(self, change: Change, tolerance: float) -> None:
        costs, overlap, cost_change, table_costs = self.costs, self.overlap, 0, {}
        for position, table in change.items():
            table.sort(key=self.reveals)
            table_costs[position] = costs.of_table(table)
            cost_change += table_costs[position] - self.table_costs[position]
            overlap += costs.overlap(table) - costs.overlap(self.tables[position])
        cost_change += costs.of_overlap(overlap) - costs.of_overlap(self.overlap)
        if cost_change <= tolerance:
            for position, table in change.items():
                self._replace(position, table, table_costs[position])
            self.overlap = overlap
            self.total += cost_change

    def _replace(self, position: int, table: list[int], cost: int) -> None:
        self.tables[position], self.table_costs[position] = table, cost
        if cost:
            self.costly.add(position)
        else:
            self.costly.discard(position)

    def _is_unfair(self, position: int) -> bool:
        return self.table_costs[position] >= UNFAIR_REVEAL

    def _donors(self) -> list[int]:
        """Return the tables that may mend an unfair one: those unfair too, or with a second player due a reveal."""
        return [
            position
            for position, table in enumerate(self.tables)
            if self._is_unfair(position) or not self.costs.revealing[table[1]]
        ]

    def _partner(self, position: int, donors: list[int]) -> int:
        """Pick a table to swap with, usually a nearby one. Each doubling of the distance is equally likely."""
        if donors and self._is_unfair(position) and self.random() < 0.5:
            return donors[int(self.random() * len(donors))]
        distance = int((len(self.tables) + 1) ** self.random())
        return (position + (distance if self.random() < 0.5 else -distance)) % len(self.tables)
