"""Telling every process that something changed, and feeding it to that process's sockets.

The channel layer carries only nudges ("look at this topic"). What is sent is read from the database, once
a process, and a feed looks there by itself now and then, so a lost nudge only delays.
"""

import asyncio
import logging
import math
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from weakref import WeakKeyDictionary

from channels.layers import get_channel_layer
from django.conf import settings
from django.db import transaction

from gameplay.circuit_breaker import redis_breaker

GROUP = "live"
LOOK_ANYWAY_SECONDS = 5.0
RECENT_FRAMES = 64
HEAD_START = 0.15  # A paced feed tells of any change only after this share of its lag, so that the others go first.

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Frame:
    position: int
    text: str
    guard: int = 0  # 0 if anybody may listen; otherwise it rises whenever the right to do so may have changed
    # In a paced feed, frames are at least `lag` seconds apart, unless one passes the position `must_show`.
    lag: float = 0
    must_show: int = 0


# Everything after a position as one frame; None when the subject is gone.
Reader = Callable[[int], Awaitable[Frame | None]]


_sender = ThreadPoolExecutor(1, "nudges")
_sender_loop = asyncio.Runner()  # It lasts, so that its connection to Redis does.


def announce(topic: str) -> None:
    """Nudge every process after the commit. Another thread sends it, so that a write never waits for Redis."""
    transaction.on_commit(
        lambda: _sender.submit(redis_breaker.attempt, lambda: _sender_loop.run(_nudge(topic))), robust=True
    )


async def _nudge(topic: str) -> None:
    async with asyncio.timeout(settings.REDIS_TIMEOUT):
        await get_channel_layer().group_send(GROUP, {"type": "nudge", "topic": topic})


@dataclass(eq=False, slots=True)
class Subscriber:
    """A socket that keeps up, for which the feed does the sending."""

    send: Callable[[str], Awaitable[None]]
    position: int
    guard: int
    set_down: asyncio.Future[None]


class Feed:
    """One topic's recent frames. Sockets take them at their own pace, so a stalled one holds up nobody."""

    def __init__(self, read: Reader, first: Frame) -> None:
        self.read = read
        self.head, self.guard = first.position, first.guard
        self.lag, self.moved_at = first.lag, -math.inf
        self.gone = False
        self.listeners = 0
        self.recent: dict[int, Frame] = {}  # by the position that each follows
        self.subscribers: set[Subscriber] = set()
        self.rounds: set[asyncio.Task[None]] = set()  # the loop holds tasks only weakly
        self.nudged = asyncio.Event()
        self.moved = asyncio.Event()
        self.pump = asyncio.create_task(self._pump())

    async def after(self, position: int, guard: int) -> Frame | None:
        """The next frame; or one with no text, if only the guard has risen."""
        while self.head <= position and self.guard <= guard and not self.gone:
            await self.moved.wait()
        if self.head <= position and not self.gone:
            return Frame(position, "", self.guard)
        return self.recent.get(position) or await self.read(position)

    async def carry(self, send: Callable[[str], Awaitable[None]], position: int, guard: int) -> int:
        """Sends each frame until the socket lags or the guard rises, and returns the position that it reached.

        One task that walks all sockets costs much less than waking a task for each.
        """
        subscriber = Subscriber(send, position, guard, asyncio.get_running_loop().create_future())
        self._seat(subscriber)
        try:
            await subscriber.set_down
        finally:
            self.subscribers.discard(subscriber)
        return subscriber.position

    def _seat(self, subscriber: Subscriber) -> None:
        if subscriber.set_down.done():  # it has left
            return
        if subscriber.position == self.head and subscriber.guard >= self.guard and not self.gone:
            self.subscribers.add(subscriber)
        else:
            subscriber.set_down.set_result(None)

    def _start_round(self, subscribers: Iterator[Subscriber]) -> None:
        task = asyncio.create_task(self._hand_out(subscribers))
        self.rounds.add(task)
        task.add_done_callback(self.rounds.discard)

    async def _hand_out(self, subscribers: Iterator[Subscriber]) -> None:
        # This runs only if a send has to wait: another task then serves the rest.
        relief = asyncio.get_running_loop().call_soon(self._start_round, subscribers)
        for subscriber in subscribers:
            frame = self.recent.get(subscriber.position)
            if frame and frame.guard <= subscriber.guard and not subscriber.set_down.done():
                with suppress(Exception):  # it is set down, and its own task meets the error
                    await subscriber.send(frame.text)
                    subscriber.position = frame.position
            self._seat(subscriber)
        relief.cancel()

    async def _pump(self) -> None:
        while not self.gone:
            self.nudged.clear()
            held = 0.0
            try:
                frame = await self.read(self.head)
                held = self._seconds_to_hold(frame)
                if not held:
                    self._take(frame)
            except Exception:
                logger.exception("A live feed could not be read")
            with suppress(TimeoutError):
                async with asyncio.timeout(held or LOOK_ANYWAY_SECONDS):
                    await self.nudged.wait()
            if self.lag:
                await asyncio.sleep(self.lag * HEAD_START)

    def _seconds_to_hold(self, frame: Frame | None) -> float:
        if frame is None or frame.position <= self.head or frame.must_show > self.head:
            return 0
        return max(self.moved_at + frame.lag - time.monotonic(), 0)

    def _take(self, frame: Frame | None) -> None:
        if frame is None:
            self.gone = True
        elif (frame.position, frame.guard) == (self.head, self.guard):
            return
        else:
            self.guard, self.lag, self.moved_at = frame.guard, frame.lag, time.monotonic()
        if frame and frame.position > self.head:
            self.recent[self.head], self.head = frame, frame.position
            if len(self.recent) > RECENT_FRAMES:
                del self.recent[min(self.recent)]
        self.moved.set()
        self.moved.clear()
        self._start_round(iter(self.subscribers))
        self.subscribers = set()


