"""The projector's page, and the sheets to print."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar, cast

from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _

from frontend.views.base import READ_ONLY, PageContext, page, shared
from frontend.views.public.bracket import BracketPage
from tournaments.accounts.links import (
    absolute_url,
    check_in_url,
    player_url,
    referee_url,
)
from tournaments.accounts.permissions import Role
from tournaments.formats.categories import in_order
from tournaments.models import Entry, Tournament
from tournaments.queries.categories import categories_of, podiums, ranked_apart, rows_by_category
from tournaments.queries.diplomas import diplomas_of
from tournaments.queries.directory import alphabetical
from tournaments.queries.entries import shows_hidden_surnames
from tournaments.queries.queue import QueueView
from tournaments.queries.standings import NamedRow, standings_of
from tournaments.queries.tables import Board
from tournaments.queries.teams import by_team, club_heading, shown_teams

Item = TypeVar("Item")

# What can be read from the back of a room, on one screen.
NAMES_A_SLIDE, NAMES_A_COLUMN, TABLES_A_SLIDE, LEADERS, BRACKET_HEIGHT = 45, 15, 9, 24, 720
# What fits on a sheet of A4 under its heading. Each printed page gets that heading.
ITEMS_A_PAGE = {"pairings": 48, "slips": 4, "standings": 24, "players": 12, "teams": 24, "diplomas": 1}

FOR_THE_WALL = ("pairings", "standings")  # These offer a copy without the hidden surnames.
LISTS = ("pairings", "standings", "players")  # These can be printed with a page for each team or category.


def _split(items: Sequence[Item], most: int) -> list[Sequence[Item]]:
    """Split the items into as few parts of at most `most` as possible, all about the same size."""
    size = math.ceil(len(items) / math.ceil(len(items) / most)) if items else 1
    return _chunks(items, size)


def _chunks(items: Sequence[Item], size: int) -> list[Sequence[Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def _columns(rows: Sequence[Item], most: int) -> list[Sequence[Item]]:
    """Split the rows into columns of at most `most`, and at least two."""
    return _split(rows, min(most, math.ceil(len(rows) / 2)))


def _by_name(boards: list[Board], ranked: Sequence[NamedRow] = ()) -> list[dict[str, Any]]:
    """Return everybody's latest seat or bye, and their rank, in alphabetical order."""
    rows: dict[str, dict[str, Any]] = {}
    for board in boards:
        rows |= {entry.pk: {"name": entry.label, "bye": True} for entry in board.scoring_byes}
        rows |= {entry.pk: {"name": entry.label, "free": True} for entry in board.free}
        for table in board.tables:
            rows |= {
                seat.entry.pk: {"name": seat.entry.label, "match": table.match, "seat": seat.seat}
                for seat in table.seats
            }
    for row in ranked:
        rows.setdefault(row["entry"], {"name": row["label"]})["rank"] = row["rank"]
    return alphabetical(({**row, "entry": entry} for entry, row in rows.items()), lambda row: row["name"])


def shown_standings(context: PageContext) -> list[NamedRow]:
    """Return the standings that the room wants: the final ones, or else the stage's. A bracket shows itself instead."""
    if context.tournament.status == Tournament.Status.FINISHED:
        return [{**row, "rank": row["place"]} for row in standings_of(context.tournament, context.entries_by_id)]
    if context.progress.stage.is_bracket:
        return []
    rows = standings_of(context.tournament, context.entries_by_id, context.progress.stage)
    return [row for row in rows if row["played"] or row["points"]]


def _open_play_values(queue: QueueView, ranked: list[NamedRow]) -> dict[str, Any]:
    """Return the tables in play, newest first, since those are the ones that people are looking for."""
    newest = sorted(queue.playing, key=lambda table: -table.match.table)
    return {
        "queue": queue,
        "table_slides": _split(newest, TABLES_A_SLIDE) or [[]],
        "ranked": ranked,
        "last_called": queue.round.matches.count(),
    }


def rankings_of(context: PageContext, ranked: list[NamedRow]) -> dict[str, list[NamedRow]]:
    """Return each category's standings, after everybody's under "" unless the categories play apart."""
    by_category = rows_by_category(context.tournament, ranked)
    if context.tournament.status == Tournament.Status.FINISHED:
        by_category = {name: [{**row, "rank": row["place"]} for row in rows] for name, rows in by_category.items()}
    return by_category if ranked_apart(context.tournament, context.entries_by_id) else {"": ranked, **by_category}


