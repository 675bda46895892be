from typing import Any

from django.core.management.base import CommandError

from tournaments.actions.results.integrity import differences
from tournaments.management.base import DatabaseCommand


class Command(DatabaseCommand):
    help = "Rewrites game states, statuses and standings from the logs."

    def handle(self, *args: Any, **options: Any) -> str:
        for difference in differences(repair=True):
            self.stdout.write(difference)
        if left := list(differences(repair=False)):
            raise CommandError("\n".join(["This cannot be rebuilt from the logs:", *left]))
        return "Rebuilt from the logs."
