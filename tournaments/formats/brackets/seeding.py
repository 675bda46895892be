"""Seeding a bracket from groups, so that players who have met there meet again as late as possible."""

from collections import Counter
from collections.abc import Sequence

from tournaments.formats.brackets.plans import Plan, Rank, Seed, Side, Source

NEAREST = 32  # A seed is exchanged only with those this near, which keeps a field of thousands quick.


def separate_groups(seeds: Sequence[str], groups: Sequence[Sequence[str]], plan: Plan) -> list[str]:
    """Exchange seeds among the groups' winners, among their seconds, and so on. Nobody passes a higher finisher."""
    draw = _SeedOrder(groups, plan)
    for tier in _tiers(seeds, draw.group_of):
        draw.add(tier)
        draw.improve(draw.tiers[-1:])
    draw.improve(draw.tiers)  # A last tier that is not full may need an earlier one to move.
    return draw.seeds


def _tiers(seeds: Sequence[str], group_of: dict[str, int]) -> list[list[str]]:
    """Split the seeds into runs in which no group appears twice."""
    tiers: list[dict[int, str]] = [{}]
    for entry in seeds:
        if group_of[entry] in tiers[-1]:
            tiers.append({})
        tiers[-1][group_of[entry]] = entry
    return [list(tier.values()) for tier in tiers]


class _SeedOrder:
    """The seeds so far, and how many of each group could reach each table."""

    def __init__(self, groups: Sequence[Sequence[str]], plan: Plan) -> None:
        self.group_of = {entry: number for number, group in enumerate(groups) for entry in group}
        self.next_table = {source: node.key for node in plan if node.side == Side.UPPER for source in node.sources}
        self.seeds: list[str] = []
        self.tiers: list[range] = []
        self.paths: list[list[str]] = []
        self.reaching: Counter[tuple[str, int]] = Counter()

    def add(self, tier: list[str]) -> None:
        self.tiers.append(range(len(self.seeds), len(self.seeds) + len(tier)))
        self.seeds += tier
        for position in self.tiers[-1]:
            self.paths.append(self._path(Seed(position + 1)))
            self._count(position, 1)

    def improve(self, tiers: list[range]) -> None:
        """Swap seeds within their tiers while that helps. The lowest seeds move first, to the nearest useful place."""
        moved = True
        while moved:
            moved = False
            for tier in reversed(tiers):
                for position in reversed(tier):
                    if self._try_swaps(position, tier):
                        moved = True

    def _path(self, source: Source) -> list[str]:
        """Return the tables that a seed has to win to reach the final, the last of them first."""
        path: list[str] = []
        while source in self.next_table:
            path.insert(0, self.next_table[source])
            source = Rank(path[0], 1)
        return path

    def _try_swaps(self, position: int, tier: range) -> bool:
        if not self._cost(position):
            return False
        near = range(max(tier.start, position - NEAREST), min(tier.stop, position + NEAREST))
        for other in sorted(near, key=lambda other: abs(other - position))[1:]:
            before = self._cost(position) + self._cost(other)
            self._swap(position, other)
            if self._cost(position) + self._cost(other) < before:
                return True
            self._swap(position, other)
        return False

    def _cost(self, position: int) -> int:
        """Weigh the group-mates whom a seed could meet. One meeting outweighs any number in a later round."""
        group, weight = self.group_of[self.seeds[position]], len(self.group_of) ** 2
        return sum((self.reaching[key, group] - 1) * weight**depth for depth, key in enumerate(self.paths[position]))

    def _swap(self, one: int, other: int) -> None:
        self._count(one, -1)
        self._count(other, -1)
        self.seeds[one], self.seeds[other] = self.seeds[other], self.seeds[one]
        self._count(one, 1)
        self._count(other, 1)

    def _count(self, position: int, step: int) -> None:
        for key in self.paths[position]:
            self.reaching[key, self.group_of[self.seeds[position]]] += step
