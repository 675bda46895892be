"""Without Redis, Celery's worker and beat run in threads of the web process."""

import asyncio
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread
from typing import Any

from celery.beat import EmbeddedService
from celery.platforms import EX_OK
from celery.signals import task_postrun
from celery.worker import state
from channels.layers import InMemoryChannelLayer
from django.db import close_old_connections

from config.celery import app


class ThreadSafeLayer(InMemoryChannelLayer):
    """The in-memory layer does not wake its listener when another thread sends, so hop to its loop."""

    loop: asyncio.AbstractEventLoop | None = None

    def __init__(self) -> None:
        super().__init__(capacity=10_000, expiry=sys.maxsize, group_expiry=sys.maxsize)

    async def group_add(self, group: str, channel: str) -> None:
        self.loop = asyncio.get_running_loop()
        await super().group_add(group, channel)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        if self.loop and self.loop.is_running():
            asyncio.run_coroutine_threadsafe(super().group_send(group, message), self.loop)


@contextmanager
def celery_threads() -> Iterator[None]:
    """On leaving, the task in hand is finished. Queued ones are dropped: the next tick finds their work."""
    task_postrun.connect(lambda **_: close_old_connections(), weak=False)
    worker = app.WorkController(pool_cls="solo", without_heartbeat=True, without_mingle=True, without_gossip=True)
    beat = EmbeddedService(app, thread=True, max_interval=1, scheduler_cls=app.conf.beat_scheduler)
    working = Thread(target=worker.start, name="worker", daemon=True)
    working.start()
    beat.start()
    try:
        yield
    finally:
        beat.stop()
        state.should_stop = EX_OK
        working.join(timeout=30)
