from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from tournaments.exchange.backup.restoring import restore
from tournaments.management.base import DatabaseCommand


class Command(DatabaseCommand):
    help = "Fills an empty installation from a backup, on either database. Stop the service first."
    migrates = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="save a backup of the data here, then replace it")

    def handle(self, *args: Any, **options: Any) -> None:
        restored = restore(options["file"], replace=options["replace"])
        if restored.previous:
            self.stdout.write(f"The data that was here is saved in {restored.previous}")
        self.stdout.write(f"Restored the backup of {restored.made}. If the service is running, restart it now.")
        if restored.advice:
            self.stdout.write(restored.advice)
