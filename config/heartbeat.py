"""Health signals from Celery's worker and beat, which have no port that a monitor could ask."""

from pathlib import Path

from celery import Task
from celery.signals import after_task_publish, task_failure, task_success
from django.conf import settings

from tournaments.runtime import ticks


@after_task_publish.connect
@task_success.connect
def touch(**signal: object) -> None:
    """Touch the file that a health check looks at. The tick makes that happen every few seconds."""
    if settings.PULSE_FILE:
        Path(settings.PULSE_FILE).touch()


@task_success.connect
def remember_tick(sender: Task, **signal: object) -> None:
    if sender.name == "tournaments.tasks.tick":
        ticks.remember_tick()


@task_failure.connect
def remember_failure(**signal: object) -> None:
    ticks.remember_failure()
