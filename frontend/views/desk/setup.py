"""Creating, configuring and deleting a tournament; its referees, and its audit log."""

from dataclasses import asdict
from functools import partial

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from frontend.forms.stages import PRESET_WORDS, NewForm
from frontend.forms.tournament import GeneralForm, NewPaceForm, merged_data, shared_settings_forms
from frontend.views.base import PageContext, button, page
from frontend.views.desk import short_names
from tournaments.accounts.links import absolute_url, referee_url
from tournaments.accounts.permissions import Role, require_may_start_events
from tournaments.actions.setup import referees, tournaments
from tournaments.formats.presets import presets, suggestion
from tournaments.leagues.actions import seasons
from tournaments.models import Visibility
from tournaments.queries import audit_log
from tournaments.queries.presets import preset_settings


@page(Role.ORGANISER)
def new(context: PageContext) -> HttpResponse:
    """Create a tournament. A GET with the form's fields previews the presets for them."""
    season = context.season if "season" in context.kwargs else None
    if season is None:
        require_may_start_events(context.actor)
    form = NewForm(
        context.posted or {**NewForm.USUAL, "visibility": Visibility.UNLISTED, **context.request.GET.dict()},
        in_league=season is not None,
    )
    criteria = form.criteria()
    offered = presets(criteria)
    suggested = suggestion(criteria, offered)
    chosen = form.data.get("preset") if form.data.get("preset") in offered else suggested
    pace = NewPaceForm(context.posted, initial={"time_zone": season.league.time_zone} if season else None)
    if context.posted and form.is_valid() and pace.is_valid():
        stages = [asdict(stage.rules) for stage in offered[str(chosen)].stages]
        settings = {"name": form.cleaned_data["name"], "max_tables": criteria.tables_in_room, **pace.cleaned_data}
        settings |= preset_settings(str(chosen))
        if season is None:
            settings["visibility"] = form.cleaned_data["visibility"] or Visibility.UNLISTED
        return redirect("desk", context.once(lambda: tournaments.create(context.actor, stages, season, **settings).pk))
    if not context.posted:
        form.errors.pop("name", None)
    choices = [(name, *PRESET_WORDS[name], preset) for name, preset in offered.items()]
    return context.render(
        "desk/new.html", form=form, pace=pace, presets=choices, suggested=suggested, chosen=chosen, criteria=criteria
    )


@page(Role.ORGANISER)
def settings(context: PageContext) -> HttpResponse:
    tournament = context.tournament
    initial = vars(tournament)
    forms = {
        "general": GeneralForm(context.posted, initial),
        **shared_settings_forms(context.posted, initial, tournament.league),
    }

    def save() -> None:
        action = seasons.use_as_template if "as_template" in context.posted else tournaments.configure
        action(context.actor, tournament, **merged_data(*forms.values()))

    if context.saved(save, *forms.values()):
        tournament.short_names = forms["short_names_form"].cleaned_data["short_names"]  # The action saved a copy.
        return redirect(short_names.review_or(context, context.url("desk")))
    return context.render("desk/settings.html", **forms)


@page(Role.ORGANISER)
def delete(context: PageContext) -> HttpResponse:
    if context.posted is None:
        return context.render("desk/delete.html")
    tournament = context.tournament
    destination = reverse("league", args=[tournament.league_id]) if tournament.league_id else reverse("home")
    message = _("Deleted “%s”.") % tournament.name
    return context.delete(partial(tournaments.delete, context.actor, tournament), message, destination)


@page(Role.ORGANISER)
def share(context: PageContext) -> HttpResponse:
    links = referees.links_of(context.tournament).filter(revoked=False)
    joined = [referee for link in links for referee in link.referees.all()]
    public_url = absolute_url(context.request, context.url("pairings"))
    return context.render(
        "desk/share.html",
        links=[(link, referee_url(context.request, link)) for link in links],
        referees=joined,
        has_head_referee=any(referee.head for referee in joined),
        public_url=public_url,
        embeds=[
            (_("Standings"), absolute_url(context.request, context.url("embed-standings"))),
            *(
                (_("Bracket"), absolute_url(context.request, context.url("embed-stage", stage=stage.number)))
                for stage in context.progress.stages
                if stage.is_bracket
            ),
        ],
    )


@button
def divide_tables(context: PageContext) -> None:
    referees.divide_tables(context.actor, context.tournament, context.request.POST.getlist("referee"))
    context.notify(_("The tables are divided."))


@button
def create_link(context: PageContext) -> None:
    referees.create_link(context.actor, context.tournament)


@page(Role.ORGANISER)
def history(context: PageContext) -> HttpResponse:
    entries = context.tournament.audit.select_related("user", "referee")
    shown = Paginator(entries, 100).get_page(context.request.GET.get("page"))
    lines = [
        (entry, audit_log.who(entry, context.entries_by_id), audit_log.what(entry, context.entries_by_id))
        for entry in shown
    ]
    return context.render("desk/history.html", listed=shown, lines=lines)
