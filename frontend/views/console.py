"""The referee's page. It is drawn in the browser, so that it keeps working while the network does not."""

from collections.abc import Iterable

from django.http import HttpResponse
from django.middleware.csrf import get_token

from frontend.views.page import Visit, page
from gameplay.rules.codec import Json
from tournaments.models import Match
from tournaments.permissions import Role, referee_at
from tournaments.queries.tables import TableView, tables_of


@page(Role.REFEREE)
def console(visit: Visit) -> HttpResponse:
    rounds = [visit.round] if "round" in visit.address else visit.outlook.on_show
    matches = Match.objects.filter(round__in=[round_ for round_ in rounds if round_.public])
    get_token(visit.request)  # sets the cookie that the page sends results with
    return visit.render(
        "console.html",
        round=next(iter(visit.outlook.in_play), rounds[-1]) if len(rounds) > 1 else next(iter(rounds), None),
        referee=referee_at(visit.actor, visit.tournament),
        games=games_json(tables_of(matches, visit.tournament, visit.roll)),
    )


def games_json(tables: Iterable[TableView]) -> list[Json]:
    """The `Game` type of static/js/types.d.ts. A decided match leaves out the games that it did not need."""
    return [
        {
            "id": game.pk,
            "round": table.match.round.number,
            "table": str(table.match.spot),
            "number": number if len(table.games) > 1 else None,
            "overtime": table.overtime,
            "seq": game.seq,
            "state": game.snapshot,
            "players": [
                {"seat": seat.seat, "name": seat.entry.label, "left": not seat.entry.active} for seat in table.seats
            ],
        }
        for table in tables
        for number, game in enumerate(table.games, start=1)
        if game.snapshot["finished"] or not table.match.finished
    ]
