from argparse import ArgumentParser
from getpass import getpass
from typing import Any

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.management.base import CommandError

from tournaments.accounts.organisers import find_or_create, reset_password
from tournaments.administration.organisers import appoint_if_first
from tournaments.management.base import DatabaseCommand
from tournaments.models import User


class Command(DatabaseCommand):
    help = "Sets an organiser's password, signs them out everywhere, and revokes their API tokens."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")
        parser.add_argument("--create", action="store_true", help="add a new organiser")

    def handle(self, *args: Any, **options: Any) -> str:
        username = options["username"]
        known = list(User.objects.order_by("username").values_list("username", flat=True))
        if username not in known and not options["create"]:
            raise CommandError(
                f"There is no organiser called {username}. Known: {', '.join(known) or 'none'}. "
                "Add --create for a new one."
            )
        password = ask_password()
        reset_password(user := find_or_create(username), password)
        if appoint_if_first(user):
            return f"The password of {username} is set. They are the administrator."
        if user.is_suspended:
            return f"The password of {username} is set, but they stay suspended until an administrator lifts that."
        return f"The password of {username} is set."


def ask_password() -> str:
    try:
        password = getpass("New password: ")
        validate_password(password)
        if password != getpass("Once more: "):
            raise CommandError("The two passwords differ. Nothing was changed.")
    except ValidationError as error:
        raise CommandError(" ".join(error.messages)) from None
    except (EOFError, KeyboardInterrupt):
        raise CommandError("No password was given. Nothing was changed.") from None
    return password
