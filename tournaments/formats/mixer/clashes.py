"""Replaces rounds that still break a constraint, as a last resort when swaps have failed."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from random import Random

from tournaments.formats import swiss
from tournaments.formats.mixer.field import Field, Round
from tournaments.formats.seating import Constraints


def without_clashes(rounds: Sequence[Round], field: Field, constraints: Constraints, random: Random) -> list[Round]:
    """Replace each round that breaks a constraint with a variation on a round that breaks none."""
    valid = [tables for tables in rounds if _has_no_clash(tables, field)]
    if not valid:
        valid = [_swiss_round(field, constraints, random)]
    return [
        each if _has_no_clash(each, field) else _shuffled_copy(random.choice(valid), field, random) for each in rounds
    ]


def _has_no_clash(tables: Round, field: Field) -> bool:
    return not any(field.clash(*pair) for table in tables for pair in combinations(table, 2))


def _swiss_round(field: Field, constraints: Constraints, random: Random) -> Round:
    """Draw one valid round with the Swiss draw, which falls back on exact searches and says why when they fail."""
    points = dict.fromkeys(field.ids, Fraction(0))
    seating = swiss.draw(points, (), field.table_size, random.getrandbits(32), constraints)
    tables = [*sorted(seating.tables, key=len, reverse=True), seating.byes]
    return [[field.numbers[player] for player in table] for table in tables if table]


def _shuffled_copy(tables: Round, field: Field, random: Random) -> Round:
    """Return a copy of the round in which players under the same constraints change places at random."""
    kinds = [(frozenset(labels), pin) for labels, pin in zip(field.apart, field.pins, strict=True)]
    alike: dict[object, list[int]] = {}
    for player in random.sample(range(len(field)), len(field)):
        alike.setdefault(kinds[player], []).append(player)
    return [[alike[kinds[player]].pop() for player in table] for table in tables]
