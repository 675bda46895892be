"""Setting up a circuit: its rules, its leagues, and who is who."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from frontend.forms.circuits import CircuitForm
from frontend.forms.league import ChoiceForm, LeagueForm
from frontend.views.base import READ_ONLY, PageContext, page
from tournaments.accounts.links import circuit_invitation_url
from tournaments.accounts.permissions import Role, require_may_start_events, require_organiser_account
from tournaments.circuits.actions import circuits, members
from tournaments.circuits.queries.links import answers_of, suggestions_of
from tournaments.circuits.queries.members import find_invitation, leagues_to_offer, members_of, open_invitations
from tournaments.circuits.queries.ranking import cached_ranking


@page()
def new(context: PageContext) -> HttpResponse:
    require_may_start_events(context.actor)
    form = LeagueForm(context.posted)
    if form.is_valid():
        return redirect("circuit-leagues", context.once(lambda: circuits.create(context.actor, form.cleaned_data).pk))  # type: ignore[arg-type]
    return context.render("circuit/new.html", form=form)


@page(Role.ORGANISER)
def rules(context: PageContext) -> HttpResponse:
    circuit = context.circuit
    form = CircuitForm(context.posted, circuit)
    if context.saved(lambda: circuits.configure(context.actor, circuit, **form.cleaned_data), form):
        return redirect("circuit", circuit.pk)
    return context.render("circuit/rules.html", form=form)


@page(Role.ORGANISER, methods=READ_ONLY)
def leagues(context: PageContext) -> HttpResponse:
    invitations = open_invitations().filter(circuit=context.circuit)
    return context.render(
        "circuit/leagues.html",
        members=members_of(context.actor, context.circuit),
        invitations=[(each, circuit_invitation_url(context.request, each)) for each in invitations],
    )


@page(Role.ORGANISER, methods=READ_ONLY)
def links(context: PageContext) -> HttpResponse:
    circuit, ranking = context.circuit, cached_ranking(context.circuit)
    return context.render(
        "circuit/links.html", suggestions=suggestions_of(circuit, ranking), answers=answers_of(circuit, ranking)
    )


@page()
def invitation(context: PageContext) -> HttpResponse:
    user, key = require_organiser_account(context.actor), context.request.GET.get("key", "")
    if destination := context.earlier_destination():
        return redirect(destination)
    circuit = find_invitation(key).circuit
    offered = {league.pk: league for league in leagues_to_offer(user, circuit)}
    form = ChoiceForm(context.posted, _("League"), [(pk, league.name) for pk, league in offered.items()])
    if not form.is_valid():
        return context.render("circuit/join.html", circuit=circuit, form=form, offered=offered, hidden=True)

    def join() -> str:
        league = offered[form.cleaned_data["chosen"]]
        members.join(context.actor, league, key)
        context.notify(_("Your league has joined “%(name)s”.") % {"name": circuit.league.name})
        return reverse("league-settings", args=[league.pk])

    return redirect(context.once(join))


def say_saved(context: PageContext) -> None:
    context.notify(_("Saved."))
