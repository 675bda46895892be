"""The organiser's desk: the round, and the one next step."""

from collections import Counter
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.http import HttpResponse
from django.utils import timezone
from django.utils.translation import gettext_noop as _

from frontend.forms.desk import ClockForm, DrawForm, RosterForm, ScheduleForm, SeatForm
from frontend.views.console import games_json
from frontend.views.page import View, Visit, button, page
from gameplay.rules.refusal import Refusal
from tournaments.actions import clock, reseating, rounds
from tournaments.formats.seating import table_sizes
from tournaments.models import Entry, Round, Stage
from tournaments.permissions import Role
from tournaments.queries.fairness import drawn_before_a_correction, fairness_of
from tournaments.queries.floor import calls_of, reports_of, versions_of
from tournaments.queries.online import not_ready_at
from tournaments.queries.roll import failure_of, listed
from tournaments.queries.stages import bracket_of, next_in_line, opens_stage, seeds_for
from tournaments.queries.standings import podium


@page(Role.ORGANISER)
def desk(visit: Visit) -> HttpResponse:
    outlook = visit.outlook
    latest = outlook.in_play or outlook.rounds[-1:]
    rounds = [visit.round] if "round" in visit.address else latest
    boards = [_board(visit, round_) for round_ in rounds]
    out = [table for board in boards for table in board["board"].out]
    step = _step(visit) if set(rounds) <= set(latest) else "earlier"
    return visit.render(
        "desk/desk.html",
        step=step,
        round=next(iter(rounds), None),
        clocked=_clocked(rounds),
        boards=boards,
        out=out,
        not_ready=not_ready_at(out),
        games=games_json(table for board in boards for table in board["board"].tables),
        roster_form=RosterForm(),
        calls=calls_of(visit.tournament, visit.roll),
        reports=reports_of(visit.tournament, visit.roll),
        lookalikes=[entry for entry in visit.roll.values() if entry.player.maybe_same_as_id],
        versions=versions_of(visit.tournament, visit.roll),
        returners=_returners(visit),
        podium=podium(visit.tournament, visit.roll),
        **(_next_draw(visit, outlook.next_stage) if outlook.next_stage and step in ("draw", "failed") else {}),
    )


def _clocked(rounds: list[Round]) -> Round | None:
    """The round whose clock the desk shows: of a bracket's several, the first that still has time."""
    return min(rounds, key=lambda round_: (round_.time_left is None, round_.overtime), default=None)


def _step(visit: Visit) -> str:
    outlook = visit.outlook
    if visit.tournament.cancelled:
        return "cancelled"
    if outlook.in_play:
        return "results"
    if outlook.pending:
        return outlook.pending.status
    if not outlook.next_stage:
        return "finished"
    return "draw" if outlook.published or len(visit.roll) >= 2 else "players"


def _next_draw(visit: Visit, stage: Stage) -> dict[str, Any]:
    """Who would be in the round if it were drawn now."""
    outlook = visit.outlook
    round_ = Round(tournament=visit.tournament, stage=stage, number=outlook.next_number)
    entries = [visit.roll[entry] for entry in seeds_for(round_) if entry in visit.roll and visit.roll[entry].active]
    skipping = [] if stage.is_bracket else [entry for entry in entries if round_.number in entry.sits_out + entry.byes]
    due = len(entries) - len(skipping)
    sizes = table_sizes(due, stage.table_size) if stage.rounds else []
    return {
        "due": due,
        "sizes": Counter(sizes).items(),
        "bye": sizes and due > sum(sizes),
        "skipping": skipping,
        "expected": sum(entry.status == Entry.Status.EXPECTED for entry in visit.roll.values()),
        "played": outlook.played_in(stage),
        "qualifiers": entries if stage.number > 1 and not outlook.played_in(stage) else [],
        "soon": timezone.now() + timedelta(minutes=10),
        "failure": outlook.pending and failure_of(outlook.pending, visit.roll),
    }


