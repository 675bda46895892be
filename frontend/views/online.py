"""Playing in the browser."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from frontend.forms.online import STRENGTHS, GuestForm, TableForm
from frontend.views.page import Visit, page
from gameplay.rules.online.deal import Deal, Sitter
from gameplay.rules.seats import Seat
from tournaments.accounts.actor import Actor, as_guest
from tournaments.accounts.links import shareable
from tournaments.actions import friendlies
from tournaments.queries.online import find_table, in_play_online, seat_of
from tournaments.queries.roll import label_of


def _guest(visit: Visit, name: str | None = None) -> Actor:
    guest, session = as_guest(visit.actor), visit.request.session
    session["guest"] = guest.guest
    session["guest_name"] = name or session.get("guest_name", "")
    return guest


def _name_of(seat: Seat, sitter: Sitter) -> str:
    return f"{STRENGTHS[sitter.bot]} {seat}" if sitter.bot else sitter.name or _("Player %(seat)s") % {"seat": seat}


def names_at(visit: Visit) -> dict[Seat, str]:
    if visit.scoped:
        return {seat: label_of(visit.roll, entry) for seat, entry in visit.log.state.players.items()}
    table = find_table(visit.log.pk)
    assert table
    return {seat: _name_of(seat, sitter) for seat, sitter in Deal.from_json(table.deal).seats.items()}


@page()
def new(visit: Visit) -> HttpResponse:
    usual = {"name": visit.request.session.get("guest_name", ""), "players": 4, "bots": 0, "strength": 2}
    form = TableForm(visit.posted, initial=usual)
    if not form.is_valid():
        return visit.render("online/new.html", form=form)
    given = dict(form.cleaned_data)
    guest = _guest(visit, given.pop("name"))
    game_id = visit.once(lambda: friendlies.create(visit.request.META["REMOTE_ADDR"], **given))
    friendlies.sit(guest, game_id, visit.request.session["guest_name"])
    return redirect("table", game_id)


@page()
def table(visit: Visit) -> HttpResponse:
    found, link = find_table(visit.log.pk), visit.game if visit.scoped else None
    assert found
    if link and not in_play_online(link):
        return redirect("game", link.pk)
    return visit.render(
        "online/table.html",
        frame="tournament.html" if link else "base.html",
        game=visit.log,
        link=link,
        form=GuestForm(initial={"name": visit.request.session.get("guest_name", "")}),
        url=shareable(visit.request, visit.request.path),
        setting={
            "game": found.pk,
            "seat": seat_of(visit.actor, found, link),
            "names": names_at(visit) if link else None,
            "bots": {strength: str(name) for strength, name in STRENGTHS.items()},
        },
    )


def sit(visit: Visit) -> None:
    name = visit.clean(GuestForm)["name"]
    friendlies.sit(_guest(visit, name), visit.log.pk, name)


def fill(visit: Visit) -> None:
    friendlies.fill(visit.actor, visit.log.pk)


def rematch(visit: Visit) -> str:
    return reverse("table", args=[friendlies.rematch(visit.actor, visit.log.pk, visit.request.META["REMOTE_ADDR"])])
