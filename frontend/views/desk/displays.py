"""The projector's page, and the sheets to print."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from django.http import Http404, HttpResponse

from frontend.views.base import READ_ONLY, PageContext, page, shared
from frontend.views.public.bracket import BracketPage
from tournaments.accounts.links import absolute_url, check_in_url, player_url, referee_url
from tournaments.accounts.permissions import Role
from tournaments.queries.directory import alphabetical
from tournaments.queries.standings import podium, standings_of
from tournaments.queries.tables import Board

Item = TypeVar("Item")

# What can be read from the back of a room, on one screen.
NAMES_A_SLIDE, ROWS_A_SLIDE, STANDINGS_SLIDES, BRACKET_HEIGHT = 39, 24, 2, 720


def _slides(items: Sequence[Item], size: int) -> list[Sequence[Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def _seats_by_name(boards: list[Board]) -> list[dict[str, Any]]:
    """Return everybody's latest seat or bye, in alphabetical order."""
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
def projector(context: PageContext) -> HttpResponse:
    progress = context.progress
    boards = [context.board(round_) for round_ in progress.in_play]
    in_bracket = progress.begun and progress.stage.is_bracket
    rows = standings_of(context.tournament, context.entries_by_id, progress.stage) if not in_bracket else []
    scored = [row for row in rows if row["played"] or row["points"]]
    values: dict[str, Any] = {}
    if in_bracket:
        values = BracketPage(context, progress.stage).template_values(no_taller_than=BRACKET_HEIGHT)
    values["podium"] = podium(context.tournament, context.entries_by_id)
    return context.render(
        "desk/projector.html",
        round=next(iter(progress.in_play), progress.current),
        name_slides=_slides(_seats_by_name(boards), NAMES_A_SLIDE),
        standings_slides=_slides(scored, ROWS_A_SLIDE)[:STANDINGS_SLIDES],
        out=[table for board in boards for table in board.out],
        public_url=absolute_url(context.request, context.url("pairings")),
        **values,
    )


@page(Role.ORGANISER)
def paper(context: PageContext) -> HttpResponse:
    sheet, request = context.kwargs["sheet"], context.request
    boards = [context.board(round_) for round_ in context.progress.shown_rounds]
    by_name = alphabetical(context.entries_by_id.values())
    links = context.tournament.referee_links.filter(revoked=False)
    contents: dict[str, Callable[[], object]] = {
        "pairings": lambda: _seats_by_name(boards),
        "slips": lambda: [slip for board in boards for table in board.out for slip in table.unplayed],
        "standings": lambda: standings_of(context.tournament, context.entries_by_id),
        "referees": lambda: [referee_url(request, link) for link in links],
        "players": lambda: [(entry, player_url(request, entry)) for entry in by_name if entry.active or entry.absent],
        "check-in": lambda: [check_in_url(request, context.tournament)],
    }
    if sheet not in contents:
        raise Http404
    return context.render(f"paper/{sheet}.html", items=contents[sheet](), round=context.progress.current)