@shared("from")
@page(methods=READ_ONLY)
def projector(context: PageContext) -> HttpResponse:
    progress = context.progress
    boards = [context.board(round_) for round_ in progress.in_play]
    in_bracket = progress.begun and progress.stage.is_bracket
    ranked = shown_standings(context)
    rankings = rankings_of(context, ranked)
    shown_ranks = rankings.get("") or [row for rows in rankings.values() for row in rows]
    queue = context.queue if boards else None
    names = _by_name(boards, shown_ranks) if not queue and (boards or len(ranked) > LEADERS) else []
    values: dict[str, Any] = _open_play_values(queue, ranked) if queue else {}
    if in_bracket:
        values = BracketPage(context, progress.stage).template_values(no_taller_than=BRACKET_HEIGHT)
    values |= podiums(context.tournament, context.entries_by_id)
    teams = shown_teams(context.tournament, context.entries_by_id)
    return context.render(
        "desk/projector.html",
        round=next(iter(progress.in_play), progress.current),
        name_slides=[(rows[0], rows[-1], _columns(rows, NAMES_A_COLUMN)) for rows in _split(names, NAMES_A_SLIDE)],
        with_tables=bool(boards),
        with_ranks=bool(ranked),
        leaders=[(category, _columns(rows[:LEADERS], LEADERS)) for category, rows in rankings.items() if rows],
        team_slides=[_columns(rows, LEADERS) for rows in _split(teams, LEADERS)],
        out=[table for board in boards for table in board.out],
        public_url=absolute_url(context.request, context.url("pairings")),
        **values,
    )


@page(Role.ORGANISER)
def paper(context: PageContext) -> HttpResponse:
    if context.request.GET.get("names") == "short":
        context = replace(context, staff_only=False)
    sheet, request = context.kwargs["sheet"], context.request
    boards = [context.board(round_) for round_ in context.progress.shown_rounds]
    by_name = alphabetical(context.entries_by_id.values())
    links = context.tournament.referee_links.filter(revoked=False)
    public_url = absolute_url(request, context.url("pairings"))
    contents: dict[str, Callable[[], Sequence[Any]]] = {
        "pairings": lambda: _by_name(boards),
        "slips": lambda: [slip for board in boards for table in board.out for slip in table.unplayed],
        "standings": lambda: standings_of(context.tournament, context.entries_by_id),
        "referees": lambda: [referee_url(request, link) for link in links],
        "players": lambda: [(entry, player_url(request, entry)) for entry in by_name if entry.active or entry.absent],
        "check-in": lambda: [check_in_url(request, context.tournament)],
        "poster": lambda: [public_url],
        "teams": lambda: shown_teams(context.tournament, context.entries_by_id),
        "diplomas": lambda: diplomas_of(context.tournament, context.entries_by_id),
    }
    if sheet not in contents:
        raise Http404
    groupings = _groupings(context) if sheet in LISTS else {}
    by = request.GET.get("by") if request.GET.get("by") in groupings else None
    groups = _grouped(context, sheet, contents[sheet](), by) if by else {"": contents[sheet]()}
    pages = [(name, part) for name, items in groups.items() for part in _chunks(items, ITEMS_A_PAGE.get(sheet, 2))]
    if sheet == "pairings":
        pages = [(name, _columns(rows, len(rows))) for name, rows in pages]
    return context.render(
        f"paper/{sheet}.html",
        pages=pages,
        has_surnames=sheet in FOR_THE_WALL and shows_hidden_surnames(context.entries_by_id),
        round=context.progress.current,
        groupings=groupings,
        by=by,
        by_heading=groupings.get(by or ""),
        club_heading=club_heading(context.tournament),
    )


def _groupings(context: PageContext) -> dict[str, str]:
    """Return the ways in which this tournament's lists can be split into pages, each with its heading."""
    found = {"team": club_heading(context.tournament)} if context.tournament.teams else {}
    if categories_of(context.tournament, context.entries_by_id):
        found["category"] = _("Category")
    return found


def _grouped(context: PageContext, sheet: str, items: Sequence[Any], by: str) -> Mapping[str, Sequence[Any]]:
    """Split a list by team or by category. Those who have none come last, and standings are ranked by category."""

    def entry_of(item: Any) -> Entry:
        return cast(Entry, item[0]) if sheet == "players" else context.entries_by_id[item["entry"]]

    if by == "team":
        return by_team(items, lambda item: entry_of(item).shown_club)
    names = in_order((entry_of(item).category for item in items), context.tournament.categories)
    groups = {name: [item for item in items if entry_of(item).category == name] for name in names}
    return groups | rows_by_category(context.tournament, items) if sheet == "standings" else groups
