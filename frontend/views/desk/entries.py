"""The desk's list of players."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from frontend.forms.desk import DrawConstraintsForm, PlayerForm, RosterForm, SeedsForm, SharedPlayerForm
from frontend.forms.teams import add_team_fields
from frontend.views.base import PageContext, button, page
from frontend.views.desk import imports, short_names
from gameplay.messages import explain
from gameplay.rules.refusal import Refusal
from tournaments.accounts.links import player_url
from tournaments.accounts.permissions import Role
from tournaments.actions.registration import entries, identities, rulings
from tournaments.exchange.roster import Roster, write_roster
from tournaments.formats.names import Person, name_key
from tournaments.models import Entry, Player, Slot, Tournament
from tournaments.queries import audit_log
from tournaments.queries.categories import categories_of
from tournaments.queries.directory import alphabetical, by_date, directory_of
from tournaments.queries.player_matching import Applicant, PlayerMatcher, name_keys
from tournaments.queries.queue import takes_arrivals
from tournaments.queries.short_names import unconfirmed_entries
from tournaments.queries.stages import is_drawn
from tournaments.queries.warnings import warnings_in


@page(Role.ORGANISER)
def players(context: PageContext) -> HttpResponse:
    form, doubles = RosterForm(context.posted), []
    if form.is_valid():
        table, roster = form.cleaned_data["roster"]
        if "namesakes" not in context.posted and _needs_preview(context, roster):
            return imports.preview(context, table)
        try:
            doubles = _enter(context, roster.people, namesakes="namesakes" in context.posted)
        except Refusal as refusal:
            form.add_error("roster", explain(refusal))
        else:
            if not doubles:
                return redirect(short_names.review_or(context, context.back()))
            form = RosterForm(initial={"roster": write_roster(doubles)})
    return context.render(
        "desk/players.html",
        roster_form=form,
        doubles=doubles,
        returning=_returning(context, doubles),
        back=context.back() if context.posted else context.request.path,
        entries=alphabetical(context.entries_by_id.values()),
        seated=set(
            Slot.objects.filter(round__in=context.progress.in_play, match__finished=False).values_list(
                "entry", flat=True
            )
        ),
        closed=any(stage.closed for stage in context.progress.begun),
        head_count=sum(entry.coming for entry in context.entries_by_id.values()),
        regulars=_regulars(context),
        any_surname_hidden=any(entry.player.surname_hidden for entry in context.entries_by_id.values()),
        unconfirmed_names=unconfirmed_entries(context.entries_by_id),
    )


def _returning(context: PageContext, doubles: list[Person]) -> list[Entry]:
    """Return the entries with these names that can go back in the queue of open play."""
    if not (doubles and takes_arrivals(context.tournament)):
        return []
    typed = {name_key(person.name) for person in doubles}
    return [entry for entry in context.entries_by_id.values() if entry.coming and typed & name_keys(entry.player)]


def _needs_preview(context: PageContext, roster: Roster) -> bool:
    """Whether a pasted list has a row that is left out, an alias, a category, or a name that may be a known one."""
    if roster.left_out or any(person.alias or person.category for person in roster.people):
        return True
    verdicts = PlayerMatcher(context.tournament).match_all(map(Applicant, roster.people))
    return any(verdict.similar or verdict.kind == "ambiguous" for verdict in verdicts)


def _regulars(context: PageContext) -> list[Player]:
    """The league's players who are not entered."""
    entered = {entry.player_id for entry in context.entries_by_id.values()}
    known = directory_of(context.tournament).values() if context.tournament.league_id else ()
    others = [player for player in known if player.pk not in entered and not player.erased]
    return alphabetical(others, lambda player: player.full_label)


@button
def enter_regulars(context: PageContext) -> None:
    applicants = [Applicant(Person(""), player_id=player) for player in context.posted.getlist("player")]
    count = sum(
        each.clear
        for each in entries.enter_new(context.actor, context.tournament, applicants, "present" in context.posted)
    )
    context.notify(ngettext("Entered %s player.", "Entered %s players.", count) % count)


def _enter(context: PageContext, people: list[Person], *, namesakes: bool) -> list[Person]:
    """Enter the people, and return those who were left out because their name is already entered."""
    applicants = [Applicant(person, namesakes) for person in people]
    present = "present" in context.posted

    def enter() -> list[dict[str, str]]:
        verdicts = entries.enter_new(context.actor, context.tournament, applicants, present)
        return [vars(verdict.person) for verdict in verdicts if not verdict.clear]

    left_out = context.once(enter)
    if count := len(people) - len(left_out):
        context.notify(ngettext("Entered %s player.", "Entered %s players.", count) % count)
    return [Person(**person) for person in left_out]


@page(Role.ORGANISER)
def edit(context: PageContext) -> HttpResponse:
    entry = context.entries_by_id[context.entry.pk]
    apart = list(entry.apart_from.values_list("pk", flat=True))
    elsewhere = by_date(Tournament.objects.filter(entries__player=entry.player).exclude(pk=entry.tournament_id))
    initial = {**vars(entry.player), "club": entry.club, "category": entry.category}
    form = (SharedPlayerForm if elsewhere else PlayerForm)(context.posted, initial=initial)
    add_team_fields(form, context.tournament, categories_of(context.tournament, context.entries_by_id))
    wishes = DrawConstraintsForm(context.posted, initial={"pinned_table": entry.pinned_table, "apart_from": apart})
    wishes.offer([other for other in context.entries_by_id.values() if other != entry])

    def save() -> None:
        details = dict(form.cleaned_data)
        if details.pop("whose", "") == "other":
            typed = {name: value for name, value in details.items() if name in ("name", *form.changed_data)}
            identities.separate(context.actor, entry, **typed)
        else:
            entries.edit(context.actor, entry, **details)
        rulings.constrain(context.actor, entry, **wishes.cleaned_data)

    if context.saved(save, form, wishes):
        return redirect(context.url("players"))
    return context.render(
        "desk/player.html",
        form=form,
        wishes=wishes,
        entry=entry,
        elsewhere=[tournament.name for tournament in elsewhere.reverse()],
        url=player_url(context.request, entry),
        warnings=warnings_in(context.tournament).filter(entry=entry).count(),
        removable=not is_drawn(entry),
    )


@button
def confirm_same_person(context: PageContext) -> None:
    identities.confirm_same_person(context.actor, context.entry)
    context.notify(_("They are one player now, with one entry. The phone that you confirmed has their personal link."))


@button
def confirm_namesake(context: PageContext) -> str:
    identities.confirm_namesake(context.actor, context.entry)
    context.notify(_("They have a record of their own. Clear the alias if they want to be shown by their name."))
    return reverse("edit-entry", args=[context.entry.pk])


@page(Role.ORGANISER)
def seeds(context: PageContext) -> HttpResponse:
    form = SeedsForm(
        context.posted, sorted(context.entries_by_id.values(), key=lambda entry: (entry.seed is None, entry.seed or 0))
    )
    if context.saved(lambda: rulings.set_seeds(context.actor, context.tournament, form.cleaned_data), form):
        return redirect(context.url("seeds"))
    return context.render("desk/seeds.html", form=form)


def show_ruling(context: PageContext) -> None:
    """Repeat the audit log's latest line as a message, because the list of players does not show a ruling."""
    context.notify(audit_log.what(context.tournament.audit.all()[0], context.entries_by_id))
