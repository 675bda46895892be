"""The referee's page. It is drawn in the browser, so that it keeps working while the network does not."""

import json
from collections.abc import Iterable
from functools import cache
from hashlib import sha256

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.csrf import get_token
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.i18n import JavaScriptCatalog

from frontend.views.base import READ_ONLY, PageContext, page
from frontend.views.manifests import manifest_response
from gameplay.rules.codec import Json
from gameplay.rules.seats import usual_seats
from gameplay.rules.turn_table import turn_table
from tournaments.accounts.permissions import Role, acting_referee
from tournaments.leagues.queries.nights import next_night
from tournaments.models import Match
from tournaments.online.queries import not_ready_at
from tournaments.queries.conflicts import conflicts_of
from tournaments.queries.reports import calls_of, reports_of
from tournaments.queries.tables import TableView
from tournaments.queries.warnings import warned_players


@page(Role.REFEREE)
def console(context: PageContext) -> HttpResponse:
    rounds = [context.round] if "round" in context.kwargs else context.progress.shown_rounds
    tables = [table for round_ in rounds if round_.public for table in context.tables(round_)]
    referee = acting_referee(context.actor, context.tournament)
    get_token(context.request)  # sets the cookie that the page sends results with
    return context.render(
        "referee/console.html",
        round=next(iter(rounds), None),
        referee=referee,
        next_night=referee and referee.regular and context.tournament.league and next_night(context.tournament.league),
        decided={
            str(command): status for command, status in context.tournament.versions.values_list("command", "status")
        },
        calls=calls_of(context.tournament, context.entries_by_id),
        has_head_referee=context.tournament.referee_links.filter(
            revoked=False, referees__head=True, referees__revoked=False
        ).exists(),
        versions=conflicts_of(context.tournament, context.entries_by_id) if referee and referee.head else [],
        warned=warned_players(context.tournament, context.entries_by_id),
        not_ready=not_ready_at(tables),
        reports=reports_of(context.tournament, context.entries_by_id),
        # The service worker finds this page by it when the referee's code is scanned with no network.
        link_digest=sha256(referee.link.key.encode()).hexdigest() if referee else "",
        games=games_json(tables, referee.tables if referee else ()),
    )


def games_json(tables: Iterable[TableView], assigned: Iterable[int] = ()) -> list[Json]:
    """Serialise the tables' games as the `Game` type of static/js/types.d.ts.

    A decided match leaves out the games that it did not need.
    """
    return [
        {
            "id": game.pk,
            "round": table.match.round.number,
            "table": str(table.match.spot),
            "number": number if len(table.games) > 1 else None,
            "overtime": table.overtime,
            "openPlay": table.match.round.stage.spec.has_queue,
            "online": table.match.is_online,
            "seatedItself": _seated_itself(table.match),
            "mine": table.match.at_table in assigned,
            "seq": game.seq,
            "state": game.snapshot,
            "players": [
                {
                    "seat": seat.seat,
                    "name": seat.entry.label,
                    "left": not seat.entry.active,
                    "seed": table.seeds.get(seat.entry.pk),
                }
                for seat in table.seats
            ],
        }
        for table in tables
        for number, game in enumerate(table.games, start=1)
        if game.snapshot["finished"] or not table.match.finished
    ]


def _seated_itself(match: Match) -> bool:
    """Whether it appeared with no action at the desk and reuses a table number, as in open play or a bracket."""
    if match.round.stage.spec.has_queue:
        return match.table != match.at_table
    return bool(match.key) and match.round.number > 1 and not match.key.startswith("U1.")


@cache
def _turn_tables() -> str:
    return json.dumps({players: turn_table(usual_seats(players)) for players in (2, 3, 4)}, separators=(",", ":"))


@cache_control(max_age=3600)
def turns(request: HttpRequest) -> HttpResponse:
    """Serve the rules engine's turn tables as a script, so that the browser needs no rules of its own."""
    return HttpResponse(f"const TURNS = {_turn_tables()};", content_type="text/javascript")


@cache_control(max_age=3600)
def words(request: HttpRequest, code: str) -> HttpResponseBase:
    """Serve the JavaScript translations.

    The language is in the URL, so that a cached copy is never in the wrong one.
    """
    if code not in dict(settings.LANGUAGES):
        raise Http404
    with translation.override(code):
        return JavaScriptCatalog.as_view(packages=["frontend"])(request)


@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Serve the service worker's script. It is at the root, because a worker only sees URLs below its own."""
    files = (path.relative_to(settings.STATIC_DIR) for path in sorted(settings.STATIC_DIR.rglob("*.*")))
    words = (reverse("words", args=[code]) for code, _name in settings.LANGUAGES)
    assets = [
        *(static(path.as_posix()) for path in files if path.suffix not in (".ts", ".png")),
        *words,
        reverse("turns"),
    ]
    script = f"self.ASSETS = {json.dumps(assets)};\nimportScripts({json.dumps(static('worker/offline.js'))});\n"
    engine = sha256(_turn_tables().encode()).hexdigest()  # any change in this script makes phones fetch all anew
    return HttpResponse(f"{script}// {engine}\n", content_type="text/javascript")


@page(methods=READ_ONLY)
def manifest(context: PageContext) -> HttpResponse:
    name = _("Referee at %(name)s") % {"name": context.tournament.name}
    return manifest_response(name, _("Referee"), context.url("console"))
