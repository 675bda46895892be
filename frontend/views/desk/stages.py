"""The Format page, where the organiser edits the stages."""

from functools import partial

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_noop

from frontend.forms.stages import RoundsForm, StageForm
from frontend.views.base import PageContext, button, page
from gameplay.messages import explain
from gameplay.rules.refusal import Refusal
from tournaments.accounts.permissions import Role
from tournaments.actions.setup import tournaments
from tournaments.formats.forecast import Forecast, forecast
from tournaments.formats.stages import check_players
from tournaments.models import Stage


@page(Role.ORGANISER)
def stages(context: PageContext) -> HttpResponse:
    """Edit the stages. They are all in one form, so that no button discards the edits to another stage."""
    tournament, progress = context.tournament, context.progress
    forms = {
        stage: StageForm(
            context.posted,
            stage,
            begun=stage in progress.begun,
            rated=bool(tournament.league_id),
            prefix=f"stage{stage.number}",
        )
        for stage in progress.stages[progress.stage.number - 1 :]
    }
    removed = progress.stages[-1:] if "remove" in context.request.POST and len(forms) > 1 else []
    kept = {stage: form for stage, form in forms.items() if stage not in removed}
    if context.saved(partial(_save_stages, context, kept), *kept.values()):
        return redirect(context.url("seeds" if "seeds" in context.posted else "stages"))
    players = max(2, sum(entry.coming for entry in context.entries_by_id.values()))
    rules = [stage.rules for stage in progress.stages]
    outlines = zip(
        progress.stages, forecast(rules, players, tournament.max_tables, tournament.round_minutes), strict=True
    )
    shown = [(stage, forms.get(stage), outline, _player_count_error(outline)) for stage, outline in outlines]
    return context.render("desk/stages.html", stages=shown, has_players=len(context.entries_by_id) > 1)


def _player_count_error(outline: Forecast) -> str:
    try:
        check_players(outline.rules, outline.players)
    except Refusal as refusal:
        return explain(refusal)
    return ""


def _save_stages(context: PageContext, forms: dict[Stage, StageForm]) -> None:
    for stage, form in forms.items():
        try:
            tournaments.change_stage(context.actor, stage, **form.rules())
        except Refusal as refusal:
            message = gettext_noop("Stage %(number)s: %(why)s")
            raise Refusal(refusal.code, message, number=stage.number, why=refusal.sentence) from None
    if "remove" in context.posted:
        tournaments.remove_stage(context.actor, context.progress.stages[-1])
    if "add" in context.posted:
        _add_stage(context)


def _add_stage(context: PageContext) -> None:
    size = context.tournament.stages.latest("number").table_size
    tournaments.add_stage(context.actor, context.tournament, format="knockout", table_size=size, players=size)


add_stage = button(_add_stage)


@button
def remove_stage(context: PageContext) -> None:
    tournaments.remove_stage(context.actor, context.stage)


@button
def set_rounds(context: PageContext) -> None:
    tournaments.change_stage(context.actor, context.stage, **context.clean(RoundsForm))
