"""The Swiss draw: one round from the standings.

In order of priority: the table sizes and the organiser's constraints; even short tables; even first
reveals; few repeats; equal points. At tables of two, the fewest rematches outrank even first reveals.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from random import Random

from gameplay.rules.refusal import Refusal
from gameplay.rules.refusal import gettext_noop as _
from tournaments.formats.constraints import among, check, numbered, unmet
from tournaments.formats.seating import UNCONSTRAINED, Constraints, Seating, Table, table_sizes
from tournaments.formats.swiss.costs import CLASH, Costs
from tournaments.formats.swiss.deal import deal
from tournaments.formats.swiss.packing import gather_pinned, pack
from tournaments.formats.swiss.pairs import pair_up
from tournaments.formats.swiss.ranking import Ranking, Tables, rank
from tournaments.formats.swiss.swaps import improve


def draw(
    points: Mapping[str, Fraction],
    history: Sequence[Seating],
    table_size: int,
    seed: int,
    constraints: Constraints = UNCONSTRAINED,
    later_rounds: int = 0,
) -> Seating:
    """Seat the players who are the keys of `points`. The same arguments always give the same draw."""
    if len(points) < 2:
        raise Refusal("too_few_players", _("A round needs at least two players."))
    sizes = table_sizes(len(points), table_size)
    constraints = among(constraints, points)
    check(constraints, sizes, byes=len(points) - sum(sizes))
    random = Random(f"{seed}/{len(history)}")
    ranking = rank(points, history, table_size, constraints, random)
    drawn = pair_up(ranking, later_rounds, random) if table_size == 2 else _draw_large_tables(ranking, sizes, random)
    if drawn is None:
        raise unmet(constraints)
    tables, byes = drawn
    tables.sort(key=lambda table: (-sum(points[ranking.ids[p]] for p in table) / len(table), min(table)))
    return Seating(
        numbered([_take_seats(table, ranking, random) for table in tables], constraints),
        tuple(ranking.ids[player] for player in byes),
    )


def _draw_large_tables(ranking: Ranking, sizes: Sequence[int], random: Random) -> tuple[Tables, list[int]] | None:
    """Draw tables of three or four, revealer first, with no byes. Return None if the constraints were not met."""
    costs = Costs(ranking, sizes)
    tables = improve(gather_pinned(deal(ranking, sizes), ranking), costs, random)
    if all(costs.of_table(table) < CLASH for table in tables):
        return tables, []
    packed = pack(ranking, sizes)
    return (improve(packed, costs, random), []) if packed else None


def _take_seats(table: Sequence[int], ranking: Ranking, random: Random) -> Table:
    revealer, *others = (ranking.ids[player] for player in table)
    random.shuffle(others)
    return (revealer, *others)
