"""The Celery tasks.

The database records what is due, so every task can safely run twice, late, or at the same time as itself.
"""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from functools import wraps
from threading import Lock
from typing import Any

from celery import Task, shared_task
from django.contrib.sessions.backends.db import SessionStore
from django.core.exceptions import ObjectDoesNotExist
from django.db.models import F, QuerySet
from django.utils import timezone

from tournaments.accounts import tokens
from tournaments.actions import idempotency
from tournaments.actions.open_play import queue
from tournaments.actions.registration import push_subscriptions
from tournaments.actions.results import standings
from tournaments.actions.rounds import clock, drawing, rounds
from tournaments.actions.setup import timetable
from tournaments.circuits.actions import finals
from tournaments.events import mail, push, webhooks
from tournaments.exchange.archive.importing import delete_abandoned_imports
from tournaments.exchange.backup import automatic
from tournaments.leagues.actions import demo, seasons
from tournaments.models import League, Recurrence, Round, Tournament
from tournaments.online.actions import friendlies
from tournaments.runtime import network
from tournaments.runtime.background import after_commit, seconds_until, tick_horizon
from tournaments.webhooks import sending
from tournaments.webhooks.messages import Carried

PRESUMED_LOST_AFTER = timedelta(seconds=5)
DEMO_MOVES = (0, 1.7, 3.4)  # The seconds after each tick at which the demo's table moves.
ignore_deleted = suppress(ObjectDoesNotExist)


def one_at_a_time(function: Callable[..., None]) -> Callable[..., None]:
    """Let a slow job take only one of a worker's threads for each value of its first argument.

    Calls that come while it runs return at once, and the last of them is queued again when it ends.
    """
    lock = Lock()
    waiting: dict[tuple[Any, ...], tuple[Any, ...] | None] = {}  # For each running job, the arguments of its next call.

    @wraps(function)
    def call(*args: Any) -> None:
        key = args[:1]
        with lock:
            if key in waiting:
                waiting[key] = args
                return
            waiting[key] = None
        try:
            function(*args)
        finally:
            with lock:
                next_args = waiting.pop(key)
        if next_args is not None:
            after_commit(function.__name__, *next_args)

    return call


@shared_task
@one_at_a_time
def draw_round(round_id: int) -> None:
    with ignore_deleted:
        drawing.draw(round_id)


@shared_task
@one_at_a_time
def compute_standings(tournament_id: str, revision: int | None = None) -> None:
    with ignore_deleted:
        standings.compute(tournament_id, revision)


@shared_task
@one_at_a_time
def send_letters() -> None:
    mail.send_due()


@shared_task
@one_at_a_time
def send_pushes() -> None:
    push.send_due()


@shared_task
def send_webhook(webhook_id: str) -> None:
    with ignore_deleted:
        sending.send_next(webhook_id)


@shared_task
def settle_webhook(webhook_id: str, carried: Carried, outcome: sending.Outcome) -> None:
    with ignore_deleted:
        sending.settle(webhook_id, carried, outcome)


@shared_task
@one_at_a_time
def play_demo(game_id: str) -> None:
    with ignore_deleted:
        demo.play_on(game_id)


@shared_task
@one_at_a_time
def make_nights(season_id: str) -> None:
    with ignore_deleted:
        seasons.make_nights(season_id)


@shared_task
@one_at_a_time
def update_finalists(circuit_id: str) -> None:
    with ignore_deleted:
        finals.update_finalists(circuit_id)


@shared_task
def follow_timetable(tournament_id: str) -> None:
    with ignore_deleted:
        timetable.follow(tournament_id)


@shared_task
def request_round(tournament_id: str) -> None:
    with ignore_deleted:
        rounds.request_if_due(tournament_id)


@shared_task
@one_at_a_time
def follow_queue(tournament_id: str) -> None:
    with ignore_deleted:
        queue.follow(tournament_id)


@shared_task
def flag_overtime(tournament_id: str) -> None:
    with ignore_deleted:
        clock.flag_overtime(tournament_id)


@shared_task
def note_token_use(digest: str) -> None:
    tokens.note_use(digest)


@shared_task
def tick() -> None:
    """Find whatever is stale, or due before the next tick, so that a lost message only delays.

    Each piece of work becomes a task of its own, so that one that fails or is slow holds up no other.
    """
    _schedule_due(tick_horizon())
    _resend(timezone.now())
    for game_id in League.objects.filter(demo_game__gt="").values_list("demo_game", flat=True):
        for seconds in DEMO_MOVES:
            play_demo.apply_async([game_id], countdown=seconds)


def _schedule_due(by: datetime) -> None:
    tournaments = Tournament.objects
    _schedule(make_nights, Recurrence.objects.filter(due_at__lte=by).values_list("pk", "due_at"))
    _schedule(follow_timetable, tournaments.filter(timetable_at__lte=by).values_list("pk", "timetable_at"))
    _schedule(request_round, tournaments.filter(next_round_at__lte=by).values_list("pk", "next_round_at"))
    _schedule(follow_queue, tournaments.filter(seating_at__lte=by).values_list("pk", "seating_at"))
    _schedule(flag_overtime, clock.run_out(by).values_list("tournament_id", "clock_ends_at"))


def _schedule(task: Task, due: QuerySet[Any, Any]) -> None:
    for subject_id, moment in due:
        task.apply_async([subject_id], countdown=seconds_until(moment))


def _resend(now: datetime) -> None:
    """Queue again the mail, pushes, webhooks, draws, standings and finalists whose task may have been lost."""
    if mail.due().exists():
        send_letters.delay()
    if network.sends_push() and push.due().exists():
        send_pushes.delay()
    for webhook_id in webhooks.ready_webhook_ids():
        send_webhook.delay(webhook_id)
    # A round that was queued in the future was queued before the clock was set back.
    lost = Round.objects.filter(status=Round.Status.QUEUED).exclude(queued_at__range=(now - PRESUMED_LOST_AFTER, now))
    for round_id in lost.values_list("pk", flat=True):
        draw_round.delay(round_id)
    stale = Tournament.objects.exclude(standings_revision=F("scores_revision"))
    for tournament_id in stale.values_list("pk", flat=True):
        compute_standings.delay(tournament_id)
    for circuit_id in finals.outdated_circuits():
        update_finalists.delay(circuit_id)


@shared_task
def back_up() -> None:
    automatic.take_due()


@shared_task
def tidy_up() -> None:
    idempotency.forget_old()
    SessionStore.clear_expired()
    friendlies.delete_old_tables()
    push_subscriptions.delete_old()
    webhooks.delete_old()
    delete_abandoned_imports()
