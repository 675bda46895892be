"""The mixer format: all rounds are drawn in advance, for the fewest repeats."""

from collections.abc import Sequence
from functools import partial

from gameplay.rules.refusal import Sentence
from gameplay.rules.refusal import gettext_noop as _
from tournaments.formats import mixer
from tournaments.formats.category_draws import by_category
from tournaments.formats.draw_input import DrawInput
from tournaments.formats.rules import Rules
from tournaments.formats.schedules import follow_schedule
from tournaments.formats.seating import Seating
from tournaments.formats.spec import FormatSpec, describe_rounds, tables_in_fixed_rounds


def _remaining_rounds(draw_input: DrawInput) -> Sequence[Seating]:
    rules = draw_input.rules
    left = (rules.rounds or 0) - draw_input.played
    return mixer.schedule(
        draw_input.field, left, rules.table_size, draw_input.seed, draw_input.history, draw_input.constraints
    )


def _describe(rules: Rules) -> list[Sentence]:
    return [
        describe_rounds(rules),
        Sentence(_("The rounds are drawn in advance, so that you meet as many different players as possible.")),
        Sentence(_("First reveals and smaller tables are shared out evenly.")),
    ]


MIXER = FormatSpec(
    name="mixer",
    label=_("Mixer"),
    options={"rounds"},
    first_seeding="random",
    page="schedule",
    describe=_describe,
    tables_by_round=tables_in_fixed_rounds,
    draw=partial(follow_schedule, partial(by_category, _remaining_rounds)),
    draws_categories_apart=True,
)
