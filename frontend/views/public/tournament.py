"""A tournament's public pages: pairings, standings and each player's results."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect

from frontend.views.base import READ_ONLY, PageContext, is_local, page, shared
from tournaments.actions.setup import timetable
from tournaments.formats.categories import category_for
from tournaments.formats.names import fold, searchable
from tournaments.formats.open_play.standings import least_games
from tournaments.models import Entry, Round, Stage
from tournaments.queries.categories import categories_of, category_rows, podiums
from tournaments.queries.directory import alphabetical
from tournaments.queries.personal import personal_pages, ranks_of
from tournaments.queries.progress import withdrawn_round
from tournaments.queries.standings import NamedRow, number, podium_of, qualifiers, standings_of
from tournaments.queries.tables import SeatView, TableView
from tournaments.queries.teams import club_heading, teams_of


def choose_language(request: HttpRequest, code: str) -> HttpResponse:
    """Set the language cookie. This is a plain link, so that the pages that offer it need no CSRF token."""
    if code not in dict(settings.LANGUAGES):
        raise Http404
    back = request.GET.get("back", "")
    response = HttpResponseRedirect(back if is_local(back) else "/")
    response.set_cookie(settings.LANGUAGE_COOKIE_NAME, code, settings.LANGUAGE_COOKIE_AGE, samesite="Lax")
    return response


@page(methods=READ_ONLY)
def rules(context: PageContext) -> HttpResponse:
    return context.render("public/rules.html")


@shared("q")
@page(methods=READ_ONLY)
def pairings(context: PageContext) -> HttpResponse:
    withdrawn = withdrawn_round(context.tournament, context.progress)
    if withdrawn and context.kwargs.get("round") == withdrawn:
        return context.render("public/withdrawn.html", number=withdrawn)
    rounds = [context.round] if "round" in context.kwargs else context.progress.shown_rounds
    if not rounds:
        waiting = [entry for entry in context.entries_by_id.values() if entry.status == Entry.Status.WAITING]
        coming = alphabetical(entry for entry in context.entries_by_id.values() if entry.coming)
        return context.render(
            "public/waiting.html",
            entries=coming,
            waiting=waiting,
            withdrawn=withdrawn,
            opens=timetable.sign_up_opens(context.tournament),
        )
    if not rounds[0].public:
        raise Http404
    sought = context.request.GET.get("q", "")[:80]
    words = fold(sought).split()
    found = {
        pk
        for pk, entry in context.entries_by_id.items()
        if words and all(word in searchable(entry.label) for word in words)
    }
    boards = [context.board(round_) for round_ in rounds]
    tables = (table for board in boards for table in board.tables)
    return context.render(
        "public/pairings.html",
        boards=boards,
        queue=context.queue if rounds == context.progress.in_play else None,
        withdrawn=withdrawn,
        earlier=not set(rounds) & set(context.progress.shown_rounds),
        sought=sought,
        found=found,
        passed_over={table.match for table in tables if words and not found & {seat.entry.pk for seat in table.seats}},
        **podiums(context.tournament, context.entries_by_id),
    )


@shared("category")
@page(methods=READ_ONLY)
def standings(context: PageContext) -> HttpResponse:
    """Show the standings: by default the current stage's while it is in play, and the overall ones at the end."""
    tournament, progress = context.tournament, context.progress
    several = len(progress.begun) > 1 or progress.stage.groups > 1
    by_default = (
        progress.stage if several and not (progress.stage.is_bracket or progress.status == "finished") else None
    )
    stage = context.stage if "stage" in context.kwargs else by_default
    rows = standings_of(tournament, context.entries_by_id, stage)
    following = progress.stage_after(stage or progress.stage) if stage or not several else None
    going_on = qualifiers(following, progress, rows) if following else set()
    choices = _standings_choices(context)
    category = category_for(context.request.GET.get("category", ""), choices["categories"])
    if category in choices["categories"]:
        rows = category_rows(tournament, rows, category)
        shown_podiums: Mapping[str, Any] = {} if stage else {"podium": podium_of(tournament, rows)}
    else:
        category = ""
        shown_podiums = {} if stage else podiums(tournament, context.entries_by_id)
    groups: list[int | None] = [*sorted({row["group"] for row in rows if stage and row["group"]})] or [None]
    grouped = [(group, [row for row in rows if not group or row["group"] == group]) for group in groups]
    return context.render(
        "public/standings.html",
        stage=stage,
        by_points=not (stage or progress.stage).is_bracket and (stage or len(progress.begun) == 1),
        least_games=least_games((stage or progress.stage).rules),
        several=several,
        groups=grouped,
        going_on=going_on,
        following=following,
        above_the_cut={_last_above_the_cut(members, going_on) for _group, members in grouped},
        category=category,
        **choices,
        **shown_podiums,
    )


