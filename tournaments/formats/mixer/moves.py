"""Proposes the swaps that the searches evaluate."""

from collections.abc import Iterator
from itertools import chain, islice
from random import Random

from tournaments.formats.mixer.plan import Plan, Swap

RIVALS = 48  # One seat is tried against this many players.
SEATS_A_STEP = 6
PAIRS_A_STEP = 3


def mending(plan: Plan, random: Random) -> list[Swap]:
    """Propose swaps aimed at flaws or at pairs yet to meet, whichever are fewer. Empty if the plan cannot improve."""
    if plan.cannot_improve():
        return []
    players = range(len(plan.field))
    if not plan.clashes and sum(plan.strangers) < sum(plan.flaws):
        chosen = dict.fromkeys(random.choices(players, plan.strangers, k=PAIRS_A_STEP))
        return [swap for player in chosen for swap in _swaps_to_meet_stranger(plan, player, random)]
    chosen = dict.fromkeys(random.choices(players, plan.flaws, k=SEATS_A_STEP))
    return [swap for p in chosen for swap in escapes(plan, _flawed_round(plan, p, random), p, random)]


def levelling(plan: Plan, random: Random) -> list[Swap]:
    """Propose swaps that pass a short table on to someone who has had fewer. Empty once they are even."""
    fewest = min(plan.shorts)
    seats = [seat for seat in short_seats(plan) if plan.shorts[seat[1]] > fewest + 1]
    chosen = random.sample(seats, min(len(seats), SEATS_A_STEP))
    return [swap for seat in chosen for swap in escapes(plan, *seat, random)]


def spreading(plan: Plan, random: Random) -> list[Swap]:
    """Propose swaps of random seats, for a plan in which everybody meets but some pairs meet too often."""
    seats = [(random.randrange(len(plan.rounds)), random.randrange(len(plan.field))) for _ in range(SEATS_A_STEP)]
    return [swap for seat in seats for swap in escapes(plan, *seat, random)]


def escapes(plan: Plan, index: int, player: int, random: Random) -> Iterator[Swap]:
    """Propose swaps that move the player to another table in round `index`."""
    table = plan.table_of[index][player]
    return (
        (index, player, other)
        for other in islice(_players_from_random_start(plan, random), RIVALS)
        if other not in table
    )


def reliefs(plan: Plan, index: int, player: int, random: Random) -> list[Swap]:
    """Propose swaps that give this seat at a short table to someone who has had at least two fewer."""
    most, table_of = plan.shorts[player] - 2, plan.table_of[index]
    due = (
        p for p in _players_from_random_start(plan, random) if plan.shorts[p] <= most and len(table_of[p]) == plan.full
    )
    return [(index, player, other) for other in islice(due, RIVALS)]


def short_seats(plan: Plan) -> list[tuple[int, int]]:
    first = plan.field.sizes.count(plan.full)
    return [(index, p) for index, tables in enumerate(plan.rounds) for table in tables[first:] for p in table]


def _swaps_to_meet_stranger(plan: Plan, player: int, random: Random) -> list[Swap]:
    """Pick at random someone whom the player has not met, and return every swap that seats them together."""
    stranger = random.choice([p for p in range(len(plan.field)) if p != player and not plan.met[player][p]])
    return [
        (index, guest, mate)
        for index, table_of in enumerate(plan.table_of)
        for guest, host in ((player, stranger), (stranger, player))
        for mate in table_of[host]
        if mate != host
    ]


def _flawed_round(plan: Plan, player: int, random: Random) -> int:
    return random.choice([index for index in range(len(plan.rounds)) if plan.flawed(index, player)])


def _players_from_random_start(plan: Plan, random: Random) -> Iterator[int]:
    first = random.randrange(len(plan.field))
    return chain(range(first, len(plan.field)), range(first))
