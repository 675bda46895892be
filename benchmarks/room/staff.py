"""The organiser's and the referees' calls. Like the pages, they try again until they are answered."""

import asyncio
import json
import random
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import count
from typing import Any
from uuid import uuid4

import aiohttp

from benchmarks.room.pages import BROKEN, text_of
from gameplay.rules.codec import Json

TIMEOUT, RETRY, ATTEMPTS = 10, 2, 5
CARDS_BETWEEN_RECOUNTS = 25


class Caller:
    def __init__(self, browser: aiohttp.ClientSession, base: Callable[[], str], token: str = "") -> None:
        self.browser, self.base = browser, base
        self.headers = {"Authorization": f"Token {token}"} if token else {}
        self.problems: Counter[str] = Counter()

    async def call(self, path: str, body: object = None) -> Any:
        """A POST if there is a body, and else a GET."""
        for _ in range(ATTEMPTS):
            try:
                status, text = await asyncio.wait_for(self._request(path, body), TIMEOUT)
                if status < 500:
                    assert status < 300, f"{path}: {status} {text}"
                    return json.loads(text or "null")
                self.problems[f"staff: {status}"] += 1
            except BROKEN as error:
                self.problems[f"staff: {type(error).__name__}"] += 1
            await asyncio.sleep(RETRY)
        raise TimeoutError(f"{path} was not answered: {dict(self.problems)}")

    async def _request(self, path: str, body: object) -> tuple[int, str]:
        method, url = "GET" if body is None else "POST", f"{self.base()}/api/v1/{path}"
        cookies = {cookie.key: cookie.value for cookie in self.browser.cookie_jar}
        csrf = {"X-CSRFToken": cookies.get("csrftoken", "")}
        async with self.browser.request(method, url, json=body, headers=self.headers | csrf) as response:
            return response.status, await text_of(response)


class Play:
    """One round. The results come evenly, and each referee logs a card a second at a table that finishes late."""

    def __init__(self, referees: list[Caller], matches: list[Json]) -> None:
        self.referees, self.matches = referees, matches
        self.acknowledged: dict[str, int] = {}  # The last sequence number of each game.
        self.waits: dict[str, list[float]] = defaultdict(list)

    async def run(self, seconds: float) -> None:
        began, tables = time.monotonic(), len(self.matches)
        await asyncio.gather(*(self._table(at, began + seconds * (tables - at) / tables) for at in range(tables)))

    async def _table(self, number: int, ends_at: float) -> None:
        match, referee = self.matches[number], self.referees[number % len(self.referees)]
        if number < len(self.referees):
            await self._log_cards(referee, match, ends_at)
        await asyncio.sleep(ends_at - time.monotonic())
        counts = dict(zip(match["seats"], random.sample([0, 3, 6, 9], 4), strict=False))
        await self._send("result", referee, match, {"type": "result", "reason": "reported", "cards_left": counts})

    async def _log_cards(self, referee: Caller, match: Json, ends_at: float) -> None:
        miss = {"type": "reveal", "seat": match["first"], "live": []}  # The same player goes on after it.
        recount = {"type": "recount", "cards_left": dict.fromkeys(match["seats"], 30), "next": match["first"]}
        began = time.monotonic() + random.random()
        for card in count():
            if began + card >= ends_at:
                return
            await asyncio.sleep(began + card - time.monotonic())
            await self._send("card", referee, match, miss if (card + 1) % CARDS_BETWEEN_RECOUNTS else recount)

    async def _send(self, kind: str, referee: Caller, match: Json, event: Json) -> None:
        game, began = match["games"][0], time.monotonic()
        command = {"id": str(uuid4()), "after": self.acknowledged.get(game, 1), "events": [event]}
        self.acknowledged[game] = (await referee.call(f"games/{game}/events/", command))["seq"]
        self.waits[kind].append(time.monotonic() - began)
