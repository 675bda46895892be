"""The round robin at tables of three or four: rounds of the whole group until everyone has met."""

from itertools import combinations
from math import ceil, comb
from random import Random

from tournaments.formats.mixer.field import Field, Round
from tournaments.formats.mixer.moves import levelling, mending, spreading
from tournaments.formats.mixer.plan import MILDLY_UNEVEN, Plan
from tournaments.formats.mixer.search import level, tabu
from tournaments.formats.mixer.starts import fit, stale, templates
from tournaments.formats.seating import table_sizes

EFFORT = 300_000  # for each round saved
LEVELLING_EFFORT = 60_000
MOST_ROUNDS_ADDED = 2  # At most this many rounds are added to separate a pair who always sit together.


def counting_bound(players: int, table_size: int) -> int:
    """Return a lower bound on the rounds: the number of pairs, divided by the pairs that one round seats."""
    seated = sum(comb(size, 2) for size in table_sizes(players, table_size))
    return ceil(comb(players, 2) / seated) if seated else 0


def cover(field: Field, seed: int, random: Random) -> list[Round]:
    """Find as few rounds as possible in which everyone meets, then even out the short tables."""
    drafts = [
        [fit(tables, field, random) for tables in template.cast(field, seed) if not stale(tables, field)]
        for template in templates(field, limit=len(field))
    ]
    plan = min((_complete_draft(draft, field, random) for draft in [*drafts, []]), key=lambda p: len(p.rounds))
    while len(plan.rounds) > _min_rounds_left(field) and (shorter := _without_one_round(plan, random)):
        plan = shorter
    return _separate_constant_pairs(_even_out_short_tables(plan, random), random).rounds


def _min_rounds_left(field: Field) -> int:
    strangers = [len(field) - 1 - len(opponents) for opponents in field.met]
    places = sum(size * (size - 1) for size in field.sizes)
    return max(ceil(sum(strangers) / places), ceil(max(strangers) / (field.sizes[0] - 1)))


def _complete_draft(draft: list[Round], field: Field, random: Random) -> Plan:
    plan = Plan(field, draft, MILDLY_UNEVEN)
    while any(plan.strangers):
        plan.append(_greedy_round(plan, random))
    return plan


def _greedy_round(plan: Plan, random: Random) -> Round:
    """Build a round by giving each seat to whoever is new to most of the table, then to whoever has most to meet."""
    unseated = random.sample(range(len(plan.field)), len(plan.field))
    unseated.sort(key=plan.strangers.__getitem__, reverse=True)
    tables: Round = [[] for _ in plan.field.sizes]
    for table, size in zip(tables, plan.field.sizes, strict=True):
        known = dict.fromkeys(unseated, 0)
        while len(table) < size:
            table.append(min(unseated, key=known.__getitem__))
            unseated.remove(table[-1])
            met = plan.met[table[-1]]
            known = {player: known[player] + bool(met[player]) for player in unseated}
    return tables


def _without_one_round(plan: Plan, random: Random) -> Plan | None:
    """Drop the round that is missed least. Return None if the other rounds cannot be made to seat its pairs."""
    spare = min(plan.rounds, key=lambda tables: _sole_meetings(tables, plan))
    shorter = Plan(plan.field, (tables for tables in plan.rounds if tables is not spare), MILDLY_UNEVEN)
    tabu(shorter, mending, EFFORT, random)
    return None if any(shorter.strangers) else shorter


def _even_out_short_tables(plan: Plan, random: Random) -> Plan:
    """Make the short tables as even as they can be while everyone still meets."""
    level(plan, random)
    tabu(plan, levelling, LEVELLING_EFFORT, random)
    if max(plan.shorts) - min(plan.shorts) <= 1:
        return plan
    even = Plan(plan.field, plan.rounds)
    level(even, random)
    tabu(even, mending, EFFORT, random)
    return plan if any(even.strangers) else even


def _separate_constant_pairs(plan: Plan, random: Random) -> Plan:
    """Separate any two players who sit together in every round, adding rounds if necessary.

    A small group's shortest schedule can have such a pair, and parting them is worth a round.
    """
    if not _has_inseparable_pair(plan) or len(plan.field.sizes) == 1:
        return plan
    longer = Plan(plan.field, plan.rounds, MILDLY_UNEVEN)
    for _ in range(MOST_ROUNDS_ADDED + 1):
        tabu(longer, spreading, EFFORT, random)
        if not any(longer.strangers) and not _has_inseparable_pair(longer):
            return longer
        longer.append(_greedy_round(longer, random))
    return plan


def _has_inseparable_pair(plan: Plan) -> bool:
    rounds = plan.field.played + len(plan.rounds)
    return any(rounds in met.values() for met in plan.met)


def _sole_meetings(tables: Round, plan: Plan) -> int:
    return sum(plan.met[one][other] == 1 for table in tables for one, other in combinations(table, 2))
