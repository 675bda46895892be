"""The last resort for constraints that swaps did not meet."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from random import Random

from tournaments.formats import swiss
from tournaments.formats.mixer.field import Field, Round
from tournaments.formats.seating import Constraints


def without_clashes(rounds: Sequence[Round], field: Field, constraints: Constraints, random: Random) -> list[Round]:
    """Each round with a clash gives way to a variation on one that has none."""
    sound = [tables for tables in rounds if _sound(tables, field)] or [_drawn(field, constraints, random)]
    return [each if _sound(each, field) else _varied(random.choice(sound), field, random) for each in rounds]


def _sound(tables: Round, field: Field) -> bool:
    return not any(field.clash(*pair) for table in tables for pair in combinations(table, 2))


def _drawn(field: Field, constraints: Constraints, random: Random) -> Round:
    """The Swiss draw falls back on exact searches, and says why when they fail."""
    points = dict.fromkeys(field.ids, Fraction(0))
    seating = swiss.draw(points, (), field.table_size, random.getrandbits(32), constraints)
    tables = [*sorted(seating.tables, key=len, reverse=True), seating.byes]
    return [[field.numbers[player] for player in table] for table in tables if table]


def _varied(tables: Round, field: Field, random: Random) -> Round:
    """Players under the same constraints change places by lot."""
    kinds = [(frozenset(labels), pin) for labels, pin in zip(field.apart, field.pins, strict=True)]
    alike: dict[object, list[int]] = {}
    for player in random.sample(range(len(field)), len(field)):
        alike.setdefault(kinds[player], []).append(player)
    return [[alike[kinds[player]].pop() for player in table] for table in tables]
