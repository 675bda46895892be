"""The two sockets. Both only send; all that a client can say is "ping"."""

import asyncio
import json
from functools import partial
from typing import Any
from urllib.parse import parse_qs

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import DatabaseError

from gameplay import live, store
from gameplay.live import Frame
from gameplay.models import Game
from tournaments.actions import door
from tournaments.models import Tournament

GONE = 4404
TRY_AGAIN = 1013


class FeedConsumer(AsyncWebsocketConsumer):
    """Sends the backlog in one frame, then everything after it, in order and with no gap."""

    channel_layer_alias = "none"  # the process has one subscription, in `live.Hub`
    streaming: asyncio.Task[None] | None = None

    @staticmethod
    def topic(subject: str, /) -> str:
        raise NotImplementedError

    @staticmethod
    def read(subject: str, after: int) -> Frame | None:
        raise NotImplementedError

    async def connect(self) -> None:
        subject = self.scope["url_route"]["kwargs"]["id"]
        read = partial(database_sync_to_async(self.read), subject)
        after = parse_qs(self.scope["query_string"].decode("latin-1")).get("after", ["0"])[0]
        backlog = await read(int(after)) if after.isdecimal() and len(after) < 10 else None
        if backlog is None:
            await self.close()
        else:
            await self.accept()
            self.streaming = asyncio.create_task(self.stream(self.topic(subject), read, backlog))

    async def stream(self, topic: str, read: live.Reader, backlog: Frame) -> None:
        frame: Frame | None = backlog
        async with live.hub().follow(topic, read, backlog.position) as feed:
            try:
                while frame:
                    await self.send(frame.text)
                    frame = await feed.after(frame.position)
                await self.close(GONE)
            except (OSError, RuntimeError):
                return  # the client left in the middle of a send
            except DatabaseError:
                await self.close(TRY_AGAIN)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """A browser cannot see protocol pings, so this is how a page notices that the Wi-Fi has gone."""
        if text_data == "ping":
            await self.send('{"pong": true}')

    async def disconnect(self, code: Any) -> None:
        if self.streaming:
            self.streaming.cancel()


class GameConsumer(FeedConsumer):
    topic = staticmethod(store.topic)

    @staticmethod
    def read(subject: str, after: int) -> Frame | None:
        game = Game.objects.filter(pk=subject).first()
        return Frame(game.seq, json.dumps(store.backlog(game, after))) if game else None


class TournamentConsumer(FeedConsumer):
    topic = staticmethod(door.topic)

    @staticmethod
    def read(subject: str, after: int) -> Frame | None:
        revision = Tournament.objects.filter(pk=subject).values_list("revision", flat=True).first()
        return Frame(revision, json.dumps({"revision": revision})) if revision else None
