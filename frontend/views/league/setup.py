"""Setting up a league and its seasons."""

from dataclasses import asdict
from functools import partial

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from frontend.forms.league import ChoiceForm, FinalForm, LeagueForm, SeasonForm, TemplateForm
from frontend.forms.stages import StageForm
from frontend.forms.tournament import DetailsForm, merged_data, shared_settings_forms
from frontend.views.base import PageContext, page
from tournaments.accounts.links import invitation_url
from tournaments.accounts.permissions import Role, require_founder, require_may_start_events, require_user
from tournaments.actions.setup import referees
from tournaments.circuits.queries.members import circuits_of
from tournaments.formats.rules import Rules
from tournaments.formats.stages import with_defaults
from tournaments.leagues.actions import leagues, seasons
from tournaments.leagues.queries.seasons import finals_of, table_of
from tournaments.models import Recurrence, Season, Stage, Tournament


@page()
def new_league(context: PageContext) -> HttpResponse:
    require_may_start_events(context.actor)
    form = LeagueForm(context.posted)
    if form.is_valid():
        return redirect("new-season", context.once(lambda: leagues.create(context.actor, **form.cleaned_data).pk))
    return context.render("league/new.html", form=form)


@page(Role.ORGANISER)
def settings(context: PageContext) -> HttpResponse:
    league = context.league
    form, details = LeagueForm(context.posted, initial=vars(league)), DetailsForm(context.posted, vars(league))
    if context.saved(lambda: leagues.configure(context.actor, league, **merged_data(form, details)), form, details):
        return redirect("league", league.pk)
    founder = context.actor.user == league.organiser
    invitations = leagues.open_invitations().filter(league=league) if founder else ()
    return context.render(
        "league/settings.html",
        form=form,
        details_form=details,
        founder=founder,
        circuits=circuits_of(league),
        to_review={referee.device_id: referee for referee in referees.to_review(league)}.values(),
        invitations=[(invitation, invitation_url(context.request, invitation)) for invitation in invitations],
    )


@page(Role.ORGANISER)
def delete_league(context: PageContext) -> HttpResponse:
    require_founder(context.actor, context.league)
    if context.posted is None:
        return context.render("league/delete.html", doomed=context.league)
    message = _("Deleted “%s”.") % context.league.name
    return context.delete(partial(leagues.delete, context.actor, context.league), message, reverse("home"))


@page(Role.ORGANISER)
def edit_season(context: PageContext) -> HttpResponse:
    """Create or edit a season. Its rules and the template for its nights are on one page."""
    season = context.season if "season" in context.kwargs else Season()
    recurrence = Recurrence.objects.filter(season=season.pk).first() or Recurrence(sign_up_days=7, check_in=True)
    first, *later = recurrence.stages or [asdict(with_defaults(Rules(), first=True))]
    rules = SeasonForm(context.posted, season)
    template = TemplateForm(context.posted, initial=vars(recurrence))
    stage = StageForm(context.posted, Stage(number=1, **first))
    shared = shared_settings_forms(context.posted, vars(recurrence), context.league)

    def save() -> None:
        saved = season
        if "season" in context.kwargs:
            seasons.configure(context.actor, season, **rules.cleaned_data)
        else:
            saved = seasons.create(context.actor, context.league, **rules.cleaned_data)
        if any(form.has_changed() for form in (template, stage, *shared.values())):
            seasons.repeat(
                context.actor, saved, stages=[stage.rules(), *later], **merged_data(template, *shared.values())
            )

    if context.saved(save, rules, template, stage, *shared.values()):
        return redirect("league", context.league.pk)
    shown = season if "season" in context.kwargs else None
    return context.render(
        "league/edit-season.html", season=shown, rules=rules, nights=template, stage=stage, later=later, **shared
    )


@page(Role.ORGANISER)
def delete_season(context: PageContext) -> HttpResponse:
    if context.posted is None:
        return context.render("league/delete.html", doomed=context.season, season=context.season)
    message, destination = _("Deleted “%s”.") % context.season.name, reverse("league", args=[context.league.pk])
    return context.delete(partial(seasons.delete, context.actor, context.season), message, destination)


@page(Role.ORGANISER)
def final(context: PageContext) -> HttpResponse:
    earlier = finals_of(context.season).last()
    form = FinalForm(context.posted, second=earlier is not None)

    def create() -> None:
        given = dict(form.cleaned_data)
        given.pop("second", None)
        seasons.create_final(context.actor, context.season, stage={"table_size": given.pop("table_size")}, **given)

    if context.saved(create, form):
        return redirect("desk", context.season.nights.latest("created_at").pk)
    lines = table_of(context.season).lines[:32]
    return context.render("league/final.html", season=context.season, form=form, earlier=earlier, lines=lines)


@page(Role.ORGANISER)
def adopt(context: PageContext) -> HttpResponse:
    own = require_user(context.actor).tournaments.filter(league=None)
    offered = (own | context.league.tournaments.filter(season=None)).order_by("-created_at")[:200]
    form = ChoiceForm(
        context.posted, _("Tournament"), [(each.pk, f"{each.name}, {each.date:%Y-%m-%d}") for each in offered]
    )

    def save() -> None:
        seasons.adopt(context.actor, context.season, Tournament.objects.get(pk=form.cleaned_data["chosen"]))

    if context.saved(save, form):
        return redirect("season", context.season.pk)
    return context.render("league/adopt.html", season=context.season, form=form, offered=offered)
