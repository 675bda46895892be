from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from tournaments.administration import organisers
from tournaments.management.base import DatabaseCommand


class Command(DatabaseCommand):
    help = "Makes an organiser an administrator."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, **options: Any) -> str:
        known = {user.username: user for user in organisers.listed()}
        username = options["username"]
        if username not in known:
            raise CommandError(f"There is no organiser called {username}. Known: {', '.join(known) or 'none'}.")
        organisers.appoint_by_command(known[username])
        return f"{username} is an administrator."
