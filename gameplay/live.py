"""Live updates: tells every process that something changed, and feeds the change to that process's sockets.

The channel layer carries only nudges ("look at this topic"). Each process reads what to send from the database, once
for all its sockets. A feed also polls the database now and then, so a lost nudge only causes a delay.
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
HEAD_START = 0.15  # A paced feed waits this share of its lag before it reports a change, so that other feeds go first.

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Frame:
    """One message for a socket, which brings its client up to `position`."""

    position: int
    text: str
    guard: int = 0  # This is 0 if anybody may listen. Otherwise it rises whenever the right to listen may have changed.
    # In a paced feed, frames are at least `lag` seconds apart, unless one passes the position `must_show`.
    lag: float = 0
    must_show: int = 0


# A reader returns everything after a position as one frame, or None if the subject no longer exists.
Reader = Callable[[int], Awaitable[Frame | None]]


_sender = ThreadPoolExecutor(1, "nudges")
_sender_loop = asyncio.Runner()  # The loop is kept between nudges, so that its Redis connection is reused.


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
    """A socket that is up to date. The feed sends it each new frame directly."""

    send: Callable[[str], Awaitable[None]]
    position: int
    guard: int
    released: asyncio.Future[None]  # This is resolved when the feed stops sending for the socket.


class Feed:
    """One topic's recent frames. Sockets take them at their own pace, so a stalled one holds up nobody."""

    def __init__(self, read: Reader, first: Frame) -> None:
        self.read = read
        self.head, self.guard = first.position, first.guard
        self.lag, self.moved_at = first.lag, -math.inf
        self.gone = False
        self.listeners = 0
        self.recent: dict[int, Frame] = {}  # Each frame is keyed by the position that it follows.
        self.subscribers: set[Subscriber] = set()
        self.broadcasts: set[asyncio.Task[None]] = set()  # The event loop holds only weak references to tasks.
        self.nudged = asyncio.Event()
        self.moved = asyncio.Event()
        self.poll_task = asyncio.create_task(self._poll())

    async def after(self, position: int, guard: int) -> Frame | None:
        """Wait for the frame that follows `position`. If only the guard has risen, the frame has no text."""
        while self.head <= position and self.guard <= guard and not self.gone:
            await self.moved.wait()
        if self.head <= position and not self.gone:
            return Frame(position, "", self.guard)
        return self.recent.get(position) or await self.read(position)

    async def carry(self, send: Callable[[str], Awaitable[None]], position: int, guard: int) -> int:
        """Send each new frame until the socket falls behind or the guard rises. Return the position it reached.

        One task that loops over all sockets costs much less than waking a task for each.
        """
        subscriber = Subscriber(send, position, guard, asyncio.get_running_loop().create_future())
        self._keep_or_release(subscriber)
        try:
            await subscriber.released
        finally:
            self.subscribers.discard(subscriber)
        return subscriber.position

    def _keep_or_release(self, subscriber: Subscriber) -> None:
        if subscriber.released.done():  # The socket has already left.
            return
        if subscriber.position == self.head and subscriber.guard >= self.guard and not self.gone:
            self.subscribers.add(subscriber)
        else:
            subscriber.released.set_result(None)

    def _start_broadcast(self, subscribers: Iterator[Subscriber]) -> None:
        task = asyncio.create_task(self._broadcast(subscribers))
        self.broadcasts.add(task)
        task.add_done_callback(self.broadcasts.discard)

    async def _broadcast(self, subscribers: Iterator[Subscriber]) -> None:
        # This callback runs only if a send has to wait. Another task then serves the remaining subscribers.
        takeover = asyncio.get_running_loop().call_soon(self._start_broadcast, subscribers)
        for subscriber in subscribers:
            frame = self.recent.get(subscriber.position)
            if frame and frame.guard <= subscriber.guard and not subscriber.released.done():
                with suppress(Exception):  # The subscriber is released below, and its own task then meets the error.
                    await subscriber.send(frame.text)
                    subscriber.position = frame.position
            self._keep_or_release(subscriber)
        takeover.cancel()

    async def _poll(self) -> None:
        """Read the topic after every nudge, and at intervals in case a nudge was lost."""
        while not self.gone:
            self.nudged.clear()
            delay = 0.0
            try:
                frame = await self.read(self.head)
                delay = self._seconds_to_hold(frame)
                if not delay:
                    self._publish(frame)
            except Exception:
                logger.exception("A live feed could not be read")
            with suppress(TimeoutError):
                async with asyncio.timeout(delay or LOOK_ANYWAY_SECONDS):
                    await self.nudged.wait()
            if self.lag:
                await asyncio.sleep(self.lag * HEAD_START)

    def _seconds_to_hold(self, frame: Frame | None) -> float:
        """Return how long a paced feed must wait before it publishes this frame."""
        if frame is None or frame.position <= self.head or frame.must_show > self.head:
            return 0
        return max(self.moved_at + frame.lag - time.monotonic(), 0)

    def _publish(self, frame: Frame | None) -> None:
        """Record a frame if it is new, wake the waiting sockets, and send it to the subscribers."""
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
        self._start_broadcast(iter(self.subscribers))
        self.subscribers = set()


def paced(topic: str) -> str:
    """Return the name of the topic's rate-limited feed, which the same nudges wake."""
    return f"{topic}.paced"


def detailed(topic: str) -> str:
    """Return the name of the topic's feed that also says what happened, which the same nudges wake."""
    return f"{topic}.detailed"


class Hub:
    """Holds a process's feeds and its one subscription to the channel layer."""

    def __init__(self) -> None:
        self.feeds: dict[str, Feed] = {}
        self.waiting: dict[tuple[str, int], asyncio.Task[Frame | None]] = {}
        self.reading = asyncio.Lock()
        self.channel = ""
        self.subscription = asyncio.create_task(self._stay_subscribed())

    def shared(self, topic: str, read: Reader) -> Reader:
        """Wrap `read` so that sockets which want the same frame share one read.

        A socket joins only a read that has not begun, so the result is never stale.
        """
        return partial(self._shared_read, topic, read)

    async def _shared_read(self, topic: str, read: Reader, after: int) -> Frame | None:
        async def read_under_lock() -> Frame | None:
            async with self.reading:
                del self.waiting[topic, after]
                return await read(after)

        if (topic, after) not in self.waiting:
            self.waiting[topic, after] = asyncio.create_task(read_under_lock())
        return await asyncio.shield(self.waiting[topic, after])

    @asynccontextmanager
    async def follow(self, topic: str, read: Reader, first: Frame) -> AsyncIterator[Feed]:
        """Yield the topic's feed. It is created for the first listener and stopped when the last one leaves."""
        if topic not in self.feeds:
            self.feeds[topic] = Feed(read, first)
        feed = self.feeds[topic]
        feed.listeners += 1
        try:
            yield feed
        finally:
            feed.listeners -= 1
            if not feed.listeners:
                self.feeds.pop(topic).poll_task.cancel()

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
        for feed in self.feeds.values():
            feed.nudged.set()
        while True:
            topic = (await layer.receive(self.channel))["topic"]
            for name in (topic, paced(topic), detailed(topic)):
                if name in self.feeds:
                    self.feeds[name].nudged.set()


_hubs: WeakKeyDictionary[asyncio.AbstractEventLoop, Hub] = WeakKeyDictionary()


def hub() -> Hub:
    """Return the hub of the running event loop, creating it on first use."""
    loop = asyncio.get_running_loop()
    if loop not in _hubs:
        _hubs[loop] = Hub()
    return _hubs[loop]
