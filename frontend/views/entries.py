"""The desk's list of players."""

from collections.abc import Callable

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from frontend.forms.desk import PlayerForm, RosterForm, SeedsForm, SharedPlayerForm, WishesForm
from frontend.views import imports
from frontend.views.page import View, Visit, button, page
from gameplay.rules.refusal import Refusal
from gameplay.wording import explain
from tournaments.accounts.links import player_url
from tournaments.actions import entries, identities, rulings
from tournaments.formats.names import Person
from tournaments.formats.roster import Roster, write_roster
from tournaments.models import Player, Slot, Tournament
from tournaments.permissions import Role
from tournaments.queries import trail
from tournaments.queries.admission import Admission, Applicant
from tournaments.queries.directory import alphabetical, by_date, directory_of


@page(Role.ORGANISER)
def players(visit: Visit) -> HttpResponse:
    form, doubles = RosterForm(visit.posted), []
    if form.is_valid():
        table, roster = form.cleaned_data["roster"]
        if "namesakes" not in visit.posted and _needs_preview(visit, roster):
            return imports.preview(visit, table)
        try:
            doubles = _enter(visit, roster.people, namesakes="namesakes" in visit.posted)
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
        entries=alphabetical(visit.roll.values()),
        seated=set(
            Slot.objects.filter(round__in=visit.outlook.in_play, match__finished=False).values_list("entry", flat=True)
        ),
        closed=any(stage.closed for stage in visit.outlook.begun),
        head_count=sum(entry.coming for entry in visit.roll.values()),
        regulars=_regulars(visit),
    )


def _needs_preview(visit: Visit, roster: Roster) -> bool:
    """Whether a pasted list has a row that is left out, an alias, or a name that may be that of a known player."""
    if roster.left_out or any(person.alias for person in roster.people):
        return True
    verdicts = Admission(visit.tournament).of_all(map(Applicant, roster.people))
    return any(verdict.similar or verdict.kind == "ambiguous" for verdict in verdicts)


def _regulars(visit: Visit) -> list[Player]:
    """The league's players who are not entered."""
    entered = {entry.player_id for entry in visit.roll.values()}
    known = directory_of(visit.tournament).values() if visit.tournament.league_id else ()
    return alphabetical(player for player in known if player.pk not in entered and not player.erased)


@button
def enter_regulars(visit: Visit) -> None:
    ticked = [Applicant(Person(""), player_id=player) for player in visit.posted.getlist("player")]
    count = sum(
        each.clear for each in entries.enter_new(visit.actor, visit.tournament, ticked, "present" in visit.posted)
    )
    visit.tell(ngettext("Entered %s player.", "Entered %s players.", count) % count)


def _enter(visit: Visit, people: list[Person], *, namesakes: bool) -> list[Person]:
    """Returns those whose name is already entered."""
    applicants = [Applicant(person, namesakes) for person in people]
    present = "present" in visit.posted

    def enter() -> list[dict[str, str]]:
        verdicts = entries.enter_new(visit.actor, visit.tournament, applicants, present)
        return [vars(verdict.person) for verdict in verdicts if not verdict.clear]

    left = visit.once(enter)
    if count := len(people) - len(left):
        visit.tell(ngettext("Entered %s player.", "Entered %s players.", count) % count)
    return [Person(**person) for person in left]


@page(Role.ORGANISER)
def edit(visit: Visit) -> HttpResponse:
    entry = visit.roll[visit.entry.pk]
    apart = list(entry.apart_from.values_list("pk", flat=True))
    elsewhere = by_date(Tournament.objects.filter(entries__player=entry.player).exclude(pk=entry.tournament_id))
    form = (SharedPlayerForm if elsewhere else PlayerForm)(visit.posted, initial=vars(entry.player))
    wishes = WishesForm(visit.posted, initial={"pinned_table": entry.pinned_table, "apart_from": apart})
    wishes.offer([other for other in visit.roll.values() if other != entry])

    def save() -> None:
        details = dict(form.cleaned_data)
        if details.pop("whose", "") == "other":
            typed = {name: value for name, value in details.items() if name in ("name", *form.changed_data)}
            identities.separate(visit.actor, entry, **typed)
        else:
            entries.edit(visit.actor, entry, **details)
        rulings.constrain(visit.actor, entry, **wishes.cleaned_data)

    if visit.saved(save, form, wishes):
        return redirect(visit.url("players"))
    return visit.render(
        "desk/player.html",
        form=form,
        wishes=wishes,
        entry=entry,
        elsewhere=[tournament.name for tournament in elsewhere.reverse()],
        url=player_url(visit.request, entry),
        removable=not entry.slots.exists(),
    )


@button
def confirm_same_person(visit: Visit) -> None:
    identities.confirm_same_person(visit.actor, visit.entry)
    visit.tell(_("They are one player now, with one entry. The phone that you confirmed has their personal link."))


@button
def confirm_namesake(visit: Visit) -> str:
    identities.confirm_namesake(visit.actor, visit.entry)
    visit.tell(_("They have a record of their own. Clear the alias if they want to be shown by their name."))
    return reverse("edit-entry", args=[visit.entry.pk])


@page(Role.ORGANISER)
def seeds(visit: Visit) -> HttpResponse:
    form = SeedsForm(visit.posted, sorted(visit.roll.values(), key=lambda entry: (entry.seed is None, entry.seed or 0)))
    if visit.saved(lambda: rulings.set_seeds(visit.actor, visit.tournament, form.cleaned_data), form):
        return redirect(visit.url("seeds"))
    return visit.render("desk/seeds.html", form=form)


def entry_button(action: Callable[..., None], form: type[forms.Form] = forms.Form) -> View:
    def act(visit: Visit) -> None:
        action(visit.actor, visit.entry, **visit.clean(form))
        if form is not forms.Form:  # a ruling, which the list of players would not show
            visit.tell(trail.what(visit.tournament.audit.all()[0], visit.roll))

    return button(act)
