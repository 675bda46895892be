"""Drawing each category by itself, and putting their tables together as one round."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from gameplay.rules.refusal import Refusal
from gameplay.rules.refusal import gettext_noop as _
from tournaments.formats.categories import pools
from tournaments.formats.constraints import among
from tournaments.formats.draw_input import DrawInput
from tournaments.formats.seating import Seating


def by_category(draw_rounds: Callable[[DrawInput], Sequence[Seating]], draw_input: DrawInput) -> Sequence[Seating]:
    """Draw rounds with `draw_rounds`, once for each category. Their tables follow each other in the room."""
    found = pools(draw_input.field, draw_input.constraints.categories)
    if len(found) < 2:
        return draw_rounds(draw_input)
    _check_pins(found, draw_input)
    drawn = [_draw_pool(draw_rounds, draw_input, set(pool)) for pool in found]
    return [_together(seatings) for seatings in zip(*drawn, strict=True)]


def _check_pins(found: list[list[str]], draw_input: DrawInput) -> None:
    first_at: dict[int, tuple[str, list[str]]] = {}
    for pool in found:
        for player, table in among(draw_input.constraints, pool).pins.items():
            other, others_pool = first_at.setdefault(table, (player, pool))
            if others_pool is not pool:
                message = _("%(players)s are in different categories, but both are pinned to table %(table)s.")
                raise Refusal("pinned_but_apart", message, players=(other, player), table=table)


def _draw_pool(
    draw_rounds: Callable[[DrawInput], Sequence[Seating]], draw_input: DrawInput, pool: set[str]
) -> Sequence[Seating]:
    """Draw one pool. Its pins only say who sits together, since `rooms.spots` gives a pinned table its place."""
    constraints = among(draw_input.constraints, pool)
    numbers = sorted(set(constraints.pins.values()))
    pins = {player: numbers.index(table) + 1 for player, table in constraints.pins.items()}
    points = {player: points for player, points in draw_input.points.items() if player in pool}
    history = [_among(seating, pool) for seating in draw_input.history]
    own = replace(draw_input, points=points, history=history, constraints=replace(constraints, pins=pins))
    try:
        return draw_rounds(own)
    except Refusal as refusal:
        if "table" not in refusal.sentence.values:
            raise
        message = _("The tables of their category cannot seat %(players)s as they are pinned. Remove a pin.")
        raise Refusal(refusal.code, message, players=tuple(sorted(pins))) from None


def _among(seating: Seating, pool: set[str]) -> Seating:
    return Seating(
        tuple(table for table in seating.tables if not pool.isdisjoint(table)),
        tuple(player for player in seating.byes if player in pool),
    )


def _together(seatings: Sequence[Seating]) -> Seating:
    return Seating(
        tuple(table for seating in seatings for table in seating.tables),
        tuple(player for seating in seatings for player in seating.byes),
    )
