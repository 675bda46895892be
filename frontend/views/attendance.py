"""Signing up and checking in, for players and at the desk."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from frontend.forms.desk import SignUpForm
from frontend.forms.tournament import SwitchesForm
from frontend.views.page import Visit, button, page
from gameplay.rules.refusal import Conflict
from gameplay.wording import explain
from tournaments import limits
from tournaments.accounts.actor import forget_shown_entry, remember_entry
from tournaments.accounts.links import check_in_url, claim_key
from tournaments.actions import attendance, places, tournaments
from tournaments.formats.names import Person
from tournaments.models import Entry, Player
from tournaments.permissions import Role, has_claimed, player_at, require_player
from tournaments.queries.admission import Applicant
from tournaments.queries.directory import alphabetical
from tournaments.queries.roll import roll_of


@page()
def sign_up(visit: Visit) -> HttpResponse:
    own = attendance.own_records(visit.actor, visit.tournament)
    chosen = visit.request.POST.get("player") or None
    as_self = chosen in [player.pk for player in own]
    form = SignUpForm(None if as_self else visit.posted)
    conflict = None
    if as_self or form.is_valid():
        given = getattr(form, "cleaned_data", {})
        person = Person(*(given.get(part, "") for part in ("name", "email", "club")))
        try:
            _sign_up(visit, Applicant(person, "namesake" in visit.posted, chosen), given.get("alias", ""))
            return redirect(visit.url("me"))
        except Conflict as refusal:
            conflict = refusal
    return visit.render(
        "public/sign-up.html",
        form=form,
        own=_offered(visit, own),
        full=not places.free(visit.tournament),
        problem=conflict and explain(conflict),
        code=conflict and conflict.code,
        namesakes=conflict and conflict.facts.get("players"),
    )


def _offered(visit: Visit, own: list[Player]) -> list[tuple[str, str]]:
    """The id and name of each who can sign up in one tap. A personal link does not show the name behind an alias."""
    entered = set(visit.tournament.entries.filter(player__in=own).values_list("player", flat=True))
    return [
        (player.pk, player.name if has_claimed(visit.actor, player) else player.shown.name)
        for player in own
        if player.pk not in entered
    ]


def _sign_up(visit: Visit, applicant: Applicant, alias: str) -> None:
    limits.SIGN_UP.spend(visit.request.META["REMOTE_ADDR"])

    def act() -> Any:
        done = attendance.sign_up(visit.actor, visit.tournament, applicant, alias)
        return done.entry.key, {done.entry.player_id: claim_key(done.entry.player)} if done.new_player else {}

    key, claims = visit.once(act)
    entry = visit.tournament.entries.get(key=key)
    remember_entry(visit.request, entry)
    visit.request.session["claims"] = claims or visit.request.session.get("claims", {})
    if entry.player.maybe_same_as_id and entry.player.alias != alias:
        visit.tell(_("You are shown as “%s” until the desk has confirmed who you are.") % entry.player.alias)


def withdraw(visit: Visit) -> str:
    require_player(visit.actor, visit.tournament)
    attendance.withdraw(visit.actor, visit.tournament)
    forget_shown_entry(visit.request, visit.tournament)
    visit.tell(_("You have withdrawn."))
    return "/" if visit.tournament.private else visit.url("pairings")


@page()
def door(visit: Visit) -> HttpResponse:
    """Where the QR code at the door leads. A phone that signed up knows who it is; others find their name."""
    key = visit.request.GET.get("key", "")
    tournament = attendance.door_of(key)
    roll, own = roll_of(tournament), player_at(visit.actor, tournament)
    arrived = roll.get(visit.request.POST.get("entry", ""))
    if arrived:
        limits.SIGN_UP.spend(visit.request.META["REMOTE_ADDR"])
        attendance.check_in_at_door(key, arrived.pk)
        visit.tell(_("%(name)s is checked in.") % {"name": arrived.label})
        if arrived == own:
            return redirect("me", tournament.pk)
        return redirect(visit.request.get_full_path()) if tournament.private else redirect("pairings", tournament.pk)
    expected = alphabetical(entry for entry in roll.values() if entry.status == Entry.Status.EXPECTED)
    return visit.render("public/door.html", at=tournament, expected=expected, own=own and roll[own.pk])


@page(Role.REFEREE)
def check_in(visit: Visit) -> HttpResponse:
    entries = visit.roll.values()
    elsewhere = Entry.objects.filter(tournament__league=visit.tournament.league_id or "", tournament__status="finished")
    return visit.render(
        "desk/check-in.html",
        entries=alphabetical(each for each in entries if each.coming),
        waiting=[entry for entry in entries if entry.status == Entry.Status.WAITING],
        regulars=set(elsewhere.exclude(status__in=Entry.ABSENT).values_list("player", flat=True)),
        present=sum(entry.active for entry in entries),
        url=check_in_url(visit.request, visit.tournament),
    )


@button
def switch(visit: Visit) -> None:
    tournaments.configure(visit.actor, visit.tournament, **visit.clean(SwitchesForm))
