"""Rounds that are drawn in advance, and drawn again when the field changes."""

from collections.abc import Callable, Sequence
from hashlib import sha256

from gameplay.rules.refusal import Refusal
from gameplay.rules.refusal import gettext_noop as _
from tournaments.formats.draw_input import DrawInput, Schedule
from tournaments.formats.seating import Seating


def follow_schedule(
    remaining_rounds: Callable[[DrawInput], Sequence[Seating]], draw_input: DrawInput
) -> tuple[Seating, Schedule]:
    """Return the next round and its schedule. The stored schedule is used while it holds, and otherwise redrawn."""
    schedule = draw_input.schedule
    if not _still_holds(draw_input):
        ahead = remaining_rounds(draw_input)
        if not ahead:
            raise Refusal("all_have_met", _("Everybody in this round has met. Only those who sit out have games left."))
        schedule = Schedule(inputs_hash(draw_input), (*draw_input.stage_history, *ahead))
    return schedule.rounds[draw_input.played], schedule


def inputs_hash(draw_input: DrawInput) -> str:
    apart = sorted(map(sorted, draw_input.constraints.apart))
    rules = draw_input.rules.table_size, draw_input.rules.rounds
    pins, categories = sorted(draw_input.constraints.pins.items()), map(sorted, draw_input.constraints.categories)
    return sha256(repr((rules, draw_input.field, apart, pins, *categories)).encode()).hexdigest()


def _still_holds(draw_input: DrawInput) -> bool:
    planned = draw_input.schedule.rounds
    as_planned = all(
        set(done.tables) == set(plan.tables) for done, plan in zip(draw_input.stage_history, planned, strict=False)
    )
    return draw_input.schedule.terms == inputs_hash(draw_input) and len(planned) > draw_input.played and as_planned
