import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from gameplay.files import read_text
from gameplay.rules.refusal import Refusal
from gameplay.wording import say
from tournaments.formats.roster import read_roster


class Command(BaseCommand):
    help = "Shows the players that pasting this file's text at the desk would enter."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> str:
        try:
            people = read_roster(read_text(options["file"]))
        except Refusal as refusal:
            raise CommandError(f"{options['file']}: {say(refusal.sentence)}") from None
        if options["json"]:
            return json.dumps([vars(person) for person in people], ensure_ascii=False)
        return "\n".join(f"{person.name:32} {person.email:32} {person.club}".rstrip() for person in people)
