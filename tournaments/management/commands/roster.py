import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any, cast

from django.core.management.base import BaseCommand, CommandError

from gameplay.files import read_bytes
from gameplay.messages import say
from gameplay.rules.refusal import Refusal
from tournaments.exchange.roster import read_table
from tournaments.exchange.spreadsheets import file_table
from tournaments.formats.names import Person


class Command(BaseCommand):
    help = "Shows the players that importing a CSV, TSV, XLSX or text file would enter."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--json", action="store_true", help='print a list of {"name", "email", "club"}')

    def handle(self, *args: Any, **options: Any) -> str:
        try:
            roster = read_table(file_table(read_bytes(options["file"])))
        except Refusal as refusal:
            rows = cast(list[dict[str, Any]], refusal.facts.get("rows", [{"sentence": refusal.sentence}]))
            raise CommandError("\n".join(f"{options['file']}: {say(row['sentence'])}" for row in rows)) from None
        for row in roster.left_out:
            self.stderr.write(f"{options['file']}: {say(row.reason)}")
        if options["json"]:
            return json.dumps([_as_json(person) for person in roster.people], ensure_ascii=False)
        return "\n".join(
            f"{each.name:32} {each.email:32} {each.club:24} {each.alias:24} {each.category}".rstrip()
            for each in roster.people
        )


def _as_json(person: Person) -> dict[str, str]:
    return {part: value for part, value in vars(person).items() if value or part in ("name", "email", "club")}
