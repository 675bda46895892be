"""First drafts for the searches: a design fitted to the field, or a random deal."""

from collections.abc import Iterable, Sequence
from itertools import combinations, islice
from random import Random

from tournaments.formats.mixer.designs import design
from tournaments.formats.mixer.field import Field, Round


def deal(field: Field, random: Random) -> Round:
    return fit([], field, random)


def designed(field: Field, names: Sequence[str], seats: int, limit: int, seed: int) -> list[Round]:
    """A design for `seats` players, given to `names` by the seed alone, so that a redraw finds it again."""
    numbers = {player: number for number, player in enumerate(field.ids)}
    random = Random(f"{seed}/design")
    holders = [numbers.get(name) for name in random.sample(names, len(names))]
    holders += [None] * (seats - len(names))
    latecomers = iter(sorted(set(range(len(field))).difference(holders[:seats])))
    holders = [next(latecomers, None) if holder is None else holder for holder in holders[:seats]]
    rounds = design(seats, field.table_size, limit)
    seatings = (([p for s in table if (p := holders[s]) is not None] for table in each) for each in rounds)
    return [fit(tables, field, random) for tables in seatings]


def freshest(rounds: Sequence[Round], field: Field) -> list[Round]:
    """The rounds with the fewest earlier meetings first, which puts those already played last."""
    if not any(field.met):
        return list(rounds)
    return sorted(rounds, key=lambda tables: rematches(tables, field))


def rematches(tables: Round, field: Field) -> int:
    return sum(field.met[one].get(other, 0) for table in tables for one, other in combinations(table, 2))


def fit(tables: Iterable[list[int]], field: Field, random: Random) -> Round:
    """Everyone seated at the right table sizes, moving as few as possible."""
    fullest = sorted(tables, key=len, reverse=True) + [[]] * len(field.sizes)
    kept = [table[:size] for table, size in zip(fullest, field.sizes, strict=False)]
    standing = sorted(set(range(len(field))).difference(*kept))
    random.shuffle(standing)
    queue = iter(standing)
    return [
        [*table, *islice(queue, size - len(table))] for table, size in zip(kept, field.sizes, strict=True)
    ]
