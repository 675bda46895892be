from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection

from config.celery import app
from tournaments.management.base import DatabaseCommand


class CeleryCommand(DatabaseCommand):
    arguments: list[str]

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("This needs REDIS_URL. Without it, `serve` runs the worker and beat by itself.")
        connection.close()
        app.start(self.arguments)
