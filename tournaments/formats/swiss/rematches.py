"""Looking ahead at tables of two, where a small field's draw can force rematches in a later round."""

from collections.abc import Iterator
from itertools import combinations, islice
from random import Random

from tournaments.formats.swiss.matching import BYE, Pair, best_first
from tournaments.formats.swiss.ranking import Ranking

DRAWS_LISTED, DRAWS_TRIED = 2000, 60
STEPS = 3000  # The search for each draw's later rounds stops after placing this many pairs.


def without_dead_end(pairs: list[Pair], ranking: Ranking, later_rounds: int, random: Random) -> list[Pair]:
    """Return these pairs, unless another draw leaves more of the later rounds free of rematches."""
    players, fresh = sorted(player for pair in pairs for player in pair), _fresh_pairs(ranking)
    if not fresh.issuperset(pairs) or any(len(table) > 1 for table in ranking.pinned):
        return pairs
    fewest_opponents = min(sum(player in pair for pair in fresh) for player in players)
    wanted = min(later_rounds, fewest_opponents - 1)
    best, most = pairs, _Search(players).rounds(fresh.difference(pairs), wanted)
    if most == wanted:
        return pairs
    others = islice(_Search(players, steps=DRAWS_LISTED * len(players)).draws(players, fresh), DRAWS_LISTED)
    for other in best_first(others, ranking, random)[:DRAWS_TRIED]:
        rounds = _Search(players).rounds(fresh.difference(other), wanted)
        if rounds == wanted:
            return other
        if rounds > most:
            best, most = other, rounds
    return best


def _fresh_pairs(ranking: Ranking) -> set[Pair]:
    """Return the pairs that have met least often, and in an odd field the byes of those who have had the fewest."""
    players = range(len(ranking))
    allowed = (pair for pair in combinations(players, 2) if not ranking.clash(*pair))
    meetings = {(one, other): ranking.met[one].get(other, 0) for one, other in allowed}
    fewest = min(meetings.values(), default=0)
    byes = {(BYE, player) for player in players if len(players) % 2 and ranking.byes[player] == min(ranking.byes)}
    return byes | {pair for pair, count in meetings.items() if count == fewest}


class _Search:
    """A backtracking search for draws. It is capped by steps, so that a seed always gives the same draw."""

    def __init__(self, players: list[int], steps: int = STEPS) -> None:
        self.players, self.steps = players, steps

    def rounds(self, fresh: set[Pair], wanted: int) -> int:
        """Return how many rounds, up to `wanted`, can be made of these pairs."""
        if wanted == 0:
            return 0
        most = 0
        for pairs in self.draws(self.players, fresh):
            most = max(most, 1 + self.rounds(fresh.difference(pairs), wanted - 1))
            if most == wanted:
                break
        return most

    def draws(self, players: list[int], fresh: set[Pair]) -> Iterator[list[Pair]]:
        if not players:
            yield []
        for opponent in players[1:]:
            if (players[0], opponent) in fresh and self.steps > 0:
                self.steps -= 1
                rest = [player for player in players[1:] if player != opponent]
                yield from ([(players[0], opponent), *pairs] for pairs in self.draws(rest, fresh))
