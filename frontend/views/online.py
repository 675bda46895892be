"""Playing in the browser."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from frontend.forms.online import GuestForm, TableForm
from frontend.views.base import READ_ONLY, PageContext, page
from gameplay.messages import explain
from gameplay.rules.online.deal import Deal
from gameplay.rules.refusal import Refusal
from gameplay.rules.seats import Seat
from tournaments.accounts.actor import Actor, as_guest
from tournaments.accounts.links import absolute_url
from tournaments.models import Match
from tournaments.online.actions import friendlies
from tournaments.online.queries import in_play_online, seat_of, table_of
from tournaments.queries.entries import label_of
from tournaments.queries.tables import TableView, tables_of


def _guest(context: PageContext, name: str | None = None) -> Actor:
    """Return the visitor as a guest, and remember them in the session.

    Both taps of a double tap can arrive with no session. They send the same form key, and so become one guest.
    """
    form_key = context.request.POST.get("once")
    secret = form_key and salted_hmac("guest", f"{form_key} {context.request.META.get('CSRF_COOKIE')}").hexdigest()
    guest, session = as_guest(context.actor, secret), context.request.session
    session["guest"] = guest.guest
    session["guest_name"] = name or session.get("guest_name", "")
    return guest


def _default_names() -> dict[str, dict[str, str]]:
    """Return the names, by seat, for bots and for guests who gave none."""
    bots = {"N": _("Kate"), "E": _("Rita"), "S": _("Doc"), "W": _("Billy")}
    guests = {"N": _("Rookie"), "E": _("Stranger"), "S": _("Drifter"), "W": _("Ranger")}
    return {
        "bots": {seat: _("%(name)s (bot)") % {"name": name} for seat, name in bots.items()},
        "guests": guests,
    }


def names_at(context: PageContext) -> dict[Seat, str]:
    if context.scoped:
        return {seat: label_of(context.entries_by_id, entry) for seat, entry in context.log.state.players.items()}
    seats, default_names = Deal.from_json(table_of(context.log.pk).deal).seats, _default_names()
    return {seat: each.name or default_names["bots" if each.bot else "guests"][seat] for seat, each in seats.items()}


def series_of(context: PageContext) -> TableView | None:
    """Return the game's table with its score, if the game is one of several."""
    if not context.scoped or context.game.match_id is None:
        return None
    (table,) = tables_of(Match.objects.filter(pk=context.game.match_id), context.tournament, context.entries_by_id)
    return table if len(table.games) > 1 else None


@page()
def new(context: PageContext) -> HttpResponse:
    initial = {"name": context.request.session.get("guest_name", ""), "players": 4, "bots": 0, "strength": 2}
    form = TableForm(context.posted, initial=initial)
    if not form.is_valid():
        return context.render("online/new.html", form=form)
    given = dict(form.cleaned_data)
    guest = _guest(context, given.pop("name"))
    game_id = context.once(lambda: friendlies.create(context.request.META["REMOTE_ADDR"], **given))
    context.request.session["strength"] = given["strength"]
    friendlies.sit(guest, game_id, context.request.session["guest_name"])
    return redirect("table", game_id)


@page(methods=READ_ONLY)
def table(context: PageContext) -> HttpResponse:
    online_table, match_game = table_of(context.log.pk), context.game if context.scoped else None
    seat = seat_of(context.actor, online_table, match_game)
    if match_game and not in_play_online(match_game):
        return redirect(context.url("me")) if seat else redirect("game", match_game.pk)
    series = series_of(context)
    return context.render(
        "online/table.html",
        frame="tournament.html" if match_game else "base.html",
        game=context.log,
        match_game=match_game,
        series=series,
        next_game=series and match_game and next(iter(series.games[match_game.number :]), None),
        called=match_game and context.tournament.calls.filter(match=match_game.match).exists(),
        form=GuestForm(initial={"name": context.request.session.get("guest_name", "")}),
        url=absolute_url(context.request, context.request.path),
        setting={
            "game": online_table.pk,
            "seat": seat,
            "names": names_at(context) if match_game else None,
            **_default_names(),
        },
    )


@page(methods=("POST",))
def sit(context: PageContext) -> HttpResponse:
    """Seat the visitor as a guest.

    It does not use `context.once`: a guest keeps their seat anyway, and skipping a second tap would leave that tap
    without its session.
    """
    try:
        name = context.clean(GuestForm)["name"]
        friendlies.sit(_guest(context, name), context.log.pk, name)
    except Refusal as refusal:
        messages.error(context.request, explain(refusal))
    return redirect("table", context.log.pk)


def fill(context: PageContext) -> None:
    friendlies.fill(context.actor, context.log.pk, context.request.session.get("strength", 2))


def rematch(context: PageContext) -> str:
    return reverse(
        "table", args=[friendlies.rematch(context.actor, context.log.pk, context.request.META["REMOTE_ADDR"])]
    )
