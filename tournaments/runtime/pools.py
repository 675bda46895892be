"""The fixed pools of threads in which a web process does all of its blocking work.

Each kind of work has a pool of its own, so that a flood of one kind never queues ahead of another. A thread keeps
its database connection, so no request waits for one.
"""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from typing import Any, TypeVar

from django.db import close_old_connections

from tournaments.runtime.pausing import working
from tournaments.runtime.write_priority import high_priority, low_priority

Result = TypeVar("Result")
View = TypeVar("View", bound=Callable[..., Any])

LONGEST_WAIT_SECONDS = 5


class Busy(Exception):
    """The pool has too much work, and has not begun this job."""


class Pool:
    """A fixed pool of threads that runs blocking jobs for asynchronous code.

    With `max_waiting`, it refuses any job beyond that many in the queue, and any job that has waited too long. With
    `rests`, it idles for as long as it has worked, which leaves the other pools half of the interpreter's time. With
    `pauses`, its jobs wait while a backup is restored.
    """

    def __init__(
        self,
        name: str,
        threads: int,
        max_waiting: int | None = None,
        *,
        rests: bool = False,
        pauses: bool = True,
        priority: Callable[[], AbstractContextManager[None]] = low_priority,
    ) -> None:
        self.priority = priority
        self.working = working if pauses else nullcontext
        self.executor = ThreadPoolExecutor(threads, name)
        self.capacity = None if max_waiting is None else threads + max_waiting
        self.rests, self.rested_at = rests, 0.0
        self.unfinished: set[Future[Any]] = set()

    async def run(self, job: Callable[[], Result]) -> Result:
        """Run `job` in the pool and return its result. If the caller is cancelled before it begins, it is dropped."""
        if self.capacity is None:
            return await asyncio.wrap_future(self.executor.submit(self._call, job))
        if len(self.unfinished) >= self.capacity:
            raise Busy
        future = self.executor.submit(self._call, job)
        self.unfinished.add(future)
        future.add_done_callback(self.unfinished.discard)
        waiting = asyncio.wrap_future(future)
        try:
            await asyncio.wait([waiting], timeout=LONGEST_WAIT_SECONDS)
            if future.cancel():
                raise Busy
            return await waiting
        finally:
            waiting.cancel()

    def _call(self, job: Callable[[], Result]) -> Result:
        if self.rests:
            time.sleep(max(self.rested_at - time.monotonic(), 0))
        began = time.thread_time()
        try:
            with self.working(), self.priority():
                return job()
        finally:
            close_old_connections()
            self.rested_at = time.monotonic() + time.thread_time() - began


# A refresh is an open page that fetches itself again. A whole room's refreshes come at once, and every thread that
# renders one competes with the writes for the GIL, so their pools have one thread each.
WRITES = Pool("writes", 6, priority=high_priority)
STAFF_READS = Pool("staff-reads", 2)
STAFF_REFRESHES = Pool("staff-refreshes", 1)
STAFF_SLOW = Pool("staff-slow", 2, priority=nullcontext)  # An import must not pause with the lock held.
PUBLIC_READS = Pool("public-reads", 2, max_waiting=256)
PUBLIC_SLOW = Pool("public-slow", 1, max_waiting=8, rests=True)
PUBLIC_SEARCHES = Pool("public-searches", 1, max_waiting=30, rests=True)  # Shared pages with a query.
PUBLIC_REFRESHES = Pool("public-refreshes", 1, max_waiting=30, rests=True)
SHARED_REFRESHES = Pool("shared-refreshes", 1, max_waiting=64)  # One rendering here serves a whole crowd.
NEW_SEATS = Pool("new-seats", 1, priority=nullcontext)
PERSONAL_PAGES = Pool("personal-pages", 1)
LOOKUPS = Pool("lookups", 1, max_waiting=2048, priority=nullcontext)  # A page's revision; who is staff.
ADMISSIONS = Pool("admissions", 1, max_waiting=4096, priority=nullcontext)  # Whether a socket may listen.
HEALTH_CHECKS = Pool("health-checks", 1, max_waiting=64, pauses=False, priority=nullcontext)
ONLINE_TABLES = Pool("online-tables", 3, priority=high_priority)


def slow(view: View) -> View:
    """Mark a view that can take seconds, so that it runs apart from the quick ones."""
    view.slow = True  # type: ignore[attr-defined]
    return view


def health_check(view: View) -> View:
    """Mark a view that must answer under any flood of reads, and during a restore, such as one that a monitor asks."""
    view.health_check = True  # type: ignore[attr-defined]
    return view
