from argparse import ArgumentParser
from typing import Any

from tournaments.accounts.organisers import find_or_create
from tournaments.accounts.tokens import issue_token
from tournaments.management.base import DatabaseCommand


class Command(DatabaseCommand):
    help = "Prints a new API token for an organiser, creating that organiser if need be."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, **options: Any) -> str:
        return issue_token(find_or_create(options["username"]))
