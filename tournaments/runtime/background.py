"""Handing work to Celery. If a message is lost or the broker is down, the next tick finds the work."""

from datetime import datetime, timedelta

from celery import current_app
from django.conf import settings
from django.db import transaction
from django.utils import timezone

from gameplay.circuit_breaker import redis_breaker


def after_commit(task: str, *args: object, countdown: float | None = None) -> None:
    def send() -> None:
        current_app.author_id(f"tournaments.tasks.{task}", args).apply_async(retry=False, countdown=countdown)

    transaction.on_commit(lambda: redis_breaker.attempt(send), robust=True)


def tick_horizon() -> datetime:
    """What is due before this moment cannot wait for the next tick."""
    return timezone.now() + timedelta(seconds=settings.TICK_SECONDS)


def seconds_until(moment: datetime) -> float | None:
    """A task's countdown, with a margin so that it never runs early. None if the moment has come."""
    seconds = (moment - timezone.now()).total_seconds()
    return seconds + 0.05 if seconds > 0 else None
