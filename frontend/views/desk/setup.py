"""Creating, configuring and deleting a tournament; its referees, and its audit log."""

from dataclasses import asdict
from functools import partial
from urllib.parse import urlsplit

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from frontend.forms.stages import PRESET_WORDS, NewForm
from frontend.forms.tournament import EventSettingsForm, GeneralForm, PaceForm, ScoringForm
from frontend.views.base import PageContext, button, page
from tournaments.accounts.links import absolute_url, referee_url
from tournaments.accounts.permissions import Role, require_organiser_account
from tournaments.actions.setup import referees, tournaments
from tournaments.formats.presets import presets, suggestion
from tournaments.leagues.actions import demo
from tournaments.models import Visibility
from tournaments.queries import audit_log


@page(Role.ORGANISER)
def new(context: PageContext) -> HttpResponse:
    """Create a tournament. A GET with the form's fields previews the presets for them."""
    require_organiser_account(context.actor)
    season = context.season if "season" in context.kwargs else None
    form = NewForm(
        context.posted or {**NewForm.USUAL, "visibility": Visibility.UNLISTED, **context.request.GET.dict()},
        in_league=season is not None,
    )
    criteria = form.criteria()
    offered = presets(criteria)
    suggested = suggestion(criteria, offered)
    chosen = form.data.get("preset") if form.data.get("preset") in offered else suggested
    pace = PaceForm(context.posted, initial={"time_zone": season.league.time_zone} if season else None)
    if context.posted and form.is_valid() and pace.is_valid():
        stages = [asdict(stage.rules) for stage in offered[str(chosen)].stages]
        settings = {"name": form.cleaned_data["name"], "max_tables": criteria.tables_in_room, **pace.cleaned_data}
        if season is None:
            settings["visibility"] = form.cleaned_data["visibility"] or Visibility.UNLISTED
        return redirect("desk", context.once(lambda: tournaments.create(context.actor, stages, season, **settings).pk))
    if not context.posted:
        form.errors.pop("name", None)
    choices = [(name, *PRESET_WORDS[name], preset) for name, preset in offered.items()]
    return context.render(
        "desk/new.html", form=form, pace=pace, presets=choices, suggested=suggested, chosen=chosen, criteria=criteria
    )


@button
def load_demo(context: PageContext) -> str:
    return reverse("desk", args=[demo.load(context.actor).pk])


@page(Role.ORGANISER)
def settings(context: PageContext) -> HttpResponse:
    initial = vars(context.tournament)
    form_classes = {"general": GeneralForm, "arrangements": EventSettingsForm, "pace": PaceForm, "scoring": ScoringForm}
    forms = {name: form_class(context.posted, initial=initial) for name, form_class in form_classes.items()}

    def save() -> None:
        values = {name: value for form in forms.values() for name, value in form.cleaned_data.items()}
        tournaments.configure(context.actor, context.tournament, **values)

    if context.saved(save, *forms.values()):
        return redirect(context.url("desk"))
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
    public_url = absolute_url(context.request, context.url("pairings"))
    return context.render(
        "desk/share.html",
        links=[(link, referee_url(context.request, link)) for link in links],
        public_url=public_url,
        embeds=[
            (_("Standings"), absolute_url(context.request, context.url("embed-standings"))),
            *(
                (_("Bracket"), absolute_url(context.request, context.url("embed-stage", stage=stage.number)))
                for stage in context.progress.stages
                if stage.is_bracket
            ),
        ],
        unreachable=urlsplit(public_url).hostname in ("localhost", "127.0.0.1", "::1"),
    )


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
