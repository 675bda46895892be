from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from gameplay.rules.refusal import Refusal
from gameplay.wording import explain

MIGRATION_LOCK = 0xC0FFEE


class DatabaseCommand(BaseCommand):
    """Brings the database up to date first, so that any command can be the first one run."""

    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            connection.ensure_connection()
        except OperationalError as error:
            raise CommandError(f"The database cannot be reached: {error}") from None
        migrate()
        try:
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(explain(refusal)) from None


def migrate() -> None:
    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return
    _advisory("pg_advisory_lock")
    try:
        call_command("migrate", verbosity=0, interactive=False)
    finally:
        _advisory("pg_advisory_unlock")


def _advisory(function: str) -> None:
    """Web, worker and beat may all start at once; one migrates while the others wait."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {function}({MIGRATION_LOCK})")
