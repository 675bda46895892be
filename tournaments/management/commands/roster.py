import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any, cast

from django.core.management.base import BaseCommand, CommandError

from gameplay.files import read_bytes
from gameplay.rules.refusal import Refusal
from gameplay.wording import say
from tournaments.spreadsheets import read_roster_file


class Command(BaseCommand):
    help = "Shows the players that importing a CSV, TSV, XLSX or text file would enter."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--json", action="store_true", help='print a list of {"name", "email", "club"}')

    def handle(self, *args: Any, **options: Any) -> str:
        try:
            people = read_roster_file(read_bytes(options["file"]))
        except Refusal as refusal:
            rows = cast(list[dict[str, Any]], refusal.facts.get("rows", [{"sentence": refusal.sentence}]))
            raise CommandError("\n".join(f"{options['file']}: {say(row['sentence'])}" for row in rows)) from None
        if options["json"]:
            return json.dumps([vars(person) for person in people], ensure_ascii=False)
        return "\n".join(f"{person.name:32} {person.email:32} {person.club}".rstrip() for person in people)
