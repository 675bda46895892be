"""An evening of open play, driven through the API."""

from datetime import timedelta

from django.db.models import F
from django.test import TestCase

from tests.support.clients import Night
from tournaments import tasks
from tournaments.models import Entry, Round, Tournament


class OpenEvening(Night):
    def __init__(self, api, players=8, then=(), rules=None, **settings):
        super().__init__(api, players, [{"format": "open_play", "minutes": 120, **(rules or {})}, *then], **settings)

    def open(self):
        self.draw()
        return self

    def queue(self):
        return self.get("queue/")

    def tables(self):
        """Who is playing, by table."""
        return {match["at_table"]: set(match["seats"].values()) for match in self.queue()["matches"]}

    def add_game(self, *entries, counts=(0, 3, 6, 9)):
        """Record a game that these players finish in this order."""
        self.report(self.post("matches/", {"entries": entries}), counts)

    def wait(self, **time):
        """Let time pass, and then the worker's tick."""
        passed = timedelta(**time)
        Entry.objects.update(queued_at=F("queued_at") - passed)
        Round.objects.update(clock_ends_at=F("clock_ends_at") - passed)
        Tournament.objects.update(seating_at=F("seating_at") - passed)
        with TestCase.captureOnCommitCallbacks(execute=True):
            tasks.tick()
