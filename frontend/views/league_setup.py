"""Setting up a league and its seasons."""

from dataclasses import asdict
from functools import partial

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from frontend.forms.league import ChoiceForm, FinalForm, LeagueForm, SeasonForm, TemplateForm
from frontend.forms.stages import StageForm
from frontend.views.page import Visit, page
from tournaments.accounts.links import invitation_url
from tournaments.actions import leagues, referees, seasons
from tournaments.formats.stages import Rules, settled
from tournaments.models import Recurrence, Season, Stage, Tournament
from tournaments.permissions import Role, require_account, require_founder, require_user
from tournaments.queries.seasons import finals_of, table_of


@page()
def new_league(visit: Visit) -> HttpResponse:
    require_account(visit.actor)
    form = LeagueForm(visit.posted)
    if form.is_valid():
        return redirect("new-season", visit.once(lambda: leagues.create(visit.actor, **form.cleaned_data).pk))
    return visit.render("league/new.html", form=form)


@page(Role.ORGANISER)
def settings(visit: Visit) -> HttpResponse:
    league = visit.league
    form = LeagueForm(visit.posted, initial=vars(league))
    if visit.saved(lambda: leagues.configure(visit.actor, league, **form.cleaned_data), form):
        return redirect("league", league.pk)
    founder = visit.actor.user == league.organiser
    invitations = leagues.open_invitations().filter(league=league) if founder else ()
    return visit.render(
        "league/settings.html",
        form=form,
        founder=founder,
        to_review=referees.to_review(league),
        invitations=[(invitation, invitation_url(visit.request, invitation)) for invitation in invitations],
    )


@page(Role.ORGANISER)
def delete_league(visit: Visit) -> HttpResponse:
    require_founder(visit.actor, visit.league)
    if visit.posted is None:
        return visit.render("league/delete.html", doomed=visit.league)
    message = _("Deleted “%s”.") % visit.league.name
    return visit.delete(partial(leagues.delete, visit.actor, visit.league), message, reverse("home"))


@page(Role.ORGANISER)
def edit_season(visit: Visit) -> HttpResponse:
    """Its rules and its template in one form, for a new season too."""
    season = visit.season if "season" in visit.address else Season()
    recurrence = Recurrence.objects.filter(season=season.pk).first() or Recurrence(sign_up_days=7, check_in=True)
    first, *later = recurrence.stages or [asdict(settled(Rules(), first=True))]
    rules = SeasonForm(visit.posted, season)
    template = TemplateForm(visit.posted, initial=vars(recurrence))
    stage = StageForm(visit.posted, Stage(number=1, **first))

    def save() -> None:
        saved = season
        if "season" in visit.address:
            seasons.configure(visit.actor, season, **rules.cleaned_data)
        else:
            saved = seasons.create(visit.actor, visit.league, **rules.cleaned_data)
        if template.cleaned_data["first_night"] or recurrence.first_night:
            seasons.repeat(visit.actor, saved, stages=[stage.rules(), *later], **template.cleaned_data)

    if visit.saved(save, rules, template, stage):
        return redirect("league", visit.league.pk)
    shown = season if "season" in visit.address else None
    return visit.render("league/edit-season.html", season=shown, rules=rules, nights=template, stage=stage)


@page(Role.ORGANISER)
def delete_season(visit: Visit) -> HttpResponse:
    if visit.posted is None:
        return visit.render("league/delete.html", doomed=visit.season, season=visit.season)
    message, destination = _("Deleted “%s”.") % visit.season.name, reverse("league", args=[visit.league.pk])
    return visit.delete(partial(seasons.delete, visit.actor, visit.season), message, destination)


@page(Role.ORGANISER)
def final(visit: Visit) -> HttpResponse:
    earlier = finals_of(visit.season).last()
    form = FinalForm(visit.posted, second=earlier is not None)

    def create() -> None:
        given = dict(form.cleaned_data)
        given.pop("second", None)
        seasons.create_final(visit.actor, visit.season, stage={"table_size": given.pop("table_size")}, **given)

    if visit.saved(create, form):
        return redirect("desk", visit.season.nights.latest("created_at").pk)
    lines = table_of(visit.season).lines[:32]
    return visit.render("league/final.html", season=visit.season, form=form, earlier=earlier, lines=lines)


@page(Role.ORGANISER)
def adopt(visit: Visit) -> HttpResponse:
    own = require_user(visit.actor).tournaments.filter(league=None)
    offered = (own | visit.league.tournaments.filter(season=None)).order_by("-created_at")[:200]
    form = ChoiceForm(
        visit.posted, _("Tournament"), [(each.pk, f"{each.name}, {each.date:%Y-%m-%d}") for each in offered]
    )

    def save() -> None:
        seasons.adopt(visit.actor, visit.season, Tournament.objects.get(pk=form.cleaned_data["chosen"]))

    if visit.saved(save, form):
        return redirect("season", visit.season.pk)
    return visit.render("league/adopt.html", season=visit.season, form=form, offered=offered)
