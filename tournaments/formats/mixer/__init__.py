"""The mixer: every round drawn in advance.

In order of priority: the table sizes and the organiser's constraints; even short tables or byes; few
repeats. First reveals are shared out afterwards, at no cost to the rest.
"""

from collections.abc import Sequence
from itertools import combinations
from random import Random

from gameplay.rules.refusal import Refusal
from gameplay.rules.refusal import gettext_noop as _
from tournaments.formats.constraints import among, check
from tournaments.formats.mixer.clashes import without_clashes
from tournaments.formats.mixer.field import Field, Round, gather
from tournaments.formats.mixer.mixing import improve, mix
from tournaments.formats.mixer.plan import Plan
from tournaments.formats.mixer.seatings import take_seats
from tournaments.formats.seating import UNCONSTRAINED, Constraints, Seating, table_sizes


def schedule(
    players: Sequence[str],
    rounds: int,
    table_size: int,
    seed: int,
    history: Sequence[Seating] = (),
    constraints: Constraints = UNCONSTRAINED,
) -> list[Seating]:
    """Draw the next `rounds` rounds. A redraw does best with the first draw's seed, whose design it can continue."""
    if len(players) < 2:
        raise Refusal("too_few_players", _("A round needs at least two players."))
    if rounds < 1:
        return []
    sizes = table_sizes(len(players), table_size)
    constraints = among(constraints, players)
    check(Constraints(constraints.apart), sizes, byes=len(players) - sum(sizes))
    field = gather(players, table_size, history, constraints)
    random = Random(f"{seed}/{len(history)}")
    plan = mix(field, rounds, seed, random)
    if plan.clashes:
        plan = improve(Plan(field, without_clashes(plan.rounds, field, constraints, random)), random)
    return take_seats(_byes_in_turn(plan.rounds, field), field, random)


def repeats(rounds: Sequence[Seating]) -> int:
    """Count the meetings beyond each pair's first."""
    pairs = [pair for seating in rounds for table in seating.tables for pair in combinations(sorted(table), 2)]
    return len(pairs) - len(set(pairs))


def _byes_in_turn(rounds: list[Round], field: Field) -> list[Round]:
    """Order the rounds so that every first bye comes before any second one."""
    if field.sizes[-1] > 1:
        return rounds
    byes, turns = list(field.shorts), []
    for *_tables, (player,) in rounds:
        turns.append(byes[player])
        byes[player] += 1
    return [tables for _turn, tables in sorted(zip(turns, rounds, strict=True), key=lambda pair: pair[0])]
