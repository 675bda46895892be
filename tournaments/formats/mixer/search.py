"""Improving a plan by swapping two players of one round. Effort is counted in swaps weighed."""

from collections.abc import Callable
from itertools import product
from random import Random

from tournaments.formats.mixer.moves import escapes, reliefs, short_seats
from tournaments.formats.mixer.plan import Plan, Swap

LONGEST_FREEZE = 4
EFFORT_A_STEP = 20  # for choosing and making a swap
EXHAUSTIVE = 40  # Effort is capped at this times the square of the seats, because a small plan gains nothing from more.


def level(plan: Plan, random: Random) -> None:
    """Pass short tables on to players who have had at least two fewer, while that lowers the cost."""
    cost = plan.cost + 1
    while plan.cost < cost:
        cost, fewest = plan.cost, min(plan.shorts)
        for index, player in short_seats(plan):
            if plan.shorts[player] > fewest + 1 and (swaps := reliefs(plan, index, player, random)):
                best = min(swaps, key=lambda swap: plan.change(*swap))
                if plan.change(*best) < 0:
                    plan.swap(*best)


def descend(plan: Plan, effort: int, random: Random) -> None:
    """Move each flawed seat to the first better place, pass after pass. Cheap enough for any field."""
    cost = plan.cost + 1
    while plan.cost < cost and any(plan.flaws):
        cost = plan.cost
        for index, player in product(range(len(plan.rounds)), range(len(plan.field))):
            if effort > 0 and plan.flaws[player] and plan.flawed(index, player):
                effort -= _try_better_seat(plan, index, player, random)


def tabu(plan: Plan, propose: Callable[[Plan, Random], list[Swap]], effort: int, random: Random) -> None:
    """Run a tabu search, and leave the plan in the best state found.

    Each step makes the best proposed swap, even for the worse, and freezes its seats for a few steps.
    """
    best, step = plan.cost, 0
    effort = min(effort, EXHAUSTIVE * plan.seats**2)
    since_best: list[Swap] = []
    frozen_until: dict[tuple[int, int], int] = {}
    while effort > 0 and (swaps := propose(plan, random)):
        effort -= len(swaps) + EFFORT_A_STEP
        step += 1
        changes = [plan.change(*swap) for swap in swaps]
        for choice in sorted(range(len(swaps)), key=changes.__getitem__):
            index, one, other = swaps[choice]
            frozen = max(frozen_until.get((index, one), 0), frozen_until.get((index, other), 0)) >= step
            if not frozen or plan.cost + changes[choice] < best:
                plan.swap(index, one, other)
                since_best.append((index, one, other))
                frozen_until[index, one] = frozen_until[index, other] = step + random.randint(1, LONGEST_FREEZE)
                break
        if plan.cost <= best:
            best, since_best = plan.cost, []
    for swap in reversed(since_best):
        plan.swap(*swap)


def _try_better_seat(plan: Plan, index: int, player: int, random: Random) -> int:
    """Make the first swap of this seat that lowers the cost, if any. Return the effort spent."""
    weighed = 0
    for swap in escapes(plan, index, player, random):
        weighed += 1
        if plan.change(*swap) < 0:
            plan.swap(*swap)
            return weighed + EFFORT_A_STEP
    return weighed