def paced(topic: str) -> str:
    """The name of a second feed, which the same nudges wake."""
    return f"{topic}.paced"


class Hub:
    """A process's one subscription, and its feeds."""

    def __init__(self) -> None:
        self.feeds: dict[str, Feed] = {}
        self.waiting: dict[tuple[str, int], asyncio.Task[Frame | None]] = {}
        self.reading = asyncio.Lock()
        self.channel = ""
        self.subscription = asyncio.create_task(self._stay_subscribed())

    def shared(self, topic: str, read: Reader) -> Reader:
        """Sockets that want the same frame share a read, but only one that has not begun: it is never stale."""
        return partial(self._share, topic, read)

    async def _share(self, topic: str, read: Reader, after: int) -> Frame | None:
        async def in_turn() -> Frame | None:
            async with self.reading:
                del self.waiting[topic, after]
                return await read(after)

        if (topic, after) not in self.waiting:
            self.waiting[topic, after] = asyncio.create_task(in_turn())
        return await asyncio.shield(self.waiting[topic, after])

    @asynccontextmanager
    async def follow(self, topic: str, read: Reader, first: Frame) -> AsyncIterator[Feed]:
        if topic not in self.feeds:
            self.feeds[topic] = Feed(read, first)
        feed = self.feeds[topic]
        feed.listeners += 1
        try:
            yield feed
        finally:
            feed.listeners -= 1
            if not feed.listeners:
                self.feeds.pop(topic).pump.cancel()

    async def _stay_subscribed(self) -> None:
        while True:
            try:
                await self._listen()
            except Exception as error:
                logger.warning("No subscription to the channel layer: %s", error)
                await asyncio.sleep(LOOK_ANYWAY_SECONDS)

    async def _listen(self) -> None:
        layer = get_channel_layer()
        self.channel = self.channel or await layer.new_channel()
        await layer.group_add(GROUP, self.channel)
        for watched in self.feeds.values():
            watched.nudged.set()
        while True:
            topic = (await layer.receive(self.channel))["topic"]
            for name in (topic, paced(topic)):
                if name in self.feeds:
                    self.feeds[name].nudged.set()


_hubs: WeakKeyDictionary[asyncio.AbstractEventLoop, Hub] = WeakKeyDictionary()


def hub() -> Hub:
    loop = asyncio.get_running_loop()
    if loop not in _hubs:
        _hubs[loop] = Hub()
    return _hubs[loop]
