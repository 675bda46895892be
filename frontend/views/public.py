"""What anybody can see."""

from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect

from frontend.views.league import with_head_count
from frontend.views.page import READ_ONLY, Visit, is_local, page, shared
from tournaments.accounts.organisers import needs_setup
from tournaments.actions import timetable
from tournaments.formats.names import fold, searchable
from tournaments.models import Entry, Round, Stage, Tournament, Visibility
from tournaments.permissions import leagues_of, listed_for, tournaments_of
from tournaments.queries.directory import alphabetical
from tournaments.queries.listing import on_today
from tournaments.queries.outlook import withdrawn_round
from tournaments.queries.personal import personal_pages, ranks_of
from tournaments.queries.standings import number, podium, standings_of
from tournaments.queries.tables import SeatView, TableView


@page(methods=READ_ONLY)
def home(visit: Visit) -> HttpResponse:
    """A league's nights are on its own page, until they are in play."""
    user = visit.actor.user
    leagues, tournaments = listed_for(visit.actor)
    at_the_venue = settings.OPEN_TO_LAN and not ip_address(visit.request.META["REMOTE_ADDR"]).is_global
    if at_the_venue:  # The code that `serve --lan` prints leads here.
        tournaments |= on_today().filter(visibility=Visibility.UNLISTED)
    apart = tournaments.filter(~Q(league__in=leagues) | Q(league=None) | Q(status=Tournament.Status.RUNNING))
    mine = set(tournaments_of(user).values_list("pk", flat=True)) if user else set()
    return visit.render(
        "public/home.html",
        leagues=leagues.order_by("name"),
        listed=Paginator(with_head_count(apart).order_by("-created_at"), 50).get_page(visit.request.GET.get("page")),
        mine=mine,
        hidden=at_the_venue,
        records=user and user.records.select_related("league"),
        newcomer=user and user.is_organiser and not mine and not leagues_of(user).exists(),
        needs_setup=not user and needs_setup(),
    )


def choose_language(request: HttpRequest, code: str) -> HttpResponse:
    """A plain link, so that the pages that offer it need no token."""
    if code not in dict(settings.LANGUAGES):
        raise Http404
    back = request.GET.get("back", "")
    response = HttpResponseRedirect(back if is_local(back) else "/")
    response.set_cookie(settings.LANGUAGE_COOKIE_NAME, code, settings.LANGUAGE_COOKIE_AGE, samesite="Lax")
    return response


@page(methods=READ_ONLY)
def rules(visit: Visit) -> HttpResponse:
    return visit.render("public/rules.html")


@shared("q")
@page(methods=READ_ONLY)
def pairings(visit: Visit) -> HttpResponse:
    withdrawn = withdrawn_round(visit.tournament, visit.outlook)
    if withdrawn and visit.address.get("round") == withdrawn:
        return visit.render("public/withdrawn.html", number=withdrawn)
    rounds = [visit.round] if "round" in visit.address else visit.outlook.on_show
    if not rounds:
        waiting = [entry for entry in visit.roll.values() if entry.status == Entry.Status.WAITING]
        coming = alphabetical(entry for entry in visit.roll.values() if entry.coming)
        return visit.render(
            "public/waiting.html",
            entries=coming,
            waiting=waiting,
            withdrawn=withdrawn,
            opens=timetable.sign_up_opens(visit.tournament),
        )
    if not rounds[0].public:
        raise Http404
    sought = visit.request.GET.get("q", "")[:80]
    words = fold(sought).split()
    found = {pk for pk, entry in visit.roll.items() if words and all(word in searchable(entry.label) for word in words)}
    boards = [visit.board(round_) for round_ in rounds]
    tables = (table for board in boards for table in board.tables)
    return visit.render(
        "public/pairings.html",
        boards=boards,
        withdrawn=withdrawn,
        earlier=not set(rounds) & set(visit.outlook.on_show),
        sought=sought,
        found=found,
        passed_over={table.match for table in tables if words and not found & {seat.entry.pk for seat in table.seats}},
        podium=podium(visit.tournament, visit.roll),
    )


@shared()
@page(methods=READ_ONLY)
def standings(visit: Visit) -> HttpResponse:
    """While a stage is in play, that stage's; at the end, everybody's."""
    tournament, outlook = visit.tournament, visit.outlook
    several = len(outlook.begun) > 1 or outlook.stage.groups > 1
    by_default = outlook.stage if several and not (outlook.stage.is_bracket or outlook.status == "finished") else None
    stage = visit.stage if "stage" in visit.address else by_default
    rows = standings_of(tournament, visit.roll, stage)
    following = outlook.stages[(stage or outlook.stage).number :][:1] if stage or not several else []
    going_on = [row["entry"] for row in rows if row["status"] == "active"][: following[0].players] if following else []
    groups = sorted({row["group"] for row in rows if stage and row["group"]}) or [None]
    return visit.render(
        "public/standings.html",
        stage=stage,
        by_points=not (stage or outlook.stage).is_bracket and (stage or len(outlook.begun) == 1),
        several=several,
        groups=[(group, [row for row in rows if not group or row["group"] == group]) for group in groups],
        going_on=set(following[0].seeds if following and following[0] in outlook.begun else going_on),
        podium=None if stage else podium(tournament, visit.roll),
    )


@shared()
@page(methods=READ_ONLY)
def player(visit: Visit) -> HttpResponse:
    """A player's results, and the terms of each figure in their row of the standings."""
    outlook, entry_id = visit.outlook, visit.entry.pk
    own = personal_pages(visit.tournament, outlook, visit.roll, [entry_id], outlook.published)[entry_id]
    stages = [stage for stage in outlook.begun if not stage.is_bracket]
    return visit.render(
        "public/player.html",
        entry=own.entry,
        results=own.results,
        byes=own.byes,
        free_rounds=own.free_rounds,
        rank=ranks_of(visit.tournament, outlook, [entry_id])[entry_id],
        stages=[terms for stage in stages if (terms := _terms(visit, own.entry, stage, own.results, own.byes))],
    )


def _terms(
    visit: Visit, entry: Entry, stage: Stage, results: list[tuple[TableView, SeatView]], byes: list[Round]
) -> dict[str, Any] | None:
    rows = {row["entry"]: row for row in standings_of(visit.tournament, visit.roll, stage)}
    row = rows.get(entry.pk)
    played = [(table, own) for table, own in results if own.finish and table.match.round.stage_id == stage.pk]
    return row and {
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
def about(visit: Visit) -> HttpResponse:
    scale = sorted(visit.tournament.scale.items(), reverse=True)
    return visit.render("public/about.html", scale=[(size, map(number, points)) for size, points in scale])
