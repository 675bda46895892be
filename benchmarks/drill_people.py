"""Referees and spectators who behave as the pages do: they try again until they are answered."""

import json
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from random import Random, choice
from typing import Any
from uuid import UUID

import httpx
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from gameplay.rules.codec import Json, event_to_json, state_from_json
from gameplay.rules.play import Play, observe
from gameplay.rules.simulation import simulate
from tests.support.processes import Process
from tests.support.servers import eventually


def any_url(webs: Sequence[Process]) -> str | None:
    """As a load balancer would choose."""
    urls = [web.url for web in webs if web.poll() is None]
    return choice(urls) if urls else None


class Api:
    def __init__(self, webs: Sequence[Process], token: str) -> None:
        self.webs, self.token = webs, token
        self.http = httpx.Client(trust_env=False, timeout=60)
        self.server_errors = 0

    def get(self, path: str) -> Any:
        return self.ask("GET", path).raise_for_status().json()

    def post(self, path: str, body: object, token: str | None = None) -> Any:
        return self.ask("POST", path, body, token).raise_for_status().json()

    def ask(self, method: str, path: str, body: object = None, token: str | None = None) -> httpx.Response:
        headers = {"Authorization": f"Token {token or self.token}"}

        def attempt() -> httpx.Response | None:
            with suppress(httpx.TransportError):
                url = f"{eventually(lambda: any_url(self.webs))}/api/v1/{path}"
                response = self.http.request(method, url, json=body, headers=headers)
                if not response.is_server_error:
                    return response
                self.server_errors += 1
            return None

        return eventually(attempt)


class Referee:
    """Logs one simulated game, in commands of up to `taps` events."""

    def __init__(self, api: Api, token: str, game: str, random: Random, taps: int) -> None:
        self.api, self.token, self.game = api, token, game
        state = state_from_json(api.get(f"games/{game}/")["state"])
        self.script = list(_script(Play(1, state), random, taps))
        self.acknowledged: list[Json] = []  # as the log should have them
        self.waits: list[float] = []  # seconds until each command was answered

    def play(self, *, to_the_end: bool) -> None:
        for command, events in self.script[len(self.waits) : None if to_the_end else -1]:
            started = time.monotonic()
            answer = self.api.post(f"games/{self.game}/events/", command, self.token)
            assert answer["seq"] == events[-1]["seq"], answer
            self.waits.append(time.monotonic() - started)
            self.acknowledged += events


def _script(play: Play, random: Random, taps: int) -> Iterator[tuple[Json, list[Json]]]:
    """Each command, and what the engine logs for it."""
    game = simulate(play.state, random)
    while seen := list(islice(game, random.randint(1, taps))):
        command = {"id": str(UUID(int=random.getrandbits(128))), "after": play.seq}
        first = play.seq + 1
        play, logged = observe(play, seen)
        events = [{"seq": seq, **event_to_json(event)} for seq, event in enumerate(logged, start=first)]
        yield {**command, "events": [event_to_json(event) for event in seen]}, events


def watch_game(webs: Sequence[Process], game: str) -> list[Json]:
    """Every event that arrives, until the game is finished."""
    events: list[Json] = []
    for frame in _frames(webs, lambda: f"games/{game}/?after={events[-1]['seq'] if events else 0}"):
        events.extend(frame["events"])
        if frame["state"]["finished"]:
            break
    return events


def _frames(webs: Sequence[Process], path: Callable[[], str]) -> Iterator[Json]:
    """Connects again only when a socket closes, so one that stays open and silent is a failure."""
    deadline = time.monotonic() + 600
    while time.monotonic() < deadline:
        url = eventually(lambda: any_url(webs)).replace("http", "ws")
        with suppress(OSError, WebSocketException), connect(f"{url}/ws/{path()}", proxy=None) as socket:
            while True:
                yield json.loads(socket.recv(timeout=deadline - time.monotonic()))
        time.sleep(0.2)
