"""First drafts for the searches: a design fitted to the field, or a random deal."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, islice
from random import Random
from typing import NamedTuple

from tournaments.formats.mixer.designs import design
from tournaments.formats.mixer.field import Field, Round

SPARE_TABLES = 3  # a larger design loses too much when its spare tables are broken up


class Template(NamedTuple):
    """A design, and the players for whom it is laid out."""

    rounds: list[Round]
    names: Sequence[str]

    def cast(self, field: Field, seed: int, lap: int = 0) -> Iterator[Round]:
        """Yield the design's rounds with players in its seats.

        The seats depend on the seed and the lap, so that a redraw finds the same ones. Latecomers take the vacant
        seats.
        """
        seats = sum(map(len, self.rounds[0]))
        drawn = Random(f"{seed}/lap {lap}").sample(self.names, len(self.names))
        holders = [field.numbers.get(name) for name in drawn]
        holders += [None] * (seats - len(holders))
        latecomers = iter(sorted(set(range(len(field))).difference(holders)))
        holders = [next(latecomers, None) if holder is None else holder for holder in holders]
        for tables in self.rounds:
            yield [[player for seat in table if (player := holders[seat]) is not None] for table in tables]


def templates(field: Field, limit: int) -> Iterator[Template]:
    """Yield ever longer designs of up to `limit` rounds, for the first round's players and then for today's."""
    size = field.table_size
    rosters = [field.founders]
    if field.ids != field.founders:
        rosters.append(field.ids)
    for names in rosters:
        longest, tables = 0, -(-len(names) // size)
        for seats in range(tables * size, (tables + SPARE_TABLES + 1) * size, size):
            if longest < min(limit, (len(names) - 1) / (size - 1)):
                rounds = design(seats, size, limit)
                if len(rounds) > longest:
                    longest = len(rounds)
                    yield Template(rounds, names)


def stale(tables: Round, field: Field) -> bool:
    """Whether the round looks played already: at least half of its pairs have met."""
    met = [other in field.met[one] for table in tables for one, other in combinations(table, 2)]
    return 2 * sum(met) >= len(met)


def fit(tables: Iterable[list[int]], field: Field, random: Random) -> Round:
    """Seat everyone at tables of the right sizes, moving as few as possible. With no tables, this deals at random."""
    fullest = sorted(tables, key=len, reverse=True) + [[]] * len(field.sizes)
    kept = [table[:size] for table, size in zip(fullest, field.sizes, strict=False)]
    unseated = sorted(set(range(len(field))).difference(*kept))
    random.shuffle(unseated)
    queue = iter(unseated)
    return [[*each, *islice(queue, size - len(each))] for each, size in zip(kept, field.sizes, strict=True)]
