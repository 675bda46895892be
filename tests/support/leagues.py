"""A league with one season, driven through the API by its organiser."""

from contextlib import contextmanager
from datetime import datetime
from unittest.mock import patch

from django.test import TestCase

from tests.support.clients import Night
from tournaments import tasks


class Season:
    def __init__(self, api, rules=None, **league):
        self.api = api
        self.league = api.post("leagues/", {"name": "Saloon League", "time_zone": "Europe/Athens", **league})["id"]
        self.id = api.post(f"leagues/{self.league}/seasons/", {"name": "Autumn", **(rules or {})})["id"]
        self.path = f"seasons/{self.id}/"

    def night(self, players=0, **settings):
        people = [{"name": name} for name in players.split()] if isinstance(players, str) else players
        return Night(self.api, people, at=f"{self.path}tournaments/", **settings)

    def played(self, names, **settings):
        """A night of one table, finished in this order."""
        night = self.night(names, rounds=1, **settings)
        (match,) = night.draw()["matches"]
        night.report(match, [3 * night.entries.index(entry) for entry in match["seats"].values()])
        night.match = match
        return night

    def repeat(self, **template):
        self.api.call("PATCH", f"{self.path}template/", template)
        return self.nights()

    def nights(self):
        listed = self.api.get(f"leagues/{self.league}/tournaments/")["results"]
        return [Night.existing(self.api, night["id"]) for night in listed]

    def table(self):
        return {row["name"]: row for row in self.api.get(f"{self.path}standings/")["rows"]}

    def points(self):
        return {name: round(row["points"], 2) for name, row in self.table().items()}

    def players(self):
        return {row["name"]: row["id"] for row in self.api.get(f"leagues/{self.league}/players/")["results"]}

    def ratings(self):
        return {row["name"]: row["rating"] for row in self.api.get(f"leagues/{self.league}/ratings/")}

    def co_organiser(self, api):
        api.post("acceptances/", {"key": self.api.post(f"leagues/{self.league}/invitations/")["key"]})


@contextmanager
def at(moment):
    """The clock stands at this UTC time, and a tick has just passed."""
    with patch("django.utils.timezone.now", return_value=datetime.fromisoformat(f"{moment}Z")):
        with TestCase.captureOnCommitCallbacks(execute=True):
            tasks.tick()
        yield
