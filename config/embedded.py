"""Without Redis, Celery's worker and beat run in threads of the web process."""

import asyncio
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from queue import Empty
from threading import Event, Thread
from typing import Any

from celery.platforms import EX_OK
from celery.worker import state
from channels.layers import InMemoryChannelLayer
from kombu.transport import memory

from config import beat
from config.celery import app


class ThreadSafeLayer(InMemoryChannelLayer):
    """An in-memory channel layer that any thread can send to.

    Channels' own does not wake its listener when another thread sends, so this one sends on the listener's event loop.
    """

    loop: asyncio.AbstractEventLoop | None = None

    def __init__(self) -> None:
        super().__init__(capacity=10_000, expiry=sys.maxsize, group_expiry=sys.maxsize)

    async def group_add(self, group: str, channel: str) -> None:
        self.loop = asyncio.get_running_loop()
        await super().group_add(group, channel)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        if self.loop and self.loop.is_running():
            asyncio.run_coroutine_threadsafe(super().group_send(group, message), self.loop)


class WakingChannel(memory.Channel):
    arrived = Event()

    def _put(self, queue: str, message: object, **options: Any) -> None:
        super()._put(queue, message, **options)  # type: ignore[no-untyped-call]
        self.arrived.set()


class WakingTransport(memory.Transport):
    """Celery's in-memory broker, but the worker sleeps until a task arrives instead of polling for one."""

    Channel = WakingChannel

    def drain_events(self, connection: object, timeout: float | None = None, **options: Any) -> None:
        assert self.cycle
        WakingChannel.arrived.clear()
        try:
            self.cycle.get(self._deliver, timeout=timeout)  # type: ignore[no-untyped-call]
        except Empty:
            if state.should_stop is None:  # Celery drains once more after it has been told to stop.
                WakingChannel.arrived.wait(timeout)
            raise TimeoutError from None


@contextmanager
def celery_threads() -> Iterator[None]:
    """Run Celery's worker and beat in threads for the length of the block.

    On exit, running tasks are finished. Queued ones are dropped, because the next tick finds their work.
    """
    worker = app.WorkController(without_heartbeat=True, without_mingle=True, without_gossip=True)
    worker_thread, stop = Thread(target=worker.start, name="worker", daemon=True), Event()
    worker_thread.start()
    Thread(target=beat.run, args=[stop], name="beat", daemon=True).start()
    try:
        yield
    finally:
        stop.set()
        state.should_stop = EX_OK
        WakingChannel.arrived.set()
        worker_thread.join(timeout=30)
