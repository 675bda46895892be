"""The Swiss draw at tables of two: the pairs, and who of each pair reveals first."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, product
from random import Random

from tournaments.formats.swiss.matching import BYE, Pair, best_pairs
from tournaments.formats.swiss.ranking import Ranking, Tables
from tournaments.formats.swiss.rematches import without_dead_end

# A small field runs out of new opponents, so today's revealers can leave a later round no fair draw.
LARGEST_TIGHT_FIELD = 16
ROUNDS_AHEAD = 2
CHOICES_TRIED = 32


def pair_up(ranking: Ranking, later_rounds: int, random: Random) -> tuple[Tables, list[int]] | None:
    """Return the tables, revealer first, and the byes. Return None if the constraints allow no draw."""
    pairs = best_pairs(ranking, random)
    if any(BYE not in pair and ranking.clash(*pair) for pair in pairs):
        return None
    ahead = 0
    if len(ranking) <= LARGEST_TIGHT_FIELD:
        pairs, ahead = without_dead_end(pairs, ranking, later_rounds, random), ROUNDS_AHEAD
    _, tables = _choose_revealers(ranking, pairs, ahead, random)
    return tables, _byes(pairs)


def _choose_revealers(ranking: Ranking, pairs: Sequence[Pair], ahead: int, random: Random) -> tuple[int, Tables]:
    """Return for how many rounds, this one included, first reveals can stay even, and the tables that allow it."""
    best: tuple[int, Tables] = (-1, [])
    for tables in islice(_fair_choices(ranking, pairs, random), CHOICES_TRIED):
        after = _ranking_after(ranking, tables, _byes(pairs))
        if max(after.reveals) - min(after.reveals) > 1:
            return 0, tables
        later = _choose_revealers(after, best_pairs(after, random), ahead - 1, random)[0] if ahead else 0
        best = max(best, (1 + later, tables), key=lambda choice: choice[0])
        if later == ahead:
            break
    return best


def _fair_choices(ranking: Ranking, pairs: Sequence[Pair], random: Random) -> Iterator[Tables]:
    """Yield each fair choice of revealers. Whoever has had fewer first reveals gets this one; equals are both tried."""
    orders = []
    for pair in pairs:
        if BYE in pair:
            continue
        # A player whose bye is still to come has fewer chances left, so is tried first.
        first, second = sorted(pair, key=lambda p: (ranking.reveals[p], ranking.byes[p], random.random()))
        tied = ranking.reveals[first] == ranking.reveals[second]
        orders.append([[first, second], [second, first]] if tied else [[first, second]])
    return map(list, product(*orders))


def _ranking_after(ranking: Ranking, tables: Tables, byes: Sequence[int]) -> Ranking:
    """Return the ranking as it would be after this round, if the points stayed as they are."""
    met, reveals = [dict(opponents) for opponents in ranking.met], list(ranking.reveals)
    for first, second in tables:
        met[first][second] = met[second][first] = met[first].get(second, 0) + 1
        reveals[first] += 1
    had_byes = [count + (player in byes) for player, count in enumerate(ranking.byes)]
    return replace(ranking, met=met, reveals=reveals, byes=had_byes)


def _byes(pairs: Sequence[Pair]) -> list[int]:
    return [other for one, other in pairs if one == BYE]
