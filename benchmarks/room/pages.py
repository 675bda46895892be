"""An open browser tab, doing what live.js and socket.js do. `tests/browser/test_room.py` holds it to them."""

import asyncio
import json
import random
import re
import time
import zlib
from collections import Counter
from collections.abc import Callable
from contextlib import suppress

import aiohttp

PAUSE, FIRST_RETRY, LAST_RETRY, PAGE_TIMEOUT = 0.2, 1, 16, 15
PING_EVERY, ANSWER_WITHIN = 15, 6
OLD_RETRY = 2
HEAD_BYTES = 8000  # All that a tab looks for is in a page's heading, unless it is a personal page.
TRY_LATER = "try later"
BROKEN = (aiohttp.ClientError, OSError, TimeoutError)


def new_browser() -> aiohttp.ClientSession:
    """With its own cookies and connections. Pages are unpacked by hand, so that the load stays cheap."""
    cookies = aiohttp.CookieJar(unsafe=True)  # This lets an IP address set cookies.
    # The server hangs up after 5 s. A browser repeats a request that crosses this, but aiohttp would not repeat a POST.
    connector = aiohttp.TCPConnector(keepalive_timeout=4)
    headers = {"Accept-Encoding": "gzip"}
    return aiohttp.ClientSession(connector=connector, cookie_jar=cookies, auto_decompress=False, headers=headers)


async def text_of(response: aiohttp.ClientResponse, most_bytes: int = 0) -> str:
    body = await response.read()
    if response.headers.get("Content-Encoding") == "gzip":
        body = zlib.decompressobj(wbits=31).decompress(body, most_bytes)
    return body.decode(errors="ignore")


def attribute(name: str, html: str) -> str:
    found = re.search(f' {name}="([^"]*)"', html)
    return found[1] if found else ""


class Tab:
    """An `old` tab runs the script of a release that had no pushed regions, no pacing and no back-off."""

    def __init__(
        self, kind: str, browser: aiohttp.ClientSession, base: Callable[[], str], path: str, *, old: bool = False
    ) -> None:
        self.kind, self.browser, self.base, self.path, self.old = kind, browser, base, path, old
        self.position = self.latest = 0
        self.connected = False
        self.behind = asyncio.Event()
        self.problems: Counter[str] = Counter()
        self.renderings = 0  # How often the whole page was fetched or pushed after it opened.
        self.seated_at: dict[str, float] = {}  # When each game first showed as the player's own.
        self.shortest_seat_frame = ""

    async def open(self) -> None:
        while not (html := await self._fetch({})):
            await asyncio.sleep(self.retry_after or FIRST_RETRY)
        self.feed = attribute("data-socket" if self.old else "data-feed", html)
        self.reader, self.language = attribute("data-reader", html), attribute("lang", html)
        self.entry = attribute("data-entry", html) if self.kind == "personal" else ""
        self._show(html)
        self.renderings = 0

    async def stay_open(self) -> None:
        await asyncio.gather(self._stay_connected(), self._keep_current())

    @property
    def socket_path(self) -> str:
        reader = f"&language={self.language}" + (f"&entry={self.entry}" if self.entry else "")
        return f"{self.feed}?after={self.position}" + ("" if self.old else reader)

    @property
    def refresh_headers(self) -> dict[str, str]:
        return {"X-Live": self.reader} | ({} if self.old else {"X-Position": str(self.latest)})

    def _show(self, html: str) -> None:
        if position := attribute("data-position", html):
            self.position, self.renderings = int(position), self.renderings + 1
        if seat := re.search(r'id="seat"[^>]* data-game="(\w+)"', html):
            self.seated_at.setdefault(seat[1], time.monotonic())

    async def _fetch(self, headers: dict[str, str]) -> str:
        """The page, or nothing if it did not come."""
        self.retry_after = 0
        try:
            async with asyncio.timeout(PAGE_TIMEOUT), self.browser.get(self.base() + self.path, headers=headers) as got:
                html = await text_of(got, 0 if self.kind == "personal" else HEAD_BYTES)
        except BROKEN as error:
            self.problems[f"{self.kind} page: {type(error).__name__}"] += 1
            return ""
        if got.status == 200:
            return html
        self.retry_after = int(got.headers.get("Retry-After", 0))
        self.problems[TRY_LATER if got.status == 503 and self.retry_after else f"{self.kind} page: {got.status}"] += 1
        return ""

    async def _keep_current(self) -> None:
        while await self.behind.wait():
            failures = 0
            while self.position < self.latest:
                html = await self._fetch(self.refresh_headers)
                self._show(html)
                failures = 0 if html else failures + 1
                await asyncio.sleep(PAUSE if html else self._back_off(failures))
            self.behind.clear()

    def _back_off(self, failures: int) -> float:
        if self.old:
            return OLD_RETRY
        return max(self.retry_after, min(FIRST_RETRY * 2**failures, LAST_RETRY) * random.uniform(0.5, 1))

    async def _stay_connected(self) -> None:
        failures = 0
        while True:
            with suppress(*BROKEN):
                await self._listen()
            failures, self.connected = 1 if self.connected else failures + 1, False
            self.problems[f"{self.kind} socket lost"] += 1
            await asyncio.sleep(min(0.3 * 2 ** min(failures, 5), 5) * random.uniform(0.5, 1))

    async def _listen(self) -> None:
        socket = await asyncio.wait_for(self.browser.ws_connect(self.base() + self.socket_path), ANSWER_WITHIN)
        async with socket:
            message = await socket.receive(ANSWER_WITHIN)
            while message.type == aiohttp.WSMsgType.TEXT:
                self._take(message.data)
                try:
                    message = await socket.receive(PING_EVERY)
                except TimeoutError:
                    await socket.send_str("ping")
                    message = await socket.receive(ANSWER_WITHIN)

    def _take(self, text: str) -> None:
        frame, self.connected = json.loads(text), True
        if html := frame.get("html"):
            self._show(html)
            if 'id="seat"' in html and (not self.shortest_seat_frame or len(text) < len(self.shortest_seat_frame)):
                self.shortest_seat_frame = text
        if "revision" in frame:
            self.latest = frame["revision"]
            spread = frame.get("spread", 0) if self.reader == "shared" else 0
            asyncio.get_running_loop().call_later(spread * random.random(), self.behind.set)
