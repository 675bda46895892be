"""The organiser's desk: the round, and the one next step."""

from datetime import timedelta
from typing import Any

from django.http import HttpResponse
from django.utils import timezone
from django.utils.translation import gettext_noop as _

from frontend.forms.desk import ClockForm, DrawForm, RosterForm, ScheduleForm, SeatForm
from frontend.forms.results import AnnouncementForm
from frontend.views.base import PageContext, button, page
from frontend.views.referee.console import games_json
from gameplay.rules.refusal import Refusal
from tournaments.accounts.permissions import Role
from tournaments.actions.rounds import clock, reseating, rounds
from tournaments.actions.setup import tournaments
from tournaments.models import Round, Stage
from tournaments.online.queries import not_ready_at
from tournaments.queries.categories import podiums
from tournaments.queries.conflicts import conflicts_of
from tournaments.queries.desk import can_reseat, can_unpublish, next_draw, next_step, returners, seat_changes
from tournaments.queries.entries import failure_of, listed
from tournaments.queries.fairness import drawn_before_a_correction, fairness_of
from tournaments.queries.reports import calls_of, reports_of
from tournaments.queries.short_names import unconfirmed_entries
from tournaments.queries.streams import stream_of
from tournaments.queries.warnings import warned_players


@page(Role.ORGANISER)
def desk(context: PageContext) -> HttpResponse:
    progress = context.progress
    latest = progress.in_play or progress.rounds[-1:]
    rounds = [context.round] if "round" in context.kwargs else latest
    boards = [_board_values(context, round_) for round_ in rounds]
    out = [table for board in boards for table in board["board"].out]
    step = next_step(context.tournament, progress, context.entries_by_id) if set(rounds) <= set(latest) else "earlier"
    return context.render(
        "desk/desk.html",
        step=step,
        round=next(iter(rounds), None),
        clocked=_round_with_clock(rounds),
        boards=boards,
        queue=None if step == "earlier" else context.queue,
        out=out,
        not_ready=not_ready_at(out),
        games=games_json(table for board in boards for table in board["board"].tables),
        roster_form=RosterForm(),
        calls=calls_of(context.tournament, context.entries_by_id),
        reports=reports_of(context.tournament, context.entries_by_id),
        lookalikes=[entry for entry in context.entries_by_id.values() if entry.player.maybe_same_as_id],
        unconfirmed_names=unconfirmed_entries(context.entries_by_id),
        versions=conflicts_of(context.tournament, context.entries_by_id),
        warned=warned_players(context.tournament, context.entries_by_id),
        stream=stream_of(context.tournament),
        returners=returners(progress, context.entries_by_id),
        **podiums(context.tournament, context.entries_by_id),
        **(
            _next_draw_values(context, progress.next_stage)
            if progress.next_stage and step in ("draw", "failed")
            else {}
        ),
    )


def _round_with_clock(rounds: list[Round]) -> Round | None:
    """Return the round whose clock the desk shows. If a bracket has several in play, it is the first with time left."""
    return min(rounds, key=lambda round_: (round_.time_left is None, round_.overtime), default=None)


def _next_draw_values(context: PageContext, stage: Stage) -> dict[str, Any]:
    progress = context.progress
    return {
        **vars(next_draw(stage, progress, context.entries_by_id)),
        "played": progress.played_in(stage),
        "soon": timezone.now() + timedelta(minutes=10),
        "failure": progress.pending and failure_of(progress.pending, context.entries_by_id),
    }


def _board_values(context: PageContext, round_: Round) -> dict[str, Any]:
    board, draft = context.board(round_), round_.status == Round.Status.DRAFT
    return {
        **vars(seat_changes(round_, board, context.entries_by_id)),
        "board": board,
        "editing": draft or (can_reseat(round_) and "seats" in context.request.GET),
        "fairness": _fairness(context, round_) if can_reseat(round_) and not round_.stage.is_bracket else None,
        "overtaken": draft and drawn_before_a_correction(round_),
        "started": [str(table.match.spot) for table in board.out if table.started],
        "withdrawable": can_unpublish(round_, context.progress),
    }


def _fairness(context: PageContext, round_: Round) -> dict[str, Any]:
    found = fairness_of(round_, with_spread=not round_.public)
    pairs = {key: [listed(context.entries_by_id, pair) for pair in found[key]] for key in ("repeats", "together")}
    return {**found, **pairs, "misplaced": listed(context.entries_by_id, found["misplaced"])}


@button
def draw(context: PageContext) -> str:
    rounds.queue_draw(context.actor, context.tournament, **context.clean(DrawForm))
    return context.url("desk")


@button
def schedule(context: PageContext) -> None:
    if at := context.clean(ScheduleForm)["at"]:
        rounds.schedule(context.actor, context.tournament, at)
    else:
        rounds.pause_next_draw(context.actor, context.tournament)


@button
def withdraw(context: PageContext) -> str:
    rounds.unpublish(context.actor, context.round, stop_games="stop_games" in context.posted)
    return context.url("desk")


@button
def operate_clock(context: PageContext) -> None:
    clock.operate_all(context.actor, context.round, **context.clean(ClockForm))


def _ticked_entries(context: PageContext, count: int) -> list[str]:
    entries = context.request.POST.getlist("entry")
    if len(entries) != count or not all(entry in context.entries_by_id for entry in entries):
        raise Refusal("invalid", _("Tick exactly two players.") if count == 2 else _("Tick exactly one player."))
    return entries


@button
def swap(context: PageContext) -> None:
    reseating.swap(context.actor, context.round, *_ticked_entries(context, 2))


@button
def seat(context: PageContext) -> None:
    reseating.seat(context.actor, context.round, _ticked_entries(context, 1)[0], context.clean(SeatForm)["table"])


@button
def unseat(context: PageContext) -> None:
    reseating.unseat(context.actor, context.round, *_ticked_entries(context, 1))


@button
def announce(context: PageContext) -> None:
    tournaments.configure(context.actor, context.tournament, **context.clean(AnnouncementForm))


def to_the_desk(context: PageContext) -> str:
    return context.url("desk")
