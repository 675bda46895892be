from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from tournaments.exchange.backup import keys
from tournaments.exchange.backup.saving import back_up
from tournaments.management.base import DatabaseCommand


class Command(DatabaseCommand):
    help = "Saves the whole installation in one file. The service can keep running."
    migrates = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="overwrite the file if it exists")

    def handle(self, *args: Any, **options: Any) -> None:
        back_up(options["file"], replace=options["replace"])
        self.stdout.write(f"Saved {options['file']}. Keep it private: it opens every account.")
        if not keys.generated():
            self.stdout.write("SECRET_KEY is not in it. Keep that too, and set it where you restore.")
