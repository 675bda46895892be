import json
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from tournaments.formats import mixer
from tournaments.formats.limits import MAX_PLAYERS
from tournaments.formats.seating import Seating
from tournaments.models.validators import MAX_ROUNDS


class Command(BaseCommand):
    help = "Prints a mixer: every round's tables for numbered players, with the fewest repeats."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--players", type=int, required=True, help=f"from 2 to {MAX_PLAYERS}")
        parser.add_argument("--rounds", type=int, required=True, help=f"from 1 to {MAX_ROUNDS}")
        parser.add_argument("--seed", type=int, default=0, help="the same seed gives the same draw")
        parser.add_argument("--table-size", type=int, choices=(2, 3, 4), default=4)
        parser.add_argument("--json", action="store_true", help="rounds of tables of player numbers")

    def handle(self, *args: Any, **options: Any) -> str:
        for name, least, most in (("players", 2, MAX_PLAYERS), ("rounds", 1, MAX_ROUNDS)):
            if not least <= options[name] <= most:
                raise CommandError(f"--{name} must be from {least} to {most}, not {options[name]}.")
        players = [str(number) for number in range(1, options["players"] + 1)]
        rounds = mixer.schedule(players, options["rounds"], options["table_size"], options["seed"])
        if options["json"]:
            return json.dumps([[list(map(int, table)) for table in seating.tables] for seating in rounds])
        return "\n".join(_lines(rounds, width=len(players[-1])))


def _lines(rounds: Sequence[Seating], width: int) -> Iterator[str]:
    for number, seating in enumerate(rounds, 1):
        yield f"Round {number}"
        rows = [(f"Table {position}", table) for position, table in enumerate(seating.tables, 1)]
        for label, players in rows + [("Bye", (player,)) for player in seating.byes]:
            yield f"  {label:12}" + "  ".join(player.rjust(width) for player in players)
        yield ""
    yield "The first player of each table reveals first."
    yield f"Repeats: {mixer.repeats(rounds)}"
