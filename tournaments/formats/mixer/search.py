"""Improving a plan by swapping two players of one round. Effort is counted in swaps weighed."""

from collections.abc import Callable, Iterator
from itertools import islice
from random import Random

from tournaments.formats.mixer.plan import Plan, Swap

RIVALS = 48  # players that one seat is weighed against
LONGEST_FREEZE = 4


def level(plan: Plan, random: Random) -> None:
    """Pass short tables on to players who have had at least two fewer, while that lowers the cost."""
    cost = plan.cost + 1
    while plan.cost < cost and max(plan.shorts) - min(plan.shorts) > 1:
        cost = plan.cost
        for index, tables in enumerate(plan.rounds):
            fewest = min(plan.shorts)
            for player in [player for table in tables if len(table) < plan.full for player in table]:
                if plan.shorts[player] > fewest + 1:
                    _take_best(plan, _reliefs(plan, index, player, random))


def descend(plan: Plan, effort: int, random: Random) -> None:
    """Give each flawed seat a better place, pass after pass. Linear in the seats, so it suits any field."""
    cost = plan.cost + 1
    while plan.cost < cost and (plan.repeats or plan.clashes):
        cost = plan.cost
        for index, player in flawed_seats(plan):
            effort -= _take_best(plan, swaps_of(plan, index, player, random))
            if effort < 0:
                return


def tabu(plan: Plan, propose: Callable[[], list[Swap]], effort: int, random: Random) -> None:
    """Make the best proposed swap, even for the worse, and freeze its seats briefly. End on the best plan."""
    best, step = plan.cost, 0
    since_best: list[Swap] = []
    thaw: dict[tuple[int, int], int] = {}
    while effort > 0 and (swaps := propose()):
        effort -= len(swaps)
        step += 1
        changes = [plan.change(*swap) for swap in swaps]
        for choice in sorted(range(len(swaps)), key=changes.__getitem__):
            index, one, other = swaps[choice]
            frozen = max(thaw.get((index, one), 0), thaw.get((index, other), 0)) >= step
            if not frozen or plan.cost + changes[choice] < best:
                plan.swap(index, one, other)
                since_best.append((index, one, other))
                thaw[index, one] = thaw[index, other] = step + random.randint(1, LONGEST_FREEZE)
                break
        if plan.cost <= best:
            best, since_best = plan.cost, []
    for swap in reversed(since_best):
        plan.swap(*swap)


def flawed_seats(plan: Plan) -> Iterator[tuple[int, int]]:
    players = range(len(plan.field))
    return ((index, p) for index in range(len(plan.rounds)) for p in players if plan.flawed(index, p))


def swaps_of(plan: Plan, index: int, player: int, random: Random) -> list[Swap]:
    table = plan.table_of[index][player]
    return [(index, player, other) for other in islice(_everyone(plan, random), RIVALS) if other not in table]


def _reliefs(plan: Plan, index: int, player: int, random: Random) -> list[Swap]:
    most, table_of = plan.shorts[player] - 2, plan.table_of[index]
    due = (p for p in _everyone(plan, random) if plan.shorts[p] <= most and len(table_of[p]) == plan.full)
    return [(index, player, other) for other in islice(due, RIVALS)]


def _everyone(plan: Plan, random: Random) -> Iterator[int]:
    players = len(plan.field)
    first = random.randrange(players)
    yield from range(first, players)
    yield from range(first)


def _take_best(plan: Plan, swaps: list[Swap]) -> int:
    """Make the best of the swaps if it lowers the cost. Returns the effort."""
    best = min(swaps, key=lambda swap: plan.change(*swap), default=None)
    if best and plan.change(*best) < 0:
        plan.swap(*best)
    return len(swaps)
