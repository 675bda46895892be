from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection

from tournaments.management.base import DatabaseCommand


class CeleryCommand(DatabaseCommand):
    """The base of the `worker` and `beat` commands, which only an installation with Redis runs."""

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("This needs REDIS_URL. Without it, `serve` runs the worker and beat by itself.")
        connection.close()
        self.run(options)

    def run(self, options: dict[str, Any]) -> None:
        raise NotImplementedError
