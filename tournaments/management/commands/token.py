from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from tournaments.accounts.organisers import find_or_create
from tournaments.accounts.tokens import issue_token
from tournaments.management.base import DatabaseCommand


class Command(DatabaseCommand):
    help = "Prints a new API token for an organiser, creating that organiser if need be."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, **options: Any) -> str:
        user = find_or_create(options["username"])
        if not user.is_active:
            raise CommandError(f"The account of {user.username} is suspended or closed.")
        return issue_token(user)
