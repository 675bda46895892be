"""Playing in the browser."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from frontend.forms.online import GuestForm, TableForm
from frontend.views.page import READ_ONLY, Visit, page
from gameplay.rules.online.deal import Deal
from gameplay.rules.refusal import Refusal
from gameplay.rules.seats import Seat
from gameplay.wording import explain
from tournaments.accounts.actor import Actor, as_guest
from tournaments.accounts.links import shareable
from tournaments.actions import friendlies
from tournaments.queries.online import in_play_online, seat_of, table_of
from tournaments.queries.roll import label_of


def _guest(visit: Visit, name: str | None = None) -> Actor:
    """Both taps of a double tap can arrive with no session. They send the same form key, and so become one guest."""
    form_key = visit.request.POST.get("once")
    secret = form_key and salted_hmac("guest", f"{form_key} {visit.request.META.get('CSRF_COOKIE')}").hexdigest()
    guest, session = as_guest(visit.actor, secret), visit.request.session
    session["guest"] = guest.guest
    session["guest_name"] = name or session.get("guest_name", "")
    return guest


def _stand_ins() -> dict[str, dict[str, str]]:
    """By seat, the names of bots and of people who gave none."""
    bots = {"N": _("Kate"), "E": _("Rita"), "S": _("Doc"), "W": _("Billy")}
    return {
        "bots": {seat: _("%(name)s (bot)") % {"name": name} for seat, name in bots.items()},
        "guests": {seat: _("Player %(seat)s") % {"seat": seat} for seat in bots},
    }


def names_at(visit: Visit) -> dict[Seat, str]:
    if visit.scoped:
        return {seat: label_of(visit.roll, entry) for seat, entry in visit.log.state.players.items()}
    seats, stand_ins = Deal.from_json(table_of(visit.log.pk).deal).seats, _stand_ins()
    return {seat: each.name or stand_ins["bots" if each.bot else "guests"][seat] for seat, each in seats.items()}


@page()
def new(visit: Visit) -> HttpResponse:
    usual = {"name": visit.request.session.get("guest_name", ""), "players": 4, "bots": 0, "strength": 2}
    form = TableForm(visit.posted, initial=usual)
    if not form.is_valid():
        return visit.render("online/new.html", form=form)
    given = dict(form.cleaned_data)
    guest = _guest(visit, given.pop("name"))
    game_id = visit.once(lambda: friendlies.create(visit.request.META["REMOTE_ADDR"], **given))
    visit.request.session["strength"] = given["strength"]
    friendlies.sit(guest, game_id, visit.request.session["guest_name"])
    return redirect("table", game_id)


@page(methods=READ_ONLY)
def table(visit: Visit) -> HttpResponse:
    found, link = table_of(visit.log.pk), visit.game if visit.scoped else None
    seat = seat_of(visit.actor, found, link)
    if link and not in_play_online(link):
        return redirect(visit.url("me")) if seat else redirect("game", link.pk)
    return visit.render(
        "online/table.html",
        frame="tournament.html" if link else "base.html",
        game=visit.log,
        link=link,
        called=link and visit.tournament.calls.filter(match=link.match).exists(),
        form=GuestForm(initial={"name": visit.request.session.get("guest_name", "")}),
        url=shareable(visit.request, visit.request.path),
        setting={
            "game": found.pk,
            "seat": seat,
            "names": names_at(visit) if link else None,
            **_stand_ins(),
        },
    )


@page(methods=("POST",))
def sit(visit: Visit) -> HttpResponse:
    """It needs no receipt, because a guest keeps their seat, and one would leave a second tap without its session."""
    try:
        name = visit.clean(GuestForm)["name"]
        friendlies.sit(_guest(visit, name), visit.log.pk, name)
    except Refusal as refusal:
        messages.error(visit.request, explain(refusal))
    return redirect("table", visit.log.pk)


def fill(visit: Visit) -> None:
    friendlies.fill(visit.actor, visit.log.pk, visit.request.session.get("strength", 2))


def rematch(visit: Visit) -> str:
    return reverse("table", args=[friendlies.rematch(visit.actor, visit.log.pk, visit.request.META["REMOTE_ADDR"])])
