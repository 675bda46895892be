"""The pages where players sign up, withdraw and check themselves in."""

from contextlib import suppress
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from frontend.forms.desk import SignUpForm
from frontend.forms.teams import CategoryChoiceForm
from frontend.views.base import PageContext, page
from gameplay.messages import explain
from gameplay.rules.refusal import Conflict
from tournaments.accounts import rate_limits
from tournaments.accounts.actor import forget_shown_entry, remember_entry
from tournaments.accounts.links import claim_key
from tournaments.accounts.permissions import acting_entry, entries_held, has_claimed, require_player
from tournaments.actions.registration import attendance, waiting_list
from tournaments.formats.names import Person
from tournaments.models import Entry, Player, Tournament
from tournaments.queries.directory import alphabetical
from tournaments.queries.entries import load_entries
from tournaments.queries.player_matching import Applicant, entries_shown_as
from tournaments.queries.queue import takes_arrivals
from tournaments.queries.teams import club_heading


@page()
def sign_up(context: PageContext) -> HttpResponse:
    own = attendance.own_records(context.actor, context.tournament)
    chosen = context.request.POST.get("player") or None
    as_self = chosen in [player.pk for player in own]
    first_visit = not own and not acting_entry(context.actor, context.tournament)
    name = context.request.session.get("sign_up_name", "") if first_visit else ""
    form = SignUpForm(None if as_self else context.posted, {"name": name})
    form.fields["club"].label = club_heading(context.tournament)
    categories = context.tournament.categories
    category_form = CategoryChoiceForm(context.posted, categories)
    conflict = None
    if category_form.is_valid() and (as_self or form.is_valid()):
        given = {**getattr(form, "cleaned_data", {}), **category_form.cleaned_data}
        person = Person(**{part: given.get(part, "") for part in ("name", "email", "club", "category")})
        try:
            _sign_up(context, Applicant(person, "namesake" in context.posted, chosen), given.get("alias", ""))
            return redirect(context.url("me"))
        except Conflict as refusal:
            conflict = refusal
    return context.render(
        "public/sign-up.html",
        is_open=attendance.can_sign_up(context.tournament, _door_key(context)),
        form=form,
        category_form=category_form,
        own_category_form=CategoryChoiceForm(None, categories, "own_%s"),
        own=_one_tap_players(context, own),
        full=not waiting_list.free_places(context.tournament),
        problem=conflict and explain(conflict),
        code=conflict and conflict.code,
        namesakes=conflict and conflict.facts.get("players"),
        listed=_listed_at_the_door(context) if conflict and conflict.code == "already_entered" else [],
    )


def _listed_at_the_door(context: PageContext) -> list[Entry]:
    """Return the entries that somebody at the door of open play may mean by the name that they typed."""
    if not attendance.at_open_play_door(context.tournament, _door_key(context)):
        return []
    return entries_shown_as(load_entries(context.tournament), context.posted.get("name", ""))


def _door_key(context: PageContext) -> str:
    return context.request.GET.get("key", "")


def _one_tap_players(context: PageContext, own: list[Player]) -> list[tuple[str, str]]:
    """Return the id and name of each player who can sign up in one tap.

    A personal link does not reveal the name behind an alias.
    """
    entered = set(context.tournament.entries.filter(player__in=own).values_list("player", flat=True))
    return [
        (player.pk, player.name if has_claimed(context.actor, player) else player.shown.name)
        for player in own
        if player.pk not in entered
    ]


def _sign_up(context: PageContext, applicant: Applicant, alias: str) -> None:
    rate_limits.SIGN_UP.spend(context.request.META["REMOTE_ADDR"])

    def act() -> Any:
        done = attendance.sign_up(context.actor, context.tournament, applicant, alias, _door_key(context))
        return done.entry.key, {done.entry.player_id: claim_key(done.entry.player)} if done.new_player else {}

    key, claims = context.once(act)
    entry = context.tournament.entries.get(key=key)
    remember_entry(context.request, entry)
    if applicant.person.name:
        context.request.session["sign_up_name"] = applicant.person.name
    _check_in_if_at_the_door(context, entry)
    context.request.session["claims"] = claims or context.request.session.get("claims", {})
    if entry.player.maybe_same_as_id and entry.player.alias != alias:
        context.notify(_("You are shown as “%s” until the desk has confirmed who you are.") % entry.player.alias)


def _check_in_if_at_the_door(context: PageContext, entry: Entry) -> None:
    """Spare somebody who came by the code at the door from scanning it again."""
    key = _door_key(context)
    if key == context.tournament.check_in_key and entry.status == Entry.Status.EXPECTED:
        with suppress(Conflict):
            attendance.self_check_in(key, entry.pk)


def withdraw(context: PageContext) -> str:
    require_player(context.actor, context.tournament)
    attendance.withdraw(context.actor, context.tournament)
    forget_shown_entry(context.request, context.tournament)
    context.notify(_("You have withdrawn."))
    return "/" if context.tournament.private else context.url("pairings")


@page()
def self_check_in(context: PageContext) -> HttpResponse:
    """Check a player in, from the QR code at the door.

    A phone that signed up knows its player; others find their name.
    """
    key = _door_key(context)
    tournament = attendance.tournament_by_check_in_key(key)
    if takes_arrivals(tournament):
        return _open_play_door(context, tournament)
    entries_by_id = load_entries(tournament)
    held = [entries_by_id[entry.pk] for entry in entries_held(context.actor, tournament)]
    arrived = entries_by_id.get(context.request.POST.get("entry", ""))
    if arrived:
        rate_limits.SIGN_UP.spend(context.request.META["REMOTE_ADDR"])
        attendance.self_check_in(key, arrived.pk)
        context.notify(_("%(name)s is checked in.") % {"name": arrived.label})
        if arrived in held:
            others_to_come = any(entry.status == Entry.Status.EXPECTED for entry in held if entry != arrived)
            return redirect(context.request.get_full_path()) if others_to_come else redirect("me", tournament.pk)
        return redirect(context.request.get_full_path()) if tournament.private else redirect("pairings", tournament.pk)
    expected = alphabetical(entry for entry in entries_by_id.values() if entry.status == Entry.Status.EXPECTED)
    return context.render("public/check-in.html", at=tournament, expected=expected, held=held)


def _open_play_door(context: PageContext, tournament: Tournament) -> HttpResponse:
    """Let a newcomer join the queue by typing a name, and anybody on the list join or leave it."""
    entries_by_id = load_entries(tournament)
    held = [entries_by_id[entry.pk] for entry in entries_held(context.actor, tournament)]
    if chosen := entries_by_id.get(context.request.POST.get("join") or context.request.POST.get("leave", "")):
        _join_or_leave(context, chosen, joining="join" in context.request.POST)
        return redirect("me", tournament.pk) if [chosen] == held else redirect(context.request.get_full_path())
    return context.render(
        "open-play/door.html",
        at=tournament,
        held=held,
        others=alphabetical(entry for entry in entries_by_id.values() if entry.coming and entry not in held),
        form=SignUpForm(None, {}),
        category_form=CategoryChoiceForm(None, tournament.categories),
    )


def _join_or_leave(context: PageContext, entry: Entry, *, joining: bool) -> None:
    rate_limits.SIGN_UP.spend(context.request.META["REMOTE_ADDR"])
    if joining:
        attendance.self_check_in(_door_key(context), entry.pk)
        context.notify(_("%(name)s is in the queue.") % {"name": entry.label})
    else:
        attendance.leave_by_the_door(_door_key(context), entry)
        context.notify(_("%(name)s is taking a break.") % {"name": entry.label})
