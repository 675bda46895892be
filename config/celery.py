import os

from celery import Celery, Task
from celery.signals import task_prerun
from django.db import close_old_connections

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

app = Celery("crazy_bullets", include=["tournaments.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()  # for every thread, not only this one


@task_prerun.connect
def check_connection(task: Task, **signal: object) -> None:
    """A worker's thread keeps its database connection, and replaces a broken one, as it would between requests."""
    if not task.request.is_eager:
        close_old_connections()
