"""The referee's page. It is drawn in the browser, so that it keeps working while the network does not."""

from django.http import HttpResponse
from django.middleware.csrf import get_token

from frontend.views.page import Visit, page
from gameplay.rules.codec import Json
from tournaments.models import Match, Round
from tournaments.permissions import Role, referee_at
from tournaments.queries.tables import TableView, tables_of


@page(Role.REFEREE)
def console(visit: Visit) -> HttpResponse:
    round_ = visit.round if "round" in visit.address else visit.outlook.current
    rounds = [round_] if "round" in visit.address else [round_, *visit.outlook.in_play]
    matches = Match.objects.filter(
        round__in=[each for each in rounds if each], round__status__in=Round.PUBLIC
    )
    get_token(visit.request)  # sets the cookie that the page sends results with
    return visit.render(
        "console.html",
        round=round_,
        referee=referee_at(visit.actor, visit.tournament),
        games=games_json(tables_of(matches, visit.tournament, visit.roll)),
    )


def games_json(tables: list[TableView]) -> list[Json]:
    """The `Game` type of static/js/types.d.ts."""
    return [
        {
            "id": game.pk,
            "round": table.match.round.number,
            "table": table.match.table,
            "overtime": table.overtime,
            "seq": game.seq,
            "state": game.snapshot,
            "players": [{"seat": seat.seat, "name": seat.entry.label} for seat in table.seats],
        }
        for table in tables
        for game in table.games
    ]
