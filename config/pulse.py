"""Worker and beat have no port to ask. They touch a file when they get work done, which the tick makes every second."""

from pathlib import Path

from celery.signals import after_task_publish, task_success
from django.conf import settings


@after_task_publish.connect
@task_success.connect
def touch(**signal: object) -> None:
    Path(settings.PULSE_FILE).touch()
