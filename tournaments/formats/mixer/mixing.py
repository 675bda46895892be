"""The search for the rounds with the fewest repeats."""

from itertools import count, dropwhile, islice
from random import Random

from tournaments.formats.mixer.field import Field
from tournaments.formats.mixer.moves import mending
from tournaments.formats.mixer.plan import Plan
from tournaments.formats.mixer.search import descend, level, tabu
from tournaments.formats.mixer.starts import Template, fit, stale, templates

EFFORT = 300_000
DESCENT_A_SEAT = 10
MOST_SEATS_FROM_SCRATCH = 1_000  # with more, a random deal does not catch up with a design


def mix(field: Field, rounds: int, seed: int, random: Random) -> Plan:
    """Improve the best draft from a design. If flaws remain in a small plan, also try a random start."""
    plan = improve(_best_draft(field, rounds, seed, random), random)
    if plan.cannot_improve() or len(field) * rounds > MOST_SEATS_FROM_SCRATCH:
        return plan
    # A design that fits badly can be a trap.
    dealt = improve(Plan(field, (fit([], field, random) for _ in range(rounds))), random)
    return min(plan, dealt, key=lambda plan: plan.cost)


def improve(plan: Plan, random: Random) -> Plan:
    descend(plan, DESCENT_A_SEAT * plan.seats, random)
    level(plan, random)
    tabu(plan, mending, EFFORT, random)
    level(plan, random)
    return plan


def _best_draft(field: Field, rounds: int, seed: int, random: Random) -> Plan:
    drafts = (_draft(each, field, rounds, seed, random) for each in templates(field, field.played + rounds))
    return min(drafts, key=lambda plan: sum(plan.flaws))


def _draft(template: Template, field: Field, rounds: int, seed: int, random: Random) -> Plan:
    """Draft a plan by continuing a design from where the history left it.

    When the design runs out, it starts again with the players reshuffled.
    """
    laps = (tables for lap in count() for tables in template.cast(field, seed, lap))
    ahead = dropwhile(lambda each: each[0] < field.played and stale(each[1], field), enumerate(laps))
    plan = Plan(field, (fit(tables, field, random) for _, tables in islice(ahead, rounds)))
    level(plan, random)
    return plan
