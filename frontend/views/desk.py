"""The organiser's desk: the round, and the one next step."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext_noop as _

from frontend.forms.desk import ClockForm, DrawForm, RosterForm, ScheduleForm, SeatForm
from frontend.views.console import games_json
from frontend.views.page import View, Visit, button, page
from gameplay.rules.refusal import Refusal
from tournaments.actions import clock, reseating, rounds
from tournaments.formats.seating import table_sizes
from tournaments.models import Round, Tournament
from tournaments.permissions import Role
from tournaments.queries.fairness import fairness_of
from tournaments.queries.roll import failure_of, listed
from tournaments.queries.standings import champion, standings_of
from tournaments.queries.tables import byes_of, tables_of, unseated


@page(Role.ORGANISER)
def desk(visit: Visit) -> HttpResponse:
    outlook = visit.outlook
    due = [entry for entry in visit.roll.values() if entry.plays_in(outlook.next_number)]
    latest = next(iter(outlook.in_play), None) or outlook.pending or outlook.current
    round_ = visit.round if "round" in visit.address else latest
    sizes = table_sizes(len(due), outlook.next_stage.table_size) if outlook.next_stage else []
    finished = visit.tournament.status == Tournament.Status.FINISHED
    return visit.render(
        "desk/desk.html",
        step=_step(visit, len(due)) if round_ == latest else "earlier",
        due=len(due),
        played=outlook.played_in(outlook.next_stage) if outlook.next_stage else 0,
        sizes=Counter(sizes).items(),
        roster_form=RosterForm(),
        champion=finished and champion(visit.tournament, standings_of(visit.tournament, visit.roll)),
        **(_round(visit, round_) if round_ else {"games": []}),
    )


def _step(visit: Visit, due: int) -> str:
    outlook = visit.outlook
    if outlook.in_play:
        return "results"
    if outlook.pending:
        return outlook.pending.status
    if not outlook.next_stage:
        return "finished"
    return "draw" if due >= 2 else "players"


def _round(visit: Visit, round_: Round) -> dict[str, Any]:
    tables = tables_of(round_.matches.all(), visit.tournament, visit.roll)
    draft = round_.status == Round.Status.DRAFT
    movable = draft or round_.status == Round.Status.PUBLISHED
    waiting = unseated(round_, visit.roll) if movable else []
    unstarted = [table for table in tables if not table.started]
    return {
        "round": round_,
        "failure": failure_of(round_, visit.roll),
        "tables": tables if draft else sorted(tables, key=lambda table: table.match.finished),
        "out": [table for table in tables if not table.match.finished],
        "games": games_json(tables),
        "byes": byes_of(round_, visit.roll),
        "resting": waiting,
        "latecomers": [entry for entry in waiting if entry.plays_in(round_.number)],
        "short_tables": [table for table in unstarted if len(table.seats) < round_.stage.table_size][:3],
        "free_table": max((table.match.table for table in tables), default=0) + 1,
        "leavers": [
            (table, seat.entry)
            for table in tables
            for seat in table.seats
            if not table.match.finished and not seat.entry.plays_in(round_.number)
        ],
        "editing": draft or (movable and "seats" in visit.request.GET),
        "fairness": _fairness(visit, round_) if movable else None,
    }


def _fairness(visit: Visit, round_: Round) -> dict[str, Any]:
    found = fairness_of(round_)
    return {**found, "repeats": [listed(visit.roll, pair) for pair in found["repeats"]]}


@button
def draw(visit: Visit) -> str:
    rounds.request(visit.actor, visit.tournament, **visit.clean(DrawForm))
    return visit.url("desk")


@button
def schedule(visit: Visit) -> None:
    rounds.schedule(visit.actor, visit.tournament, **visit.clean(ScheduleForm))


def round_button(action: Callable[..., None]) -> View:
    def act(visit: Visit) -> str:
        action(visit.actor, visit.round)
        return visit.url("desk")

    return button(act)


@button
def operate_clock(visit: Visit) -> None:
    clock.operate(visit.actor, visit.round, **visit.clean(ClockForm))


def _ticked(visit: Visit, count: int) -> list[str]:
    entries = visit.request.POST.getlist("entry")
    if len(entries) != count or not all(entry in visit.roll for entry in entries):
        raise Refusal(
            "invalid", _("Tick exactly two players.") if count == 2 else _("Tick exactly one player.")
        )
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
