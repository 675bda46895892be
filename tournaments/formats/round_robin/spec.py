"""The round robin format: a group plays until all its players have met."""

from collections.abc import Sequence
from functools import partial

from gameplay.rules.refusal import Refusal, Sentence
from gameplay.rules.refusal import gettext_noop as _
from tournaments.formats import round_robin
from tournaments.formats.draw_input import DrawInput
from tournaments.formats.rules import Rules
from tournaments.formats.schedules import follow_schedule
from tournaments.formats.seating import Seating, table_sizes
from tournaments.formats.snake import snake
from tournaments.formats.spec import FormatSpec

MAX_GROUP = 128


def _remaining_rounds(draw_input: DrawInput) -> Sequence[Seating]:
    rules = draw_input.rules
    groups = [[entry for entry in group if entry in draw_input.points] for group in rules.grouped(draw_input.seeds)]
    return round_robin.schedule(groups, rules.table_size, draw_input.seed, draw_input.stage_history)


def _check_players(rules: Rules, players: int) -> None:
    if players < 2 * rules.groups:
        message = _("%(groups)s groups need at least %(least)s players.")
        raise Refusal("too_many_groups", message, groups=rules.groups, least=2 * rules.groups)
    if players > MAX_GROUP * rules.groups:
        raise Refusal("group_too_large", _("A group takes at most %(most)s players. Use more groups."), most=MAX_GROUP)


def _tables_by_round(rules: Rules, players: int) -> tuple[int, ...]:
    sizes = [len(group) for group in snake(range(players), rules.groups) if len(group) > 1] or [players]
    tables = sum(len(table_sizes(size, rules.table_size)) for size in sizes)
    return (tables,) * round_robin.rounds_estimate(max(sizes), rules.table_size)


def _describe(rules: Rules) -> list[Sentence]:
    in_one_group = _("Everybody meets everybody, at tables of %(size)s.")
    in_groups = _(
        "In each of %(groups)s groups, everybody meets everybody at tables of %(size)s. "
        "The groups' winners are ranked first, then their seconds, and so on."
    )
    return [
        Sentence(in_one_group if rules.groups == 1 else in_groups, {"groups": rules.groups, "size": rules.table_size}),
        Sentence(_("A free round scores nothing. Games against somebody who leaves count like any other.")),
        Sentence(_("Whoever has met everybody in fewer tables than others is ranked as if they had played as many.")),
    ]


ROUND_ROBIN = FormatSpec(
    name="round_robin",
    label=_("Round robin"),
    options={"groups"},
    first_seeding="manual",
    page="cross_table",
    describe=_describe,
    tables_by_round=_tables_by_round,
    draw=partial(follow_schedule, _remaining_rounds),
    check_players=_check_players,
    until_all_have_met=True,
)
