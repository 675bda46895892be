"""Scores a Swiss table of three or four as one number, its cost. A perfect table costs 0."""

from collections.abc import Sequence
from itertools import combinations

from tournaments.formats.swiss.deal import last_due
from tournaments.formats.swiss.lookahead import safe_overlaps
from tournaments.formats.swiss.ranking import TOP_SCORE, Ranking

# The weights rise in priority. Below them all, a table costs the square of its spread of scores.
REPEAT = 4 * TOP_SCORE**2
DEAD_END = 100 * REPEAT
UNFAIR_REVEAL = 100 * DEAD_END
UNFAIR_SHORT_TABLE = 100 * UNFAIR_REVEAL
CLASH = 100 * UNFAIR_SHORT_TABLE


class Costs:
    """Computes the cost of tables in one round. The first player of a table is taken to reveal first."""

    def __init__(self, ranking: Ranking, sizes: Sequence[int]) -> None:
        self.ranking = ranking
        self.full = max(sizes)
        short_seats = sum(size for size in sizes if size < self.full)
        self.revealing, self.waiting = _turn_costs(ranking.reveals, len(sizes), UNFAIR_REVEAL)
        self.at_short, self.at_full = _turn_costs(ranking.shorts, short_seats, UNFAIR_SHORT_TABLE)
        self.safe_overlaps = safe_overlaps(ranking, sizes)
        self.next_due_reveals = (sum(ranking.reveals) + len(sizes)) // len(ranking)
        self.next_due_shorts = (sum(ranking.shorts) + short_seats) // len(ranking)

    def of_table(self, table: Sequence[int]) -> int:
        met, apart, scores = self.ranking.met, self.ranking.apart, self.ranking.scores
        seat = self.at_full if len(table) == self.full else self.at_short
        cost = (scores[min(table)] - scores[max(table)]) ** 2
        cost += self.revealing[table[0]] - self.waiting[table[0]]
        for player in table:
            cost += seat[player] + self.waiting[player]
        for one, other in combinations(table, 2):
            if other in met[one]:
                cost += REPEAT * met[one][other]
            if apart[one] and self.ranking.clash(one, other):
                cost += CLASH
        return cost

    def overlap(self, table: Sequence[int]) -> int:
        """Count the players whom this table leaves due both a first reveal and a short table."""
        if not self.safe_overlaps:
            return 0
        return sum(
            self.ranking.reveals[player] + (player == table[0]) == self.next_due_reveals
            and self.ranking.shorts[player] + (len(table) < self.full) == self.next_due_shorts
            for player in table
        )

    def of_overlap(self, overlap: int) -> int:
        if not self.safe_overlaps or overlap in self.safe_overlaps:
            return 0
        return DEAD_END * min(abs(overlap - safe) for safe in self.safe_overlaps)


def _turn_costs(counts: Sequence[int], turns: int, weight: int) -> tuple[list[int], list[int]]:
    """Return each player's cost of a turn that comes too soon, and their cost of missing one that is overdue."""
    level = last_due(counts, turns)
    return (
        [weight * max(count - level, 0) for count in counts],
        [weight * max(level - count, 0) for count in counts],
    )
