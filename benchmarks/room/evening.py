"""One tournament with its people: a round with nobody watching, and then rounds with every page open."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass
from itertools import cycle
from typing import Any

import aiohttp

from benchmarks.room.pages import Tab, new_browser
from benchmarks.room.site import PASSWORD, USERNAME, Site
from benchmarks.room.staff import Caller, Play
from gameplay.rules.codec import Json

PATIENCE = 60  # A page that is not current after so many seconds counts as unanswered.
OPENED_AT_ONCE = 16


@dataclass(frozen=True)
class Size:
    players: int
    viewers: int = 200
    referees: int = 10
    seconds: float = 60  # All of a round's results come within this time.
    rounds: int = 1
    old_tabs: bool = False


@dataclass(frozen=True)
class RoundFigures:
    waits: dict[str, list[float]]  # The seconds that each card and each result took.
    personal_pages: int  # How many were worked out during play.
    changes_at_tables: int  # The results, and the games that were seen to start.
    last_phone: float  # The seconds from publishing until the last player has the new table.
    all_current: float  # The seconds until every page is current, after the last result or after publishing.
    cpu_share: float
    megabytes: int
    threads: int


class Evening(AsyncExitStack):
    def __init__(self, site: Site, size: Size) -> None:
        super().__init__()
        self.site, self.size, self.urls = site, size, cycle(web.url for web in site.webs)
        self.tabs: list[Tab] = []
        self.plays: list[Play] = []
        self.late: Counter[str] = Counter()
        self.round = 0

    def _device(self) -> tuple[aiohttp.ClientSession, Callable[[], str]]:
        """A browser, and the web process that a load balancer has given it."""
        browser, url = new_browser(), next(self.urls)
        self.push_async_callback(browser.close)
        return browser, lambda: url

    async def _desk(self, path: str, body: object = None) -> Any:
        return await self.organiser.call(f"tournaments/{self.id}/{path}", body)

    async def prepare(self) -> None:
        """Plays the first round at once, so that there are standings, and publishes the second."""
        self.organiser = Caller(*self._device(), self.site.token)
        stages = [
            {"format": "swiss", "rounds": self.size.rounds + 3, "table_size": 4},
            {"format": "knockout", "players": 4},
        ]
        self.id = (await self.organiser.call("tournaments/", {"name": "Championship", "stages": stages}))["id"]
        self.entries = await self._desk("entries/", [{"name": f"Player {n}"} for n in range(self.size.players)])
        key = (await self._desk("referee-links/"))[0]["key"]
        self.referees = [await self._join(key, f"Referee {n}") for n in range(self.size.referees)]
        await self._draw()
        await self._publish()
        await self.play_unwatched(self.size.players / 200)

    async def _join(self, key: str, name: str) -> Caller:
        browser, base = self._device()
        await _submit(browser, f"{base()}/join/?key={key}", {"name": name})
        return Caller(browser, base)

    async def play_unwatched(self, seconds: float) -> dict[str, list[float]]:
        play = await self._play(seconds)
        await self._draw()
        await self._publish()
        return play.waits

    async def _play(self, seconds: float) -> Play:
        self.plays.append(play := Play(self.referees, await self._matches()))
        await play.run(seconds)
        return play

    async def _matches(self) -> list[Json]:
        return list((await self._desk(f"rounds/{self.round}/"))["matches"])

    async def _draw(self) -> None:
        self.round += 1
        await self._desk("rounds/", {"draft": True})
        while (await self._desk("rounds/"))[-1]["status"] == "queued":
            await asyncio.sleep(0.25)

    async def _publish(self) -> None:
        self.before_publishing = (await self._desk(""))["revision"]
        self.published_at = time.monotonic()
        await self._desk(f"rounds/{self.round}/publish/", {})

    async def open_pages(self) -> None:
        home, old = f"/t/{self.id}/", self.size.old_tabs
        laptop, base = self._device()
        await _submit(laptop, f"{base()}/sign-in/", {"username": USERNAME, "password": PASSWORD})
        self.phones = [await self._phone(entry["key"]) for entry in self.entries]
        self.tabs = [
            *self.phones,
            *(Tab("standings", *self._device(), f"{home}standings/", old=old) for _ in range(self.size.viewers)),
            *(Tab("console", each.browser, each.base, f"{home}referee/", old=old) for each in self.referees),
            Tab("projector", laptop, base, f"{home}screen/", old=old),
            Tab("desk", laptop, base, f"{home}desk/", old=old),
        ]
        for start in range(0, len(self.tabs), OPENED_AT_ONCE):
            await asyncio.gather(*map(self._open, self.tabs[start : start + OPENED_AT_ONCE]))
        await self._wait_for("a socket", self.tabs, lambda tab: tab.connected)

    async def _phone(self, key: str) -> Tab:
        browser, base = self._device()
        async with browser.get(f"{base()}/me/?key={key}", allow_redirects=False) as response:
            return Tab("personal", browser, base, response.headers["Location"], old=self.size.old_tabs)

    async def _open(self, tab: Tab) -> None:
        await tab.open()
        self.callback(asyncio.create_task(tab.stay_open()).cancel)

    async def play_watched(self) -> RoundFigures:
        began, cpu, rendered = time.monotonic(), self.site.cpu_seconds(), self._personal_renderings()
        play = await self._play(self.size.seconds)
        after_play = await self._until_current([tab for tab in self.tabs if tab.kind != "personal"])
        rendered = self._personal_renderings() - rendered
        await self._draw()
        await asyncio.sleep(self.size.seconds / 20)  # The organiser looks at the draft.
        await self._publish()
        published_at = self.published_at
        await self._wait_for("a new table", self.phones, lambda tab: max(tab.seated_at.values()) > published_at)
        await self._until_current(self.tabs)
        after_publishing = time.monotonic() - published_at
        cpu_share = (self.site.cpu_seconds() - cpu) / (time.monotonic() - began)
        return RoundFigures(
            play.waits,
            rendered,
            len(play.matches) + sum(seq > 2 for seq in play.acknowledged.values()),
            await self._last_seated() - published_at,
            max(after_play, after_publishing),
            cpu_share,
            *self.site.size(),
        )

    def _personal_renderings(self) -> int:
        return sum(tab.renderings for tab in self.phones)

    async def _until_current(self, tabs: list[Tab]) -> float:
        """The standings are counted in the background, which is a change too."""
        began = time.monotonic()
        while not (await self._desk("standings/"))["current"]:
            await asyncio.sleep(1)
        counted = (await self._desk(""))["revision"]

        def is_current(tab: Tab) -> bool:
            return tab.position > self.before_publishing if tab.kind == "personal" else tab.position >= counted

        await self._wait_for("a current page", tabs, is_current)
        return time.monotonic() - began

    async def _last_seated(self) -> float:
        """When the last phone showed its player's own game."""
        games = {entry: match["games"][0] for match in await self._matches() for entry in match["seats"].values()}
        shown = [tab.seated_at.get(games[entry["id"]]) for entry, tab in zip(self.entries, self.phones, strict=True)]
        self.late["the right table never came"] += shown.count(None)
        return max(filter(None, shown), default=time.monotonic())

    async def _wait_for(self, what: str, tabs: list[Tab], check: Callable[[Tab], bool]) -> None:
        deadline = time.monotonic() + PATIENCE
        while (tabs := [tab for tab in tabs if not check(tab)]) and time.monotonic() < deadline:
            await asyncio.sleep(0.1)
        self.late[f"{what} never came"] += len(tabs)

    async def problems(self) -> Counter[str]:
        """Whatever was lost, failed or went unanswered, and the answers of "try later"."""
        found = sum((each.problems for each in [*self.tabs, *self.referees, self.organiser]), self.late)
        for game, seq in (item for play in self.plays for item in play.acknowledged.items()):
            found["an acknowledged event is lost"] += (await self.organiser.call(f"games/{game}/"))["seq"] != seq
        found["an error in a server's log"] = len(self.site.product.complaints())
        return +found


async def _submit(browser: aiohttp.ClientSession, url: str, fields: dict[str, str]) -> None:
    async with browser.get(url) as form:
        token = form.cookies["csrftoken"].value
    async with browser.post(url, data={**fields, "csrfmiddlewaretoken": token}, allow_redirects=False) as answer:
        assert answer.status == 302, answer.status
