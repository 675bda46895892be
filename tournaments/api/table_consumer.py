"""The socket of an online table."""

import json
from functools import partial
from typing import Any

from django.core.exceptions import ObjectDoesNotExist

from gameplay.live import Frame
from gameplay.rules.online.timing import Sighting
from gameplay.rules.seats import Seat
from tournaments.accounts.actor import Actor
from tournaments.accounts.sockets import header, socket_actor
from tournaments.api.consumers import GameConsumer, guard_of_game
from tournaments.online.actions import moves
from tournaments.online.queries import frame_of, table_of
from tournaments.online.timers import run_in_background

MESSAGES_A_SECOND, TOO_FAST = 30, 1008


MOVES = ("here", "leave", "seen", "reveal", "grab", "choose")


class TableConsumer(GameConsumer):
    """Sends the whole table whenever it changes, and takes its players' moves."""

    topic = staticmethod(moves.topic)
    actor: Actor | None = None
    sighting: Sighting | None = None
    second = messages = 0
    said_here = False

    @staticmethod
    def read(subject: str, after: int) -> Frame | None:
        try:
            table = table_of(subject)
            frame = frame_of(table, moves.now())
        except ObjectDoesNotExist:
            return None
        return Frame(frame["version"], json.dumps(frame), 0 if table.friendly else guard_of_game(subject))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        arrived = moves.now()
        if await self.too_fast(arrived // 1000):
            return
        message = _parse(text_data or "")
        card = _number(message, "card")
        if message.get("type") == "seen" and not (self.sighting and self.sighting.card == card):
            self.sighting = Sighting(card, arrived)
        if message.get("type") == "here":
            self.said_here = True
        if message.get("type") in MOVES:
            seat = next((seat for seat in Seat if seat == message.get("seat")), None)
            reaction, wrong_hand = _number(message, "reaction"), message.get("wrong_hand") is True
            move = moves.Move(message["type"], arrived, self.sighting, card, reaction, wrong_hand, seat)
            # The move is not awaited, so that the next message is timed as soon as it arrives.
            run_in_background(self.subject, partial(self.play, move))
        await super().receive(text_data)

    async def disconnect(self, code: Any) -> None:
        """Record that the player has left, because a page that is closed may have no time to say so."""
        if self.said_here:
            run_in_background(self.subject, partial(self.play, moves.Move("leave", moves.now())))
        await super().disconnect(code)

    async def too_fast(self, second: int) -> bool:
        """Count a message, and return whether the client has exceeded the rate limit.

        Once it has, the socket is closed, and messages that are still queued are dropped.
        """
        if self.messages <= MESSAGES_A_SECOND:
            if second != self.second:
                self.second, self.messages = second, 0
            self.messages += 1
            if self.messages > MESSAGES_A_SECOND:
                await self.close(TOO_FAST)
        return self.messages > MESSAGES_A_SECOND

    def play(self, move: moves.Move) -> int | None:
        if self.actor is None or (self.actor.user and header(self.scope, b"authorization")):  # A token can be revoked.
            self.actor = socket_actor(self.scope)
        if self.actor.read_only or (self.actor.anonymous and not self.actor.guest):
            return None
        return moves.play(self.actor, self.subject, move)


def _parse(text: str) -> dict[str, Any]:
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    return message if isinstance(message, dict) else {}


def _number(message: dict[str, Any], name: str) -> int:
    value = message.get(name)
    return value if type(value) is int else 0
