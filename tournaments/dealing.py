"""Online tables' clocks and sockets. They live in the web processes, because a duel cannot wait for a worker.

Whichever process made a table's last move sets a timer for the next. Every process also looks for overdue
tables, so a restart only delays.
"""

import asyncio
import json
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Any, TypeVar

from django.core.exceptions import ObjectDoesNotExist
from django.db import DatabaseError

from gameplay.live import Frame
from gameplay.rules.online.timing import Sighting
from gameplay.rules.seats import Seat
from tournaments import pools
from tournaments.accounts.actor import Actor
from tournaments.accounts.sockets import socket_actor
from tournaments.actions import online
from tournaments.consumers import GameConsumer, guard_of_game
from tournaments.queries.online import frame_of, table_of

Answer = TypeVar("Answer")

MESSAGES_A_SECOND, TOO_FAST = 30, 1008
LOOK_SECONDS, IDLE_LOOK_SECONDS = 1, 5
MOVES = ("here", "leave", "seen", "reveal", "grab", "choose")

logger = logging.getLogger(__name__)
timers: set[asyncio.Task[None]] = set()


async def _attempt(action: Callable[[], Answer]) -> Answer | None:
    """What fails is overdue, and is tried again."""
    try:
        return await pools.ONLINE_TABLES.run(action)
    except ObjectDoesNotExist:
        return None
    except DatabaseError as error:
        logger.warning("Online tables wait for the database: %s", error)
        return None


def _run(game_id: str, action: Callable[[], int | None]) -> None:
    """In the background: `action`, and then each deadline that follows from it."""

    async def follow() -> None:
        due = await _attempt(action)
        while due is not None:
            await asyncio.sleep((due + 2 - online.now()) / 1000)
            due = await _attempt(partial(online.keep_time, game_id))

    timers.add(timer := asyncio.create_task(follow()))
    timer.add_done_callback(timers.discard)


@asynccontextmanager
async def dealing() -> AsyncIterator[None]:
    async def look_around() -> None:
        while True:
            running = await _attempt(online.running_tables) or {}
            for game_id, overdue in running.items():
                if overdue:
                    _run(game_id, partial(online.keep_time, game_id))
            await asyncio.sleep(LOOK_SECONDS if running else IDLE_LOOK_SECONDS)

    looking = asyncio.create_task(look_around())
    try:
        yield
    finally:
        for task in (looking, *timers):
            task.cancel()


class TableConsumer(GameConsumer):
    """Sends the whole table whenever it changes, and takes its players' moves."""

    topic = staticmethod(online.topic)
    actor: Actor | None = None
    sighting: Sighting | None = None
    second = messages = 0
    said_here = False

    @staticmethod
    def read(subject: str, after: int) -> Frame | None:
        try:
            frame = frame_of(table := table_of(subject), online.now())
        except ObjectDoesNotExist:
            return None
        return Frame(frame["version"], json.dumps(frame), 0 if table.friendly else guard_of_game(subject))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        arrived = online.now()
        if await self.too_fast(arrived // 1000):
            return
        message = _parse(text_data or "")
        card = _number(message, "card")
        if message.get("type") == "seen" and not (self.sighting and self.sighting.card == card):
            self.sighting = Sighting(card, arrived)
        self.said_here |= message.get("type") == "here"
        if message.get("type") in MOVES:
            seat = next((seat for seat in Seat if seat == message.get("seat")), None)
            figures = card, _number(message, "reaction"), message.get("wrong_hand") is True
            move = online.Move(message["type"], arrived, self.sighting, *figures, seat)
            _run(self.subject, partial(self.play, move))  # not awaited, so that the next one is timed as it arrives
        await super().receive(text_data)

    async def disconnect(self, code: Any) -> None:
        """A page that is closed may have no time to say that it leaves."""
        if self.said_here:
            _run(self.subject, partial(self.play, online.Move("leave", online.now())))
        await super().disconnect(code)

    async def too_fast(self, second: int) -> bool:
        """Once it is, the socket is closed, and what had arrived before that is dropped."""
        if self.messages <= MESSAGES_A_SECOND:
            self.second, self.messages = second, self.messages + 1 if second == self.second else 1
            if self.messages > MESSAGES_A_SECOND:
                await self.close(TOO_FAST)
        return self.messages > MESSAGES_A_SECOND

    def play(self, move: online.Move) -> int | None:
        self.actor = self.actor or socket_actor(self.scope)
        seatless = self.actor.anonymous and not self.actor.guest
        return None if seatless else online.play(self.actor, self.subject, move)


def _parse(text: str) -> dict[str, Any]:
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    return message if isinstance(message, dict) else {}


def _number(message: dict[str, Any], name: str) -> int:
    value = message.get(name)
    return value if type(value) is int else 0
