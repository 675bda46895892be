"""Who plays whom at tables of two, by exact matching."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from random import Random

import rustworkx

from tournaments.formats.swiss.deal import deal_evenly
from tournaments.formats.swiss.ranking import Ranking

BYE = -1  # the opponent of the player who has the bye
BLOCK = 24  # tables matched at once, unless that leaves a flaw

# The weights rise in priority, far enough apart for thousands of tables and within the matcher's 128 bits. Below them
# all is a random tie-break, which makes the best matching unique and so the same on every run.
LOT_BITS = 24
SPREAD = 1 << 26
BYE_RANK = 1 << 64
EARLIER_REMATCH = 1 << 72
REVEAL = 1 << 78
REMATCH = 1 << 90
WRONG_BYE = 1 << 102
CLASH = 1 << 110

Pair = tuple[int, int]


def best_pairs(ranking: Ranking, random: Random) -> list[Pair]:
    """Pair the players. A pair clashes only if every draw has one that does, and no draw has fewer rematches."""
    fixed = [(table[0], table[1]) for table in ranking.pinned if len(table) == 2]
    players = sorted(set(range(len(ranking))).difference(*fixed))
    return fixed + _Matcher(ranking, random).match(players)


def best_first(draws: Iterable[list[Pair]], ranking: Ranking, random: Random) -> list[list[Pair]]:
    matcher = _Matcher(ranking, random)
    return sorted(draws, key=lambda pairs: sum(map(matcher.cost, pairs)))


class _Matcher:
    """Finds the pairing of lowest cost. Each pair is in ascending order, so BYE comes first."""

    def __init__(self, ranking: Ranking, random: Random) -> None:
        self.ranking = ranking
        self.random = random
        self.rematches = [sum(met.values()) - len(met) for met in ranking.met]
        self.pinned = {player for table in ranking.pinned for player in table}

    def match(self, players: Sequence[int]) -> list[Pair]:
        """Match in blocks, for linear time, and widen them up to the whole field while a flaw remains."""
        pairs = self._deal(players)
        unavoidable = sum(map(self._turn_cost, pairs))
        width = BLOCK
        while width < len(pairs):
            pairs = self._match_blocks(self._match_blocks(pairs, width, width // 2), width, 0)
            if sum(self._turn_cost(pair) + self._meeting_cost(pair) for pair in pairs) == unavoidable:
                return pairs
            width *= 2
        return self._match_exactly(pairs)

    def _deal(self, players: Sequence[int]) -> list[Pair]:
        """Make a first pairing with the fairest bye and first reveals, whoever that brings together."""
        byes = [self._fairest_bye(players)] if len(players) % 2 else []
        tables = deal_evenly(self.ranking, [player for player in players if player not in byes], 2)
        return [(min(table), max(table)) for table in tables] + [(BYE, player) for player in byes]

    def _fairest_bye(self, players: Sequence[int]) -> int:
        reveals = self.ranking.reveals
        can_wait = sorted(reveals[player] for player in players)[len(players) // 2]
        return min(
            players,
            key=lambda player: (self._turn_cost((BYE, player)), max(can_wait - reveals[player], 0), -player),
        )

    def _match_blocks(self, pairs: Sequence[Pair], width: int, shift: int) -> list[Pair]:
        blocks = (pairs[max(start, 0) : start + width] for start in range(-shift, len(pairs), width))
        return [pair for block in blocks for pair in self._match_exactly(block)]

    def _match_exactly(self, pairs: Iterable[Pair]) -> list[Pair]:
        players = sorted(player for pair in pairs for player in pair)
        graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
        for one, other in combinations(graph.add_nodes_from(players), 2):
            graph.add_edge(one, other, 2 * CLASH - self.cost((players[one], players[other])))
        matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
        matched = [(players[min(nodes)], players[max(nodes)]) for nodes in matching]
        return sorted(matched, key=lambda pair: (BYE in pair, sum(pair), pair))

    def cost(self, pair: Pair) -> int:
        one, other = pair
        if one == BYE:
            unevenness = BYE_RANK * (len(self.ranking) - other)
        else:
            unevenness = SPREAD * (self.ranking.scores[one] - self.ranking.scores[other]) ** 2
        return self._turn_cost(pair) + self._meeting_cost(pair) + unevenness + self.random.getrandbits(LOT_BITS)

    def _turn_cost(self, pair: Pair) -> int:
        """Return the cost of the bye or the first reveal, which is least for those who have had the fewest."""
        one, other = pair
        if one == BYE:
            return WRONG_BYE * (2 * self.ranking.byes[other] + (other in self.pinned))
        return REVEAL * min(self.ranking.reveals[one], self.ranking.reveals[other])

    def _meeting_cost(self, pair: Pair) -> int:
        one, other = pair
        if one == BYE:
            return 0
        cost = CLASH if self.ranking.clash(one, other) else 0
        if meetings := self.ranking.met[one].get(other, 0):
            cost += REMATCH * meetings + EARLIER_REMATCH * (self.rematches[one] + self.rematches[other])
        return cost