def _returners(visit: Visit) -> list[tuple[Entry, int, int]]:
    """(entry, round, table) of those who were absent from a bracket's table and are playing again."""
    stage = visit.outlook.stage
    absent = stage.decisions.get("absent", {}) if stage in visit.outlook.begun else {}
    back = {key: [visit.roll[entry] for entry in absent[key] if visit.roll[entry].active] for key in absent}
    if not any(back.values()):
        return []
    offset = visit.outlook.last_round_of(stage) - (stage.length or 0)
    return [
        (entry, offset + table.node.round, table.node.table)
        for key, table in bracket_of(stage, visit.tournament).items()
        for entry in back.get(key, ())
        if entry.pk in table.slots and not table.placing and offset + table.node.round < visit.outlook.next_number
    ]


def _board(visit: Visit, round_: Round) -> dict[str, Any]:
    board, stage = visit.board(round_), round_.stage
    draft = round_.status == Round.Status.DRAFT
    movable = draft or round_.status == Round.Status.PUBLISHED
    joinable = movable and stage.rounds and not round_.overtime
    short = [table for table in board.tables if joinable and not table.started and len(table.seats) < stage.table_size]
    leavers = [(table, seat.entry) for table in board.out for seat in table.seats if not _due(seat.entry, round_)]
    opening = leavers and round_.public and stage.closed and opens_stage(round_)
    return {
        "board": board,
        "latecomers": [entry for entry in board.resting if joinable and entry.plays_in(round_.number)],
        "short_tables": short[:3],
        "free_table": max((table.match.table for table in board.tables), default=0) + 1,
        "leavers": leavers,
        "successor": visit.roll.get(next_in_line(stage, visit.tournament) or "") if opening else None,
        "editing": draft or (movable and "seats" in visit.request.GET),
        "fairness": _fairness(visit, round_) if movable and not stage.is_bracket else None,
        "overtaken": draft and drawn_before_a_correction(round_),
        "started": [str(table.match.spot) for table in board.out if table.started],
        "withdrawable": round_ == visit.outlook.last_drawn and not any(table.played for table in board.tables),
    }


def _due(entry: Entry, round_: Round) -> bool:
    return entry.active if round_.stage.is_bracket else entry.plays_in(round_.number)


def _fairness(visit: Visit, round_: Round) -> dict[str, Any]:
    found = fairness_of(round_, with_spread=not round_.public)
    pairs = {key: [listed(visit.roll, pair) for pair in found[key]] for key in ("repeats", "together")}
    return {**found, **pairs, "misplaced": listed(visit.roll, found["misplaced"])}


@button
def draw(visit: Visit) -> str:
    rounds.request(visit.actor, visit.tournament, **visit.clean(DrawForm))
    return visit.url("desk")


@button
def schedule(visit: Visit) -> None:
    if at := visit.clean(ScheduleForm)["at"]:
        rounds.schedule(visit.actor, visit.tournament, at)
    else:
        rounds.hold(visit.actor, visit.tournament)


@button
def withdraw(visit: Visit) -> str:
    rounds.withdraw(visit.actor, visit.round, stop_games="stop_games" in visit.posted)
    return visit.url("desk")


def round_button(action: Callable[..., None]) -> View:
    def act(visit: Visit) -> str:
        action(visit.actor, visit.round)
        return visit.url("desk")

    return button(act)


@button
def operate_clock(visit: Visit) -> None:
    clock.operate_all(visit.actor, visit.round, **visit.clean(ClockForm))


def _ticked(visit: Visit, count: int) -> list[str]:
    entries = visit.request.POST.getlist("entry")
    if len(entries) != count or not all(entry in visit.roll for entry in entries):
        raise Refusal("invalid", _("Tick exactly two players.") if count == 2 else _("Tick exactly one player."))
    return entries


@button
def swap(visit: Visit) -> None:
    reseating.swap(visit.actor, visit.round, *_ticked(visit, 2))


@button
def seat(visit: Visit) -> None:
    reseating.seat(visit.actor, visit.round, _ticked(visit, 1)[0], visit.clean(SeatForm)["table"])


@button
def unseat(visit: Visit) -> None:
    reseating.unseat(visit.actor, visit.round, *_ticked(visit, 1))
