"""The timers of online tables. They run in the web processes, because a duel cannot wait for a worker.

Whichever process made a table's last move sets a timer for the next. Every process also looks for overdue tables, so a
restart only causes a delay.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import TypeVar

from django.core.exceptions import ObjectDoesNotExist
from django.db import DatabaseError

from tournaments.online.actions import moves
from tournaments.runtime import pools

Answer = TypeVar("Answer")

LOOK_SECONDS, IDLE_LOOK_SECONDS = 1, 5

logger = logging.getLogger(__name__)
timers: set[asyncio.Task[None]] = set()


async def _attempt(action: Callable[[], Answer]) -> Answer | None:
    """Run `action` in the online tables' pool, and return None if its table is gone or the database fails.

    A deadline that was missed this way stays overdue, so it is tried again.
    """
    try:
        return await pools.ONLINE_TABLES.run(action)
    except ObjectDoesNotExist:
        return None
    except DatabaseError as error:
        logger.warning("Online tables wait for the database: %s", error)
        return None


def run_in_background(game_id: str, action: Callable[[], int | None]) -> None:
    """Run `action` without waiting for it, and then act on each deadline that follows from it."""

    async def follow() -> None:
        due = await _attempt(action)
        while due is not None:
            await asyncio.sleep((due + 2 - moves.now()) / 1000)
            due = await _attempt(partial(moves.keep_time, game_id))

    timers.add(timer := asyncio.create_task(follow()))
    timer.add_done_callback(timers.discard)


@asynccontextmanager
async def running() -> AsyncIterator[None]:
    """Poll for overdue tables during the block, and cancel every timer when it ends."""

    async def poll_overdue_tables() -> None:
        while True:
            tables = await _attempt(moves.running_tables) or {}
            for game_id, overdue in tables.items():
                if overdue:
                    run_in_background(game_id, partial(moves.keep_time, game_id))
            await asyncio.sleep(LOOK_SECONDS if tables else IDLE_LOOK_SECONDS)

    polling = asyncio.create_task(poll_overdue_tables())
    try:
        yield
    finally:
        for task in (polling, *timers):
            task.cancel()
