from typing import Any

from django.core.management.base import CommandError

from tournaments.actions.results.integrity import differences
from tournaments.management.base import DatabaseCommand


class Command(DatabaseCommand):
    help = "Replays every log and compares all that is derived from the logs. Exits 1 on a difference."

    def handle(self, *args: Any, **options: Any) -> str:
        found = list(differences(repair=False))
        if found:
            raise CommandError("\n".join(["The data differs from the logs; `rebuild` rewrites it.", *found]))
        return "Every log replays, and everything derived from the logs agrees with them."
