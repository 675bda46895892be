"""Adding, moving and cancelling a season's nights."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from frontend.forms.league import NightForm
from frontend.forms.tournament import StartForm
from frontend.views.base import READ_ONLY, PageContext, button, page
from frontend.views.desk.setup import new
from frontend.views.league.pages import with_head_count
from tournaments.accounts.permissions import Role
from tournaments.actions.setup import tournaments
from tournaments.leagues.actions import seasons
from tournaments.leagues.queries.nights import suggested_start
from tournaments.models import Recurrence
from tournaments.queries.directory import by_date


@page(Role.ORGANISER)
def add(context: PageContext) -> HttpResponse:
    """Add a night from the season's template. A season with none gets the form for a new tournament."""
    season = context.season
    if not Recurrence.objects.filter(season=season).exists():
        return new(context.request, **context.kwargs)
    initial = {"name": f"{season.name} #{season.nights.count() + 1}", "starts_at": suggested_start(season)}
    form = NightForm(context.posted, initial=initial)
    if form.is_valid():
        return redirect("desk", context.once(lambda: seasons.add_night(context.actor, season, **form.cleaned_data).pk))
    return context.render("league/add-night.html", season=season, form=form)


@page(Role.ORGANISER, methods=READ_ONLY)
def dates(context: PageContext) -> HttpResponse:
    nights = with_head_count(by_date(context.season.nights.all()))
    return context.render("league/dates.html", season=context.season, nights=nights)


@button
def move(context: PageContext) -> None:
    tournaments.configure(context.actor, context.tournament, **context.clean(StartForm))
    context.notify(_("“%s” has moved.") % context.tournament.name)
