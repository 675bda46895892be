"""Checking and completing a stage's rules, by what its format says."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from gameplay.rules.refusal import Refusal
from gameplay.rules.refusal import gettext_noop as _
from tournaments.formats.brackets import plans
from tournaments.formats.draw_input import DrawInput, Schedule
from tournaments.formats.registry import spec_of
from tournaments.formats.rules import Rules
from tournaments.formats.seating import Seating
from tournaments.formats.spec import OPTIONS

DEPENDENT_RULES = {"advance", "reset"}  # What they allow depends on the format and the table size.
DEFAULT_ROUNDS, DEFAULT_MINUTES, DEFAULT_PATIENCE = 4, 120, 120


def revised(rules: Rules, wanted: Mapping[str, Any]) -> Rules:
    """Apply the wanted changes to the rules.

    If the format or the table size changes, the DEPENDENT_RULES that are not mentioned go back to their defaults,
    because their old values might be refused.
    """
    new = replace(rules, **wanted)
    if (new.format, new.table_size) == (rules.format, rules.table_size):
        return new
    return replace(new, **{name: getattr(Rules, name) for name in DEPENDENT_RULES - wanted.keys()})


def with_defaults(rules: Rules, *, first: bool) -> Rules:
    """Check the rules, fill in their defaults, and reset the options that the format does not use."""
    spec = spec_of(rules.format)
    spec.check_rules(rules)
    if first and rules.seeding == "standings":
        raise Refusal("bad_stage", _("The first stage has no stage before it to be seeded from."))
    filled = replace(
        rules,
        rounds=rules.rounds or DEFAULT_ROUNDS,
        minutes=rules.minutes or DEFAULT_MINUTES,
        patience_seconds=DEFAULT_PATIENCE if rules.patience_seconds is None else rules.patience_seconds,
        advance=rules.advance or rules.table_size // 2,
        seeding=rules.seeding or (spec.first_seeding if first else "standings"),
    )
    return replace(filled, **{name: getattr(Rules, name) for name in OPTIONS - spec.options})


def changeable_once_begun(rules: Rules) -> list[str]:
    if spec_of(rules.format).has_queue:
        return ["table_size", "patience_seconds", "best_games", "online"]
    return ["rounds", "table_size", "online"] if rules.rounds else ["online"]


def check_players(rules: Rules, players: int) -> None:
    spec_of(rules.format).check_players(rules, players)


def check_categories_apart(formats: Iterable[str]) -> None:
    """Refuse stages of these formats if one of them would seat different categories together."""
    for number, name in enumerate(formats, start=1):
        if not spec_of(name).draws_categories_apart:
            message = _(
                "Only Swiss and mixer stages can draw each category apart, and stage %(number)s is neither. "
                "Change its format, or turn that setting off."
            )
            raise Refusal("categories_not_apart", message, number=number)


def bracket_plan(rules: Rules, players: int) -> plans.Plan:
    plan = spec_of(rules.format).plan
    assert plan, f"{rules.format} is not a bracket"
    return plan(rules, players)


def draw(draw_input: DrawInput) -> tuple[Seating, Schedule]:
    """Draw the next round of a stage that is not a bracket. Also return the schedule to keep for later rounds."""
    draw_round = spec_of(draw_input.rules.format).draw
    assert draw_round, f"{draw_input.rules.format} is a bracket"
    seating, schedule = draw_round(draw_input)
    return replace(seating, byes=(*seating.byes, *draw_input.awarded_byes)), schedule
