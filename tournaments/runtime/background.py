"""Handing work to Celery. If a message is lost or the broker is down, the next tick finds the work."""

from collections.abc import Callable
from datetime import datetime, timedelta
from threading import Thread

from celery import current_app
from django.conf import settings
from django.db import transaction
from django.utils import timezone

from gameplay.circuit_breaker import redis_breaker


def after_commit(task: str, *args: object, countdown: float | None = None) -> None:
    """Queue the named task of `tournaments.tasks` once the current transaction commits."""
    transaction.on_commit(lambda: _queue(task, *args, countdown=countdown), robust=True)


def after_waiting(wait: Callable[[], object], task: str, *args: object) -> None:
    """Call `wait` in a thread of its own, and then queue the named task with its result as the last argument.

    The worker's few threads then never wait for a stranger's server. `wait` must not use the database.
    """

    def run() -> None:
        _queue(task, *args, wait())

    if current_app.conf.task_always_eager:
        run()
    else:
        Thread(target=run, name=task, daemon=True).start()


def _queue(task: str, *args: object, countdown: float | None = None) -> None:
    def send() -> None:
        current_app.signature(f"tournaments.tasks.{task}", args).apply_async(retry=False, countdown=countdown)

    redis_breaker.attempt(send)


def tick_horizon() -> datetime:
    """Return the time of the next tick at the latest. Work that is due before then cannot wait for it."""
    return timezone.now() + timedelta(seconds=settings.TICK_SECONDS)


def seconds_until(moment: datetime) -> float | None:
    """Return a task's countdown, with a margin so that it never runs early, or None if the moment has come."""
    seconds = (moment - timezone.now()).total_seconds()
    return seconds + 0.05 if seconds > 0 else None
