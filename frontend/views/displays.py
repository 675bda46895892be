"""The projector, and paper."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from django.http import Http404, HttpResponse

from frontend.views.page import READ_ONLY, Visit, page, shared
from frontend.views.stage import BracketPage
from tournaments.accounts.links import check_in_url, player_url, referee_url, shareable
from tournaments.permissions import Role
from tournaments.queries.directory import alphabetical
from tournaments.queries.standings import podium, standings_of
from tournaments.queries.tables import Board

Item = TypeVar("Item")

# What can be read from the back of a room, on one screen.
NAMES_A_SLIDE, ROWS_A_SLIDE, STANDINGS_SLIDES, BRACKET_HEIGHT = 39, 24, 2, 720


def _pages(items: Sequence[Item], size: int) -> list[Sequence[Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def _by_name(boards: list[Board]) -> list[dict[str, Any]]:
    """Everybody's latest seat or bye, in alphabetical order."""
    rows: dict[str, dict[str, Any]] = {}
    for board in boards:
        rows |= {entry.pk: {"name": entry.label} for entry in board.scoring_byes}
        rows |= {entry.pk: {"name": entry.label, "free": True} for entry in board.free}
        for table in board.tables:
            for seat in table.seats:
                where = {"table": table.match.spot, "seat": seat.seat, "first": seat.seat == table.first}
                rows[seat.entry.pk] = {"name": seat.entry.label, **where}
    return alphabetical(rows.values(), lambda row: row["name"])


@shared("from")
@page(methods=READ_ONLY)
def projector(visit: Visit) -> HttpResponse:
    outlook = visit.outlook
    boards = [visit.board(round_) for round_ in outlook.in_play]
    in_bracket = outlook.begun and outlook.stage.is_bracket
    rows = standings_of(visit.tournament, visit.roll, outlook.stage) if not in_bracket else []
    return visit.render(
        "public/projector.html",
        round=next(iter(outlook.in_play), outlook.current),
        name_slides=_pages(_by_name(boards), NAMES_A_SLIDE),
        standings_slides=_pages([row for row in rows if row["played"] or row["points"]], ROWS_A_SLIDE)[
            :STANDINGS_SLIDES
        ],
        out=[table for board in boards for table in board.out],
        public_url=shareable(visit.request, visit.url("pairings")),
        **{
            **(BracketPage(visit, outlook.stage).context(no_taller_than=BRACKET_HEIGHT) if in_bracket else {}),
            "podium": podium(visit.tournament, visit.roll),
        },
    )


@page(Role.ORGANISER)
def paper(visit: Visit) -> HttpResponse:
    sheet, request = visit.address["sheet"], visit.request
    boards = [visit.board(round_) for round_ in visit.outlook.on_show]
    by_name = alphabetical(visit.roll.values())
    links = visit.tournament.referee_links.filter(revoked=False)
    contents: dict[str, Callable[[], object]] = {
        "pairings": lambda: _by_name(boards),
        "slips": lambda: [slip for board in boards for table in board.out for slip in table.unplayed],
        "standings": lambda: standings_of(visit.tournament, visit.roll),
        "referees": lambda: [referee_url(request, link) for link in links],
        "players": lambda: [(entry, player_url(request, entry)) for entry in by_name if entry.active or entry.absent],
        "check-in": lambda: [check_in_url(request, visit.tournament)],
    }
    if sheet not in contents:
        raise Http404
    return visit.render(f"paper/{sheet}.html", items=contents[sheet](), round=visit.outlook.current)
