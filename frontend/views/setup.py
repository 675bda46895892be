"""Creating, configuring and deleting a tournament; its referees, and its audit trail."""

from dataclasses import asdict
from functools import partial
from urllib.parse import urlsplit

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from frontend.forms.stages import PRESET_WORDS, NewForm, RoundsForm, StageForm
from frontend.forms.tournament import ArrangementsForm, GeneralForm, PaceForm, ScoringForm
from frontend.views.page import Visit, button, page
from gameplay.rules.refusal import Refusal
from gameplay.wording import explain
from tournaments.accounts.links import referee_url, shareable
from tournaments.actions import demo, referees, tournaments
from tournaments.formats.presets import presets, suggestion
from tournaments.formats.stages import Forecast, check_groups, forecast
from tournaments.models import Stage, Visibility
from tournaments.permissions import Role, require_account
from tournaments.queries import trail


@page(Role.ORGANISER)
def new(visit: Visit) -> HttpResponse:
    """A GET with the form's fields previews the presets for them."""
    require_account(visit.actor)
    season = visit.season if "season" in visit.address else None
    form = NewForm(
        visit.posted or {**NewForm.USUAL, "visibility": Visibility.UNLISTED, **visit.request.GET.dict()},
        in_league=season is not None,
    )
    occasion = form.occasion()
    offered = presets(occasion)
    suggested = suggestion(occasion, offered)
    chosen = form.data.get("preset") if form.data.get("preset") in offered else suggested
    pace = PaceForm(visit.posted, initial={"time_zone": season.league.time_zone} if season else None)
    if visit.posted and form.is_valid() and pace.is_valid():
        stages = [asdict(stage.rules) for stage in offered[str(chosen)].stages]
        settings = {"name": form.cleaned_data["name"], "max_tables": occasion.tables_in_room, **pace.cleaned_data}
        if season is None:
            settings["visibility"] = form.cleaned_data["visibility"] or Visibility.UNLISTED
        return redirect("desk", visit.once(lambda: tournaments.create(visit.actor, stages, season, **settings).pk))
    if not visit.posted:
        form.errors.pop("name", None)
    choices = [(name, *PRESET_WORDS[name], preset) for name, preset in offered.items()]
    return visit.render(
        "desk/new.html", form=form, pace=pace, presets=choices, suggested=suggested, chosen=chosen, occasion=occasion
    )


@button
def load_demo(visit: Visit) -> str:
    return reverse("desk", args=[demo.load(visit.actor).pk])


@page(Role.ORGANISER)
def settings(visit: Visit) -> HttpResponse:
    initial = vars(visit.tournament)
    shapes = {"general": GeneralForm, "arrangements": ArrangementsForm, "pace": PaceForm, "scoring": ScoringForm}
    forms = {name: shape(visit.posted, initial=initial) for name, shape in shapes.items()}

    def save() -> None:
        values = {name: value for form in forms.values() for name, value in form.cleaned_data.items()}
        tournaments.configure(visit.actor, visit.tournament, **values)

    if visit.saved(save, *forms.values()):
        return redirect(visit.url("desk"))
    return visit.render("desk/settings.html", **forms)


@page(Role.ORGANISER)
def stages(visit: Visit) -> HttpResponse:
    """All the stages are one form, so that no button discards the edits to another stage."""
    tournament, outlook = visit.tournament, visit.outlook
    forms = {
        stage: StageForm(
            visit.posted,
            stage,
            begun=stage in outlook.begun,
            rated=bool(tournament.league_id),
            prefix=f"stage{stage.number}",
        )
        for stage in outlook.stages[outlook.stage.number - 1 :]
    }
    removed = outlook.stages[-1:] if "remove" in visit.request.POST and len(forms) > 1 else []
    kept = {stage: form for stage, form in forms.items() if stage not in removed}
    if visit.saved(partial(_save_stages, visit, kept), *kept.values()):
        return redirect(visit.url("seeds" if "seeds" in visit.posted else "stages"))
    players = max(2, sum(entry.coming for entry in visit.roll.values()))
    rules = [stage.rules for stage in outlook.stages]
    outlines = zip(
        outlook.stages, forecast(rules, players, tournament.max_tables, tournament.round_minutes), strict=True
    )
    shown = [(stage, forms.get(stage), outline, _objection(outline)) for stage, outline in outlines]
    return visit.render("desk/stages.html", stages=shown, has_players=len(visit.roll) > 1)


def _objection(outline: Forecast) -> str:
    try:
        check_groups(outline.rules, outline.players)
    except Refusal as refusal:
        return explain(refusal)
    return ""


def _save_stages(visit: Visit, forms: dict[Stage, StageForm]) -> None:
    for stage, form in forms.items():
        try:
            tournaments.change_stage(visit.actor, stage, **form.rules())
        except Refusal as refusal:
            message = gettext_noop("Stage %(number)s: %(why)s")
            raise Refusal(refusal.code, message, number=stage.number, why=refusal.sentence) from None
    if "remove" in visit.posted:
        tournaments.remove_stage(visit.actor, visit.outlook.stages[-1])
    if "add" in visit.posted:
        _add_stage(visit)


def _add_stage(visit: Visit) -> None:
    size = visit.tournament.stages.latest("number").table_size
    tournaments.add_stage(visit.actor, visit.tournament, format="knockout", table_size=size, players=size)


add_stage = button(_add_stage)


@button
def remove_stage(visit: Visit) -> None:
    tournaments.remove_stage(visit.actor, visit.stage)


@button
def set_rounds(visit: Visit) -> None:
    tournaments.change_stage(visit.actor, visit.stage, **visit.clean(RoundsForm))


@page(Role.ORGANISER)
def delete(visit: Visit) -> HttpResponse:
    if visit.posted is None:
        return visit.render("desk/delete.html")
    tournament = visit.tournament
    destination = reverse("league", args=[tournament.league_id]) if tournament.league_id else reverse("home")
    message = _("Deleted “%s”.") % tournament.name
    return visit.delete(partial(tournaments.delete, visit.actor, tournament), message, destination)


@page(Role.ORGANISER)
def share(visit: Visit) -> HttpResponse:
    links = referees.links_of(visit.tournament).filter(revoked=False)
    public_url = shareable(visit.request, visit.url("pairings"))
    return visit.render(
        "desk/share.html",
        links=[(link, referee_url(visit.request, link)) for link in links],
        public_url=public_url,
        embeds=[
            (_("Standings"), shareable(visit.request, visit.url("embed-standings"))),
            *(
                (_("Bracket"), shareable(visit.request, visit.url("embed-stage", stage=stage.number)))
                for stage in visit.outlook.stages
                if stage.is_bracket
            ),
        ],
        unreachable=urlsplit(public_url).hostname in ("localhost", "127.0.0.1", "::1"),
    )


@button
def create_link(visit: Visit) -> None:
    referees.create_link(visit.actor, visit.tournament)


@page(Role.ORGANISER)
def history(visit: Visit) -> HttpResponse:
    entries = visit.tournament.audit.select_related("user", "referee")
    shown = Paginator(entries, 100).get_page(visit.request.GET.get("page"))
    lines = [(entry, trail.who(entry, visit.roll), trail.what(entry, visit.roll)) for entry in shown]
    return visit.render("desk/history.html", listed=shown, lines=lines)
