"""The field of one Swiss round as the searches see it: a player is a rank, from 0 for the leader."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from tournaments.formats.constraints import pinned_tables
from tournaments.formats.history import Turn, byes, count, count_without_arrears, first_reveals, opponents, short_tables
from tournaments.formats.seating import Constraints, Seating

# Points are rescaled to whole numbers up to this, so that one set of weights suits any scoring.
TOP_SCORE = 10_000

Tables = list[list[int]]


@dataclass(frozen=True)
class Ranking:
    """The round's players, best first, and their history. Every list but `pinned` is indexed by rank."""

    ids: list[str]
    scores: list[int]
    met: list[dict[int, int]]  # opponent → meetings
    reveals: list[int]
    shorts: list[int]
    byes: list[int]
    apart: list[set[int]]  # players who share one of these labels may not share a table
    pinned: Tables  # the players of each pinned table, the fullest first

    def __len__(self) -> int:
        return len(self.ids)

    def clash(self, one: int, other: int) -> bool:
        return not self.apart[one].isdisjoint(self.apart[other])


def rank(
    points: Mapping[str, Fraction],
    history: Sequence[Seating],
    table_size: int,
    constraints: Constraints,
    random: Random,
) -> Ranking:
    ids = sorted(points)
    random.shuffle(ids)
    ids.sort(key=points.__getitem__, reverse=True)
    ranks = {player: position for position, player in enumerate(ids)}
    met, byes_had = opponents(history), count(byes, history)

    def turns(turn: Turn) -> list[int]:
        counts = count_without_arrears(turn, history, ids)
        return [counts[player] for player in ids]

    return Ranking(
        ids=ids,
        scores=_rescaled([points[player] for player in ids]),
        met=[_by_rank(met.get(player, {}), ranks) for player in ids],
        reveals=turns(first_reveals),
        shorts=turns(short_tables(table_size)),
        byes=[byes_had[player] for player in ids],
        apart=_apart_labels(constraints, ranks),
        pinned=[[ranks[player] for player in table] for table in pinned_tables(constraints).values()],
    )


def _rescaled(descending: Sequence[Fraction]) -> list[int]:
    lowest = descending[-1]
    span = (descending[0] - lowest) or 1
    return [(points - lowest) * TOP_SCORE // span for points in descending]


def _by_rank(meetings: Mapping[str, int], ranks: Mapping[str, int]) -> dict[int, int]:
    return {ranks[player]: times for player, times in meetings.items() if player in ranks}


def _apart_labels(constraints: Constraints, ranks: Mapping[str, int]) -> list[set[int]]:
    # One player of each pinned table stands for it: keeping those apart keeps the tables distinct.
    hosts = frozenset(table[0] for table in pinned_tables(constraints).values())
    labels: list[set[int]] = [set() for _ in ranks]
    for label, group in enumerate((*constraints.apart, hosts)):
        for player in group:
            labels[ranks[player]].add(label)
    return labels
