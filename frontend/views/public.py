"""What anybody can see."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count
from django.http import Http404, HttpResponse

from frontend.views.page import Visit, page
from gameplay import store
from gameplay.rules.story import situation, tell
from gameplay.wording import say
from tournaments.accounts.organisers import needs_setup
from tournaments.formats.names import fold, searchable
from tournaments.models import Match, MatchGame, Slot, Stage, Tournament
from tournaments.queries.roll import label_of
from tournaments.queries.standings import number, podium, standings_of
from tournaments.queries.tables import SeatView, TableView, board_of, tables_of


@page()
def home(visit: Visit) -> HttpResponse:
    user = visit.actor.user
    everything = Tournament.objects.annotate(players=Count("entries")).order_by("-created_at")
    return visit.render(
        "public/home.html",
        listed=Paginator(everything, 50).get_page(visit.request.GET.get("page")),
        newcomer=user and not user.tournaments.exists(),
        needs_setup=not user and needs_setup(),
    )


@page()
def rules(visit: Visit) -> HttpResponse:
    return visit.render("public/rules.html")


@page()
def pairings(visit: Visit) -> HttpResponse:
    rounds = [visit.round] if "round" in visit.address else visit.outlook.on_show
    if not rounds:
        entries = sorted(visit.roll.values(), key=lambda entry: fold(entry.label))
        return visit.render("public/waiting.html", entries=entries)
    if not rounds[0].public:
        raise Http404
    sought = visit.request.GET.get("q", "")[:80]
    words = fold(sought).split()
    found = {pk for pk, entry in visit.roll.items() if words and all(word in searchable(entry.label) for word in words)}
    boards = [board_of(round_, visit.roll) for round_ in rounds]
    tables = (table for board in boards for table in board.tables)
    return visit.render(
        "public/pairings.html",
        boards=boards,
        earlier=not set(rounds) & set(visit.outlook.on_show),
        sought=sought,
        found=found,
        passed_over={table.match for table in tables if words and not found & {seat.entry.pk for seat in table.seats}},
        podium=podium(visit.tournament, visit.roll),
    )


@page()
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
        by_points=not (stage or outlook.stage).is_bracket and (stage or not several),
        several=several,
        groups=[(group, [row for row in rows if not group or row["group"] == group]) for group in groups],
        going_on=set(following[0].seeds if following and following[0] in outlook.begun else going_on),
        podium=None if stage else podium(tournament, visit.roll),
    )


@page()
def player(visit: Visit) -> HttpResponse:
    """A player's results, and the terms of each figure in their row of the standings."""
    entry = visit.roll[visit.entry.pk]
    matches = Match.objects.filter(slots__entry=entry, round__in=visit.outlook.published)
    tables = tables_of(matches, visit.tournament, visit.roll)
    results = [(table, seat) for table in tables for seat in table.seats if seat.entry == entry]
    byes = list(entry.slots.filter(match=None, round__in=visit.outlook.published).select_related("round"))
    stages = [stage for stage in visit.outlook.begun if not stage.is_bracket]
    return visit.render(
        "public/player.html",
        entry=entry,
        overall=next((row for row in standings_of(visit.tournament, visit.roll) if row["entry"] == entry.pk), None),
        results=results,
        byes=byes,
        stages=[terms for stage in stages if (terms := _terms(visit, stage, results, byes))],
    )


def _terms(
    visit: Visit, stage: Stage, results: list[tuple[TableView, SeatView]], byes: list[Slot]
) -> dict[str, Any] | None:
    rows = {row["entry"]: row for row in standings_of(visit.tournament, visit.roll, stage)}
    row = rows.get(visit.entry.pk)
    played = [(table, own) for table, own in results if own.finish and table.match.round.stage_id == stage.pk]
    return row and {
        "stage": stage,
        "row": row,
        "results": played,
        "byes": [bye for bye in byes if bye.round.stage_id == stage.pk],
        "adjustments": list(stage.adjustments.filter(entry=visit.entry).values_list("points", flat=True)),
        "counts": [count for _, own in played if own.finish for count in own.finish.cards_left],
        "opponents": [
            (table.match.round, seat, own, rows[seat.entry.pk])
            for table, own in played
            for seat in table.seats
            if seat != own and seat.entry.pk in rows
        ],
    }


@page()
def about(visit: Visit) -> HttpResponse:
    scale = sorted(visit.tournament.scale.items(), reverse=True)
    return visit.render("public/about.html", scale=[(size, map(number, points)) for size, points in scale])


@page()
def game(visit: Visit) -> HttpResponse:
    steps = store.steps(visit.game.game)
    state = steps[-1].play.state
    names = {seat: label_of(visit.roll, entry) for seat, entry in state.players.items()}
    places = state.places or {}
    seats = [
        {
            "seat": seat,
            "name": name,
            "place": places.get(seat),
            "cards": state.stacks[seat] if state.counted else None,
            "forfeit": seat in state.forfeits,
            "first": seat == steps[0].play.state.next,
        }
        for seat, name in sorted(names.items(), key=lambda named: places.get(named[0], 0))
    ]
    return visit.render(
        "public/game.html",
        link=visit.game,
        series=MatchGame.objects.filter(match=visit.game.match_id).select_related("game")
        if visit.game.match_id
        else [],
        seq=steps[-1].play.seq,
        state=state,
        seats=seats,
        situation=say(situation(state, names)),
        story=[(seq, say(sentence)) for seq, sentence in tell(steps, names)],
    )
