import os

from celery import Celery, Task
from celery.signals import task_postrun, task_prerun
from django.db import close_old_connections

from tournaments.runtime import pausing

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")  # Django's checks are for development, and load every view.

app = Celery("crazy_bullets", include=["tournaments.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()  # for every thread, not only this one


@task_prerun.connect
def wait_while_paused(task: Task, **signal: object) -> None:
    if not task.request.is_eager:
        pausing.begin_work()


@task_postrun.connect
def allow_pause(task: Task, **signal: object) -> None:
    if not task.request.is_eager:
        pausing.end_work()


@task_prerun.connect
def check_connection(task: Task, **signal: object) -> None:
    """Replace a broken database connection before a task, as Django does between requests.

    A worker's thread otherwise keeps its connection.
    """
    if not task.request.is_eager:
        close_old_connections()
