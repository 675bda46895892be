"""Health signals from Celery's worker and beat, which have no port that a monitor could ask."""

from pathlib import Path

from celery.signals import after_task_publish, task_failure, task_success
from django.conf import settings
from django.core.cache import cache

from gameplay.circuit_breaker import redis_breaker

FAILED = "task-failed"


@after_task_publish.connect
@task_success.connect
def touch(**signal: object) -> None:
    """Touch the file that a health check looks at. The tick makes that happen every few seconds."""
    if settings.PULSE_FILE:
        Path(settings.PULSE_FILE).touch()


@task_failure.connect
def remember_failure(**signal: object) -> None:
    """Record a failed task for `/ready/`. Each tick retries the work, so the record lasts as long as the fault."""
    redis_breaker.attempt(lambda: cache.set(FAILED, True, 3 * settings.TICK_SECONDS))


def tasks_succeed() -> bool:
    return not redis_breaker.attempt(lambda: cache.get(FAILED))
