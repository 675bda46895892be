"""The search for the rounds with the fewest repeats."""

from collections.abc import Iterator
from random import Random

from tournaments.formats.mixer.field import Field, Round
from tournaments.formats.mixer.plan import Plan, Swap
from tournaments.formats.mixer.search import descend, flawed_seats, level, swaps_of, tabu
from tournaments.formats.mixer.starts import deal, designed, freshest

EFFORT = 200_000
EFFORT_A_SEAT = 4
SEATS_A_STEP = 8


def mix(field: Field, rounds: int, played: int, seed: int, random: Random) -> Plan:
    plans = []
    for draft in _drafts(field, rounds, played, seed, random):
        plans.append(improve(Plan(field, draft), random))
        if _cannot_improve(plans[-1]):
            break
    return min(plans, key=lambda plan: plan.cost)


def improve(plan: Plan, random: Random) -> Plan:
    level(plan, random)
    descend(plan, EFFORT + EFFORT_A_SEAT * len(plan.field) * len(plan.rounds), random)
    tabu(plan, lambda: _mending_swaps(plan, random), EFFORT, random)
    level(plan, random)
    return plan


def _drafts(field: Field, rounds: int, played: int, seed: int, random: Random) -> Iterator[list[Round]]:
    seats = len(field.founders) + -len(field.founders) % field.table_size
    draft = freshest(designed(field, field.founders, seats, played + rounds, seed), field)[:rounds]
    yield draft + [deal(field, random) for _ in range(rounds - len(draft))]
    yield [deal(field, random) for _ in range(rounds)]


def _cannot_improve(plan: Plan) -> bool:
    return not plan.clashes and not (plan.repeats and plan.unmet)


def _mending_swaps(plan: Plan, random: Random) -> list[Swap]:
    if _cannot_improve(plan):
        return []
    seats = list(flawed_seats(plan))
    random.shuffle(seats)
    return [swap for seat in seats[:SEATS_A_STEP] for swap in swaps_of(plan, *seat, random)]
