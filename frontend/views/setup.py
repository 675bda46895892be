"""Creating, configuring and deleting a tournament; its referees, and its audit trail."""

from urllib.parse import urlsplit

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from frontend.forms.tournament import RoundsForm, SettingsForm, StageForm
from frontend.views.page import Visit, button, page
from gameplay.rules.refusal import Refusal
from gameplay.wording import explain
from tournaments.accounts.links import referee_url, shareable
from tournaments.actions import demo, referees, tournaments
from tournaments.permissions import Role, require_account
from tournaments.queries import trail


@page()
def new(visit: Visit) -> HttpResponse:
    require_account(visit.actor)
    form, stage = SettingsForm(visit.posted), StageForm(visit.posted)
    if form.is_valid() and stage.is_valid():
        made = visit.once(
            lambda: tournaments.create(visit.actor, [stage.cleaned_data], **form.cleaned_data).pk
        )
        return redirect("desk", made)
    return visit.render("desk/new.html", form=form, stage_form=stage)


@button
def load_demo(visit: Visit) -> str:
    return reverse("desk", args=[demo.load(visit.actor).pk])


@page(Role.ORGANISER)
def settings(visit: Visit) -> HttpResponse:
    stage = visit.outlook.stages[0]
    form = SettingsForm(visit.posted, initial=vars(visit.tournament))
    stage_form = StageForm(visit.posted, initial=vars(stage))

    def save() -> None:
        tournaments.change_stage(visit.actor, stage, **stage_form.cleaned_data)
        tournaments.configure(visit.actor, visit.tournament, **form.cleaned_data)

    if form.is_valid() and stage_form.is_valid():
        try:
            visit.once(save)
        except Refusal as refusal:
            stage_form.add_error("rounds", explain(refusal))
        else:
            visit.tell(_("Saved."))
            return redirect(visit.url("desk"))
    return visit.render("desk/settings.html", form=form, stage_form=stage_form)


@button
def set_rounds(visit: Visit) -> None:
    tournaments.change_stage(visit.actor, visit.stage, **visit.clean(RoundsForm))


@page(Role.ORGANISER)
def delete(visit: Visit) -> HttpResponse:
    if visit.posted is None:
        return visit.render("desk/delete.html")
    tournaments.delete(visit.actor, visit.tournament)
    visit.tell(_("Deleted “%s”.") % visit.tournament.name)
    return redirect("home")


@page(Role.ORGANISER)
def share(visit: Visit) -> HttpResponse:
    links = visit.tournament.referee_links.filter(revoked=False).prefetch_related("referees")
    public_url = shareable(visit.request, visit.url("pairings"))
    return visit.render(
        "desk/share.html",
        links=[(link, referee_url(visit.request, link)) for link in links],
        public_url=public_url,
        unreachable=urlsplit(public_url).hostname in ("localhost", "127.0.0.1", "::1"),
    )


@button
def create_link(visit: Visit) -> None:
    referees.create_link(visit.actor, visit.tournament)


@button
def revoke_link(visit: Visit) -> None:
    referees.revoke_link(visit.actor, visit.link)


@page(Role.ORGANISER)
def history(visit: Visit) -> HttpResponse:
    entries = visit.tournament.audit.select_related("user", "referee")
    shown = Paginator(entries, 100).get_page(visit.request.GET.get("page"))
    lines = [(entry, trail.who(entry), trail.what(entry, visit.roll)) for entry in shown]
    return visit.render("desk/history.html", listed=shown, lines=lines)