def _standings_choices(context: PageContext) -> dict[str, Any]:
    """Return what the links between everybody's standings, each category's and the team table need."""
    prefix = "embed-" if hasattr(context.request, "embedded") else ""
    return {
        "categories": categories_of(context.tournament, context.entries_by_id),
        "address": context.request.path if "stage" in context.kwargs else context.url(f"{prefix}standings"),
        "teams_address": context.url(f"{prefix}teams"),
    }


@shared()
@page(methods=READ_ONLY)
def teams(context: PageContext) -> HttpResponse:
    return context.render(
        "public/teams.html",
        teams=teams_of(context.tournament, context.entries_by_id),
        club_heading=club_heading(context.tournament),
        **_standings_choices(context),
    )


def _last_above_the_cut(rows: list[NamedRow], going_on: set[str]) -> str | None:
    """Return the entry under which the cut line is drawn. There is none if everybody goes on, or nobody has played."""
    through = [row for row in rows if row["entry"] in going_on]
    if not through or through[-1] is rows[-1] or not any(row["played"] for row in through):
        return None
    return through[-1]["entry"]


@shared()
@page(methods=READ_ONLY)
def player(context: PageContext) -> HttpResponse:
    """Show a player's results, and how each figure in their row of the standings is made up."""
    progress, entry_id = context.progress, context.entry.pk
    own = personal_pages(context.tournament, progress, context.entries_by_id, [entry_id], progress.published)[entry_id]
    stages = [stage for stage in progress.begun if not stage.is_bracket]
    return context.render(
        "public/player.html",
        entry=own.entry,
        results=own.results,
        byes=own.byes,
        free_rounds=own.free_rounds,
        rank=ranks_of(context.tournament, progress, [entry_id])[entry_id],
        stages=[
            breakdown
            for stage in stages
            if (breakdown := _tiebreak_breakdown(context, own.entry, stage, own.results, own.byes))
        ],
    )


def _tiebreak_breakdown(
    context: PageContext, entry: Entry, stage: Stage, results: list[tuple[TableView, SeatView]], byes: list[Round]
) -> dict[str, Any] | None:
    rows = {row["entry"]: row for row in standings_of(context.tournament, context.entries_by_id, stage)}
    row = rows.get(entry.pk)
    played = [(table, own) for table, own in results if own.finish and table.match.round.stage_id == stage.pk]
    if row is None:
        return None
    return {
        "stage": stage,
        "row": row,
        "results": played,
        "byes": [bye for bye in byes if bye.stage_id == stage.pk],
        "adjustments": list(stage.adjustments.filter(entry=entry).values_list("points", flat=True)),
        "counts": [count for _, own in played if own.finish for count in own.finish.cards_left],
        "opponents": [
            (table.match.round, seat, own, rows[seat.entry.pk])
            for table, own in played
            for seat in table.seats
            if seat != own and seat.entry.pk in rows
        ],
    }


@shared()
@page(methods=READ_ONLY)
def about(context: PageContext) -> HttpResponse:
    scale = sorted(context.tournament.scale.items(), reverse=True)
    return context.render("public/about.html", scale=[(size, map(number, points)) for size, points in scale])
