import sys
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError, connection

from gameplay.messages import explain
from gameplay.rules.refusal import Refusal
from tournaments.exchange.backup import saving, schema, stored
from tournaments.exchange.backup.errors import BackupError
from tournaments.exchange.backup.transactions import migration_lock


class DatabaseCommand(BaseCommand):
    """A command that migrates the database first, so that any command can be the first one run."""

    requires_system_checks = []
    migrates = True

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            connection.ensure_connection()
        except DatabaseError as error:
            raise CommandError(f"The database cannot be reached: {error}") from None
        try:
            if self.migrates:
                migrate()
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(explain(refusal)) from None
        except BackupError as error:
            raise CommandError(error) from None


def migrate() -> None:
    """Apply any pending migrations. An existing SQLite database is backed up first."""
    if not schema.pending():
        return
    if connection.vendor == "sqlite" and schema.applied():
        path = stored.new_path(stored.Kind.BEFORE_UPGRADE)
        saving.back_up(path)
        print(f"Upgrading the database. A backup of it is in {path}", file=sys.stderr)  # stdout is the command's
    with migration_lock():
        call_command("migrate", verbosity=0, interactive=False)
