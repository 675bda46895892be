"""The overlay for a video stream, and the organiser's page that chooses its table."""

from dataclasses import replace
from typing import Any

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.utils.translation import gettext as _

from frontend.tags import figure
from frontend.views.base import READ_ONLY, PageContext, page
from frontend.views.desk.displays import BRACKET_HEIGHT, rankings_of, shown_standings
from frontend.views.public.bracket import BracketPage
from frontend.views.referee.console import games_json
from gameplay.rules.codec import Json
from tournaments.accounts.actor import Actor
from tournaments.accounts.links import overlay_url
from tournaments.accounts.permissions import Role
from tournaments.models import Stream, Tournament
from tournaments.queries.streams import featurable_tables, featured_table, stream_of, stream_opened_by
from tournaments.queries.tables import TableView

LEADERS = 10


@page(Role.ORGANISER, methods=READ_ONLY)
def controls(context: PageContext) -> HttpResponse:
    stream = stream_of(context.tournament)
    tables = featurable_tables(context.tournament, context.progress, context.entries_by_id) if stream else []
    return context.render(
        "desk/stream.html",
        stream=stream,
        url=stream and overlay_url(context.request, stream),
        tables=tables,
        unused=stream and stream.table and all(table.match.at_table != stream.table for table in tables),
    )


@page(methods=READ_ONLY)
def overlay(context: PageContext) -> HttpResponse:
    """Serve the overlay to whoever has its key. It shows what the public would see, whoever is signed in."""
    request = context.request
    stream, language = stream_opened_by(request.GET.get("key", "")), request.GET.get("language", "")
    with translation.override(language if language in dict(settings.LANGUAGES) else translation.get_language()):
        if stream is None:
            return render(request, "desk/overlay.html", status=403)
        context = replace(context, kwargs={"tournament": stream.tournament_id}, actor=Actor())
        return context.render("desk/overlay.html", **_overlay_values(context, stream))


def _overlay_values(context: PageContext, stream: Stream) -> dict[str, Any]:
    table = featured_table(stream, context.progress, context.entries_by_id)
    return {
        "stream": stream,
        "round": table.match.round if table and not table.match.finished else context.progress.current,
        "featured": table and _game_json(table),
        **_between_games(context, table),
    }


def _game_json(table: TableView) -> Json | None:
    """Serialise the table's current game as the `FeaturedGame` type of static/js/desk/overlay.js."""
    if table.game is None:
        return None
    game = next(each for each in games_json([table]) if each["id"] == table.game.pk)
    title = [_("Table %(number)s") % {"number": table.match.at_table}]
    if game["number"]:
        title.append(_("Game %(number)s") % {"number": game["number"]})
        title.append(" – ".join(figure(seat.score or 0) for seat in table.seats))
    return {**game, "atTable": table.match.at_table, "title": " · ".join(title)}


def _between_games(context: PageContext, table: TableView | None) -> dict[str, Any]:
    """Return the bracket in play, or else the leaders. Where categories play apart, those are of the table's."""
    progress = context.progress
    if progress.stage.is_bracket and context.tournament.status == Tournament.Status.RUNNING:
        return BracketPage(context, progress.stage).template_values(no_taller_than=BRACKET_HEIGHT)
    rankings = rankings_of(context, shown_standings(context))
    own = table.seats[0].entry.category if table else ""
    category = next((name for name in ("", own) if name in rankings), next(iter(rankings), ""))
    return {"category": category, "leaders": rankings.get(category, [])[:LEADERS]}
