"""The search for the rounds with the fewest repeats."""

from itertools import count, islice
from random import Random

from tournaments.formats.mixer.field import Field
from tournaments.formats.mixer.moves import mending
from tournaments.formats.mixer.plan import Plan
from tournaments.formats.mixer.search import descend, level, tabu
from tournaments.formats.mixer.starts import Template, fit, templates

EFFORT = 250_000
DESCENT_A_SEAT = 10
MOST_SEATS_FROM_SCRATCH = 1_000  # with more, a random deal does not catch up with a design


def mix(field: Field, rounds: int, seed: int, random: Random) -> Plan:
    plan = improve(_best_draft(field, rounds, seed, random), random)
    if plan.cannot_improve() or len(field) * rounds > MOST_SEATS_FROM_SCRATCH:
        return plan
    # A design that fits badly can be a trap.
    dealt = improve(Plan(field, (fit([], field, random) for _ in range(rounds))), random)
    return min(plan, dealt, key=lambda plan: plan.cost)


def improve(plan: Plan, random: Random) -> Plan:
    descend(plan, DESCENT_A_SEAT * len(plan.field) * len(plan.rounds), random)
    level(plan, random)
    tabu(plan, mending, EFFORT, random)
    level(plan, random)
    return plan


def _best_draft(field: Field, rounds: int, seed: int, random: Random) -> Plan:
    drafts = (_draft(each, field, rounds, seed, random) for each in templates(field, field.played + rounds))
    return min(drafts, key=lambda plan: sum(plan.flaws))


def _draft(template: Template, field: Field, rounds: int, seed: int, random: Random) -> Plan:
    """The design from where the history left it. When it runs out, it starts again under a new lot."""
    laps = (tables for lap in count() for tables in template.cast(field, seed, lap))
    plan = Plan(
        field, (fit(each, field, random) for each in islice(laps, field.played, field.played + rounds))
    )
    level(plan, random)
    return plan
