"""The loop that sends the periodic tasks.

Celery's own beat goes by the wall clock, so setting a laptop's clock back would stop it for that long.
"""

from functools import partial
from itertools import count
from threading import Event

from django.conf import settings

from config.celery import app
from gameplay.circuit_breaker import redis_breaker

TICKS_BETWEEN_TIDYING = 120
TICKS_BETWEEN_BACKUP_CHECKS = 6


def run(stop: Event) -> None:
    app.loader.import_default_modules()
    for number in count(1):
        _send("tick")
        if number % TICKS_BETWEEN_TIDYING == 0:
            _send("tidy_up")
        if number % TICKS_BETWEEN_BACKUP_CHECKS == 0 and settings.AUTOMATIC_BACKUPS:
            _send("back_up")
        if stop.wait(settings.TICK_SECONDS):
            return


def _send(task: str) -> None:
    """Queue a periodic task. The message expires, so that ticks do not pile up while no worker is running."""
    signature = app.signature(f"tournaments.tasks.{task}")
    redis_breaker.attempt(partial(signature.apply_async, retry=False, expires=2 * settings.TICK_SECONDS))
