"""Telling every process that something changed, and feeding it to that process's sockets.

The channel layer carries only nudges ("look at this topic"). What is sent is read from the database, once
a process, and a feed looks there by itself now and then, so a lost nudge only delays.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction

GROUP = "live"
LOOK_ANYWAY_SECONDS = 5.0
RECENT_FRAMES = 64

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Frame:
    position: int
    text: str
    guard: int = 0  # 0 if anybody may listen; otherwise it rises whenever the right to do so may have changed


# Everything after a position as one frame; None when the subject is gone.
Reader = Callable[[int], Awaitable[Frame | None]]


def announce(topic: str) -> None:
    def nudge() -> None:
        async_to_sync(get_channel_layer().group_send)(GROUP, {"type": "nudge", "topic": topic})

    transaction.on_commit(nudge, robust=True)


class Feed:
    """One topic's recent frames. Sockets take them at their own pace, so a stalled one holds up nobody."""

    def __init__(self, read: Reader, first: Frame) -> None:
        self.read = read
        self.head, self.guard = first.position, first.guard
        self.gone = False
        self.listeners = 0
        self.recent: dict[int, Frame] = {}  # by the position that each follows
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

    async def _pump(self) -> None:
        while not self.gone:
            self.nudged.clear()
            try:
                self._take(await self.read(self.head))
            except Exception:
                logger.exception("A live feed could not be read")
            with suppress(TimeoutError):
                async with asyncio.timeout(LOOK_ANYWAY_SECONDS):
                    await self.nudged.wait()

    def _take(self, frame: Frame | None) -> None:
        if frame is None:
            self.gone = True
        elif (frame.position, frame.guard) == (self.head, self.guard):
            return
        else:
            self.guard = frame.guard
        if frame and frame.position > self.head:
            self.recent[self.head], self.head = frame, frame.position
            if len(self.recent) > RECENT_FRAMES:
                del self.recent[min(self.recent)]
        self.moved.set()
        self.moved.clear()


class Hub:
    """A process's one subscription, and its feeds."""

    def __init__(self) -> None:
        self.feeds: dict[str, Feed] = {}
        self.subscription = asyncio.create_task(self._stay_subscribed())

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
        channel = await layer.new_channel()
        await layer.group_add(GROUP, channel)
        for watched in self.feeds.values():
            watched.nudged.set()
        while True:
            if feed := self.feeds.get((await layer.receive(channel))["topic"]):
                feed.nudged.set()


_hubs: WeakKeyDictionary[asyncio.AbstractEventLoop, Hub] = WeakKeyDictionary()


def hub() -> Hub:
    loop = asyncio.get_running_loop()
    if loop not in _hubs:
        _hubs[loop] = Hub()
    return _hubs[loop]
