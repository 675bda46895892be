"""The desk's list of players."""

from collections.abc import Callable

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from frontend.forms.desk import PlayerForm, RosterForm
from frontend.views.page import View, Visit, button, page
from gameplay.rules.refusal import Refusal
from gameplay.wording import explain
from tournaments.actions import entries
from tournaments.formats.names import Person, fold
from tournaments.formats.roster import write_roster
from tournaments.permissions import Role


@page(Role.ORGANISER)
def players(visit: Visit) -> HttpResponse:
    form, doubles = RosterForm(visit.posted), []
    if form.is_valid():
        try:
            doubles = _enter(visit, form.cleaned_data["roster"], namesakes="namesakes" in visit.posted)
        except Refusal as refusal:
            form.add_error("roster", explain(refusal))
        else:
            if not doubles:
                return redirect(visit.back())
            form = RosterForm(initial={"roster": write_roster(doubles)})
    return visit.render(
        "desk/players.html",
        roster_form=form,
        doubles=doubles,
        back=visit.back() if visit.posted else visit.request.path,
        entries=sorted(visit.roll.values(), key=lambda entry: fold(entry.label)),
        playing=sum(entry.active for entry in visit.roll.values()),
    )


def _enter(visit: Visit, people: list[Person], *, namesakes: bool) -> list[Person]:
    """Returns those whose name is already entered."""
    applicants = [entries.Applicant(person, namesakes) for person in people]
    left = visit.once(lambda: list(map(vars, entries.enter_new(visit.actor, visit.tournament, applicants))))
    if count := len(people) - len(left):
        visit.tell(ngettext("Entered %s player.", "Entered %s players.", count) % count)
    return [Person(**person) for person in left]


@page(Role.ORGANISER)
def edit(visit: Visit) -> HttpResponse:
    form = PlayerForm(visit.posted, initial=vars(visit.entry.player.person))
    if form.is_valid():
        visit.once(lambda: entries.edit(visit.actor, visit.entry, **form.cleaned_data))
        visit.tell(_("Saved."))
        return redirect(visit.url("players"))
    entry = visit.roll[visit.entry.pk]
    return visit.render("desk/player.html", form=form, entry=entry, removable=not entry.slots.exists())


def entry_button(action: Callable[..., None]) -> View:
    return button(lambda visit: action(visit.actor, visit.entry))
