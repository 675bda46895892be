"""Handing work to Celery. If a message is lost or the broker is down, the next tick finds the work."""

from datetime import datetime, timedelta

from celery import current_app
from django.conf import settings
from django.db import transaction
from django.utils import timezone

from gameplay.circuit_breaker import redis_breaker


def after_commit(task: str, *args: object, countdown: float | None = None) -> None:
    """Queue the named task of `tournaments.tasks` once the current transaction commits."""

    def send() -> None:
        current_app.signature(f"tournaments.tasks.{task}", args).apply_async(retry=False, countdown=countdown)

    transaction.on_commit(lambda: redis_breaker.attempt(send), robust=True)


def tick_horizon() -> datetime:
    """Return the time of the next tick at the latest. Work that is due before then cannot wait for it."""
    return timezone.now() + timedelta(seconds=settings.TICK_SECONDS)


def seconds_until(moment: datetime) -> float | None:
    """Return a task's countdown, with a margin so that it never runs early, or None if the moment has come."""
    seconds = (moment - timezone.now()).total_seconds()
    return seconds + 0.05 if seconds > 0 else None
