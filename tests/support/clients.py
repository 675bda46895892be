"""Calling the API as a program would, in process or over HTTP."""

import csv
import json
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from uuid import uuid4

import httpx
from django.db import connection
from django.test import Client, TestCase

from tests.support import servers
from tournaments.accounts.organisers import find_or_create
from tournaments.accounts.tokens import issue_token

SAMPLES = Path(__file__).parents[1] / "samples"
ROSTER = (SAMPLES / "league-night.csv").read_text(encoding="utf-8")
PEOPLE = list(csv.DictReader(ROSTER.splitlines()))


class Browser(Client):
    """Django's test client, running on-commit hooks although the test's transaction never commits."""

    delivers_tasks = True

    def request(self, **request):
        with TestCase.captureOnCommitCallbacks(execute=self.delivers_tasks and connection.in_atomic_block):
            return super().request(**request)


def text_of(response):
    """For asserting that something is absent, which an error page would also pass."""
    assert response.status_code == 200, response.content[:300]
    return response.text


class Caller:
    def __init__(self, transport, token=None):
        self.transport, self.token = transport, token

    @classmethod
    def in_process(cls, token=None):
        def transport(method, path, body, headers):
            return Browser().generic(method, path, body, "application/json", headers=headers)

        return cls(transport, token)

    @classmethod
    def over_http(cls, base, token=None):
        http = httpx.Client(
            base_url=base,
            trust_env=False,
            timeout=30,
            headers={"Content-Type": "application/json"},
            limits=httpx.Limits(keepalive_expiry=2),  # the server hangs up after 5 s, which must not cross a request
        )
        return cls(
            lambda method, path, body, headers: http.request(method, path, content=body, headers=headers),
            token,
        )

    def raw(self, method, path, body=None, **headers):
        if self.token:
            headers["Authorization"] = f"Token {self.token}"
        text = body if isinstance(body, str) else "" if body is None else json.dumps(body)
        return self.transport(method, f"/api/v1/{path}", text, headers)

    def call(self, method, path, body=None, **headers):
        response = self.raw(method, path, body, **headers)
        assert response.status_code < 300, response.content
        return response.json() if response.content else None

    def get(self, path):
        return self.call("GET", path)

    def post(self, path, body=None, **headers):
        return self.call("POST", path, body, **headers)

    def refused(self, path, body=None, method="POST", **headers):
        response = self.raw(method, path, body, **headers)
        assert response.status_code >= 400, response.content
        assert response.json()["detail"]
        return response.status_code, response.json()["code"]


def organiser(name):
    return Caller.in_process(issue_token(find_or_create(name)))


def signed_in(name):
    browser = Browser()
    browser.force_login(find_or_create(name))
    return browser


@contextmanager
def lost_messages():
    """Requests succeed, but no task that they queue is delivered."""
    Browser.delivers_tasks = False
    try:
        yield
    finally:
        Browser.delivers_tasks = True


eventually = partial(servers.eventually, seconds=30)


def command(*events, after=1, **more):
    return {"id": str(uuid4()), "after": after, "events": list(events), **more}


def result(match, counts=(0, 3, 6, 9), reason="reported", **more):
    return {
        "type": "result",
        "reason": reason,
        "cards_left": dict(zip(match["seats"], counts, strict=False)),
        **more,
    }


def events_of(match, game=0):
    return f"games/{match['games'][game]}/events/"


class Night:
    """One tournament, driven through the API by its organiser."""

    def __init__(self, api, players=8, stages=None, rounds=3, table_size=4, at="tournaments/", **settings):
        stages = stages or [{"format": "swiss", "rounds": rounds, "table_size": table_size}]
        self.api = api
        self.id = api.post(at, {"name": "Tuesday night", "stages": stages, **settings})["id"]
        self.path = f"tournaments/{self.id}/"
        people = [{"name": f"Player {n}"} for n in range(1, players + 1)] if isinstance(players, int) else players
        self.entries = [entry["id"] for entry in self.post("entries/", people)] if people else []

    @classmethod
    def existing(cls, api, id_):
        night = cls.__new__(cls)
        night.api, night.id, night.path = api, id_, f"tournaments/{id_}/"
        return night

    def get(self, path=""):
        return self.api.get(self.path + path)

    def post(self, path, body=None, **headers):
        return self.api.post(self.path + path, body, **headers)

    def patch(self, path, **body):
        return self.api.call("PATCH", self.path + path, body)

    def refused(self, path, body=None, method="POST"):
        return self.api.refused(self.path + path, body, method)

    def round(self, number):
        return self.get(f"rounds/{number}/")

    def draw(self, **options):
        number = self.post("rounds/", options)["number"]
        return eventually(lambda: (found := self.round(number))["status"] != "queued" and found)

    def report(self, match, counts=(0, 3, 6, 9), by=None, **more):
        return (by or self.api).post(events_of(match), command(result(match, counts, **more)))

    def correction(self, match, counts, **more):
        after = self.api.get(f"games/{match['games'][0]}/")["seq"]
        return command(result(match, counts), after=after, **{"reason": "Misread slip", **more})

    def play(self, round_=None):
        round_ = round_ or self.draw()
        for match in round_["matches"]:
            if not match["finished"]:
                self.report(match)
        return round_

    def standings(self, query=""):
        found = eventually(lambda: (answer := self.get(f"standings/{query}"))["current"] and answer)
        return {row["entry"]: row for row in found["rows"]}

    def referee(self, name="Rena"):
        key = self.get("referee-links/")[-1]["key"]
        token = Caller(self.api.transport).post("referees/", {"key": key, "name": name})["token"]
        return Caller(self.api.transport, token)

    def player(self, entry):
        return Caller(self.api.transport, next(row["key"] for row in self.get("entries/") if row["id"] == entry))

    def phone(self, entry):
        """A browser that has opened this entry's personal link."""
        browser = Browser()
        browser.get(f"/me/?key={self.player(entry).token}")
        return browser

    def trail(self):
        return self.get("audit/")["results"]


def seated(round_):
    return [entry for match in round_["matches"] for entry in match["seats"].values()]
