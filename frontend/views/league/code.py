"""The league's one printed code, and the poster that carries it."""

from urllib.parse import urlencode

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from frontend.views.base import READ_ONLY, PageContext, page
from tournaments.accounts.links import league_code_url
from tournaments.accounts.permissions import Role, entries_held, referee_at, require
from tournaments.actions.registration.attendance import own_records
from tournaments.leagues.queries import nights
from tournaments.models import Entry, League, Tournament
from tournaments.queries.queue import takes_arrivals


@page(methods=READ_ONLY)
def tonight(context: PageContext) -> HttpResponse:
    league = nights.league_by_code(context.request.GET.get("key", ""))
    night = nights.tonight(context.actor, league)
    if night is None:
        require(Role.PUBLIC, context.actor, league)
        return redirect("league", league.pk)
    return redirect(_next_step(context, league, night))


def _next_step(context: PageContext, league: League, night: Tournament) -> str:
    """Return the page that this phone needs now. It is a personal page only if the phone has that link already."""
    if league.code_checks_in and takes_arrivals(night) and not referee_at(context.actor, night):
        return f"/check-in/?key={night.check_in_key}"
    at_the_door = league.code_checks_in and night.check_in and night.check_in_open
    door_key = f"?key={night.check_in_key}" if at_the_door else ""
    if held := entries_held(context.actor, night):
        arriving = at_the_door and any(entry.status == Entry.Status.EXPECTED for entry in held)
        return f"/check-in/{door_key}" if arriving else reverse("me", args=[night.pk])
    if referee_at(context.actor, night):
        return reverse("console", args=[night.pk])
    known = own_records(context.actor, night)
    entered = night.entries.filter(player__in=known).select_related("player").first()
    others_to_check_in = at_the_door and not known and night.entries.filter(status=Entry.Status.EXPECTED).exists()
    if night.sign_up_open and not entered and not others_to_check_in:
        return reverse("sign-up", args=[night.pk]) + door_key
    if at_the_door and not (entered and entered.active):
        return f"/check-in/{door_key}"
    search = f"?{urlencode({'q': entered.player.shown.name})}" if entered and night.begun else ""
    return reverse("pairings", args=[night.pk]) + search


@page(Role.ORGANISER, methods=READ_ONLY)
def poster(context: PageContext) -> HttpResponse:
    url = league_code_url(context.request, context.league)
    return context.render("league/poster.html", url=url)
