"""The round robin at tables of three or four: rounds of the whole group until everyone has met."""

from math import ceil, comb
from random import Random

from tournaments.formats.mixer.field import Field, Round
from tournaments.formats.mixer.plan import Plan
from tournaments.formats.mixer.search import descend
from tournaments.formats.mixer.starts import designed, fit, rematches
from tournaments.formats.seating import table_sizes


def fewest_rounds(players: int, table_size: int) -> int:
    """The counting bound: all the pairs, over the pairs that one round seats."""
    seated = sum(comb(size, 2) for size in table_sizes(players, table_size))
    return ceil(comb(players, 2) / seated) if seated else 0


def cover(field: Field, seed: int, random: Random) -> list[Round]:
    seats = len(field.founders) + -len(field.founders) % field.table_size
    plan = Plan(
        field, (r for r in designed(field, field.founders, seats, seats, seed) if not rematches(r, field))
    )
    while plan.unmet:
        pair = next([a, b] for a in range(len(field)) for b in range(a) if not plan.met[a][b])
        plan.append(fit([pair], field, random))
        plan.uneven = 0
        descend(plan, 50_000, random)
    return plan.rounds
