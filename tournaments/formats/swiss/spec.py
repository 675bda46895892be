"""The Swiss format: each round is drawn from the points so far."""

from fractions import Fraction

from gameplay.rules.refusal import Sentence
from gameplay.rules.refusal import gettext_noop as _
from tournaments.formats import swiss
from tournaments.formats.category_draws import by_category
from tournaments.formats.draw_input import DrawInput, Schedule
from tournaments.formats.rules import Rules
from tournaments.formats.seating import Seating, table_sizes
from tournaments.formats.snake import snake
from tournaments.formats.spec import FormatSpec, describe_rounds, tables_in_fixed_rounds


def _draw(draw_input: DrawInput) -> tuple[Seating, Schedule]:
    (seating,) = by_category(_next_round, draw_input)
    return seating, Schedule()


def _next_round(draw_input: DrawInput) -> list[Seating]:
    rules = draw_input.rules
    points = draw_input.points if draw_input.played or rules.seeding == "random" else _points_from_seeds(draw_input)
    later_rounds = max((rules.rounds or 0) - draw_input.played - 1, 0)
    seating = swiss.draw(
        points, draw_input.history, rules.table_size, draw_input.seed, draw_input.constraints, later_rounds
    )
    return [seating]


def _points_from_seeds(draw_input: DrawInput) -> dict[str, Fraction]:
    """Invent points that are equal within each table of a snake seeding, so that the best seeds start apart."""
    sizes = table_sizes(len(draw_input.field), draw_input.rules.table_size)
    tables = [*snake(draw_input.field[: sum(sizes)], len(sizes)), draw_input.field[sum(sizes) :]]
    ordered = sorted(tables, key=len, reverse=True)
    return {entry: Fraction(-number) for number, table in enumerate(ordered) for entry in table}


def _describe(rules: Rules) -> list[Sentence]:
    return [
        describe_rounds(rules),
        Sentence(_("You meet players on similar points, and as far as possible nobody twice.")),
        Sentence(_("First reveals and smaller tables are shared out evenly.")),
    ]


SWISS = FormatSpec(
    name="swiss",
    label=_("Swiss"),
    options={"rounds"},
    first_seeding="random",
    page="standings",
    describe=_describe,
    tables_by_round=tables_in_fixed_rounds,
    draw=_draw,
    draws_categories_apart=True,
    draws_by_points=True,
)
