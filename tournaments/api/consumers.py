"""The read-only WebSockets for games, tournaments and leagues. A client can send nothing but "ping".

In these consumers, `subject` is the id from the URL. A frame's `guard` is a number that rises whenever access to
something private may have changed, and the listener's permission is then checked again.
"""

import asyncio
import json
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import parse_qs

from channels.consumer import get_handler_name
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import DatabaseError

from gameplay import live, store
from gameplay.live import Frame
from gameplay.models import Game
from tournaments.accounts.permissions import may_see
from tournaments.accounts.sockets import from_our_pages, socket_actor
from tournaments.actions import revisions
from tournaments.models import League, Tournament, Visibility
from tournaments.queries.directory import league_revision
from tournaments.queries.lag import allowed_lag
from tournaments.queries.public_events import events_after
from tournaments.runtime import open_sockets, pools

GONE, SHUT_OUT, TRY_AGAIN = 4404, 4403, 1013
SPREAD = 0.25  # A crowd is asked to spread its fetches over this share of the allowed lag.


class FeedConsumer(AsyncWebsocketConsumer):
    """Sends the backlog in one frame, then everything after it, in order and with no gap."""

    channel_layer_alias = "none"  # The whole process shares one subscription, in `live.Hub`.
    streaming: asyncio.Task[None] | None = None
    passed = 0  # the last guard that this listener was checked against

    @staticmethod
    def topic(subject: str, /) -> str:
        raise NotImplementedError

    @staticmethod
    def read(subject: str, after: int) -> Frame | None:
        """Return the frame for a client that is at position `after`, or None if the subject does not exist."""
        raise NotImplementedError

    @staticmethod
    def owner(subject: str) -> Tournament | League | None:
        """Return the tournament or league whose visibility decides who may listen."""
        raise NotImplementedError

    @property
    def subject(self) -> str:
        return str(self.scope["url_route"]["kwargs"]["id"])

    def parameter(self, name: str, default: str = "") -> str:
        return str(parse_qs(self.scope["query_string"].decode("latin-1")).get(name, [default])[0])

    @property
    def after(self) -> int | None:
        """The position that the client has reached, or None if it is invalid or another site opened the socket."""
        after = self.parameter("after", "0")
        return int(after) if after.isdecimal() and len(after) < 10 and from_our_pages(self.scope) else None

    async def __call__(self, *connection: Any) -> None:
        open_sockets.add(self.end)
        try:
            await super().__call__(*connection)
        finally:
            open_sockets.remove(self.end)
            if self.streaming:  # If a handler has raised, `disconnect` was never called.
                self.streaming.cancel()

    async def end(self) -> None:
        """Stop at once, and tell the client that what it was following is gone."""
        if self.streaming:
            self.streaming.cancel()
            await self.close(GONE)

    async def dispatch(self, message: dict[str, Any]) -> None:
        """Call the message's handler directly.

        Channels would first switch to the database thread, which keeps every ping waiting behind its reads.
        """
        try:
            await getattr(self, get_handler_name(message))(message)
        except (DatabaseError, pools.Busy):
            await self.close(TRY_AGAIN)

    @classmethod
    def reader(cls, subject: str) -> live.Reader:
        return live.hub().shared(cls.topic(subject), partial(database_sync_to_async(cls.read), subject))

    async def connect(self) -> None:
        read = self.reader(self.subject)
        backlog = None if self.after is None else await read(self.after)
        if backlog is None or not await self.admitted(backlog):
            await self.close()
        else:
            await self.accept()
            self.streaming = asyncio.create_task(self.stream(read, backlog))

    async def admitted(self, frame: Frame) -> bool:
        """Return whether the listener may see this frame. Permission is checked again only if the guard has risen."""
        if frame.guard <= self.passed:
            return True
        self.passed = frame.guard
        return await pools.ADMISSIONS.run(self.may_listen)

    def may_listen(self) -> bool:
        owner = self.owner(self.subject)
        return owner is not None and may_see(socket_actor(self.scope), owner)

    async def stream(self, read: live.Reader, backlog: Frame) -> None:
        frame: Frame | None = backlog
        async with live.hub().follow(self.topic(self.subject), read, backlog) as feed:
            try:
                while frame and await self.admitted(frame):
                    if frame.text:
                        await self.send(frame.text)
                    position = await feed.carry(self.send, frame.position, self.passed)
                    frame = await feed.after(position, self.passed)
                await self.close(SHUT_OUT if frame else GONE)
            except (OSError, RuntimeError):
                return  # the client left in the middle of a send
            except (DatabaseError, pools.Busy):
                await self.close(TRY_AGAIN)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """Answer a ping. A browser cannot see protocol pings, so this is how a page notices a lost connection."""
        if text_data == "ping":
            with suppress(OSError):  # The client has left, and its disconnect is the next message.
                await self.send('{"pong": true}')

    async def disconnect(self, code: Any) -> None:
        if self.streaming:
            self.streaming.cancel()


def _guard(revision: int, visibility: str) -> int:
    """Return a frame's guard: the revision if the subject is private, and otherwise 0.

    A result changes nobody's permissions, so a tournament passes its `staff_revision`.
    """
    return revision if visibility == Visibility.PRIVATE else 0


def guard_of_game(game_id: str) -> int:
    owner = Tournament.objects.filter(games=game_id).values_list("staff_revision", "visibility").first()
    return _guard(*owner) if owner else 0


class GameConsumer(FeedConsumer):
    topic = staticmethod(store.topic)

    @staticmethod
    def read(subject: str, after: int) -> Frame | None:
        game = Game.objects.filter(pk=subject).first()
        if game is None:
            return None
        text = json.dumps(store.backlog(game, after))
        return Frame(game.seq, text, guard_of_game(subject))

    @staticmethod
    def owner(subject: str) -> Tournament | None:
        return Tournament.objects.filter(games=subject).first()


class TournamentConsumer(FeedConsumer):
    topic = staticmethod(revisions.topic)

    @staticmethod
    def read(subject: str, after: int) -> Frame | None:
        found = Tournament.objects.filter(pk=subject).values_list("revision", "staff_revision", "visibility").first()
        if found is None:
            return None
        revision, staff_revision, visibility = found
        text = json.dumps({"revision": revision})
        return Frame(revision, text, _guard(staff_revision, visibility), must_show=staff_revision)

    @staticmethod
    def owner(subject: str) -> Tournament | None:
        return Tournament.objects.filter(pk=subject).first()


class PacedTournamentConsumer(TournamentConsumer):
    """Announces a large tournament's results only every few seconds, because each frame makes a crowd fetch a page."""

    @staticmethod
    def topic(subject: str, /) -> str:
        return live.paced(revisions.topic(subject))

    @staticmethod
    def read(subject: str, after: int) -> Frame | None:
        frame = TournamentConsumer.read(subject, after)
        if frame is None:
            return None
        lag = allowed_lag(subject)
        spread = 0 if frame.must_show > after else lag * SPREAD
        return replace(frame, text=json.dumps({"revision": frame.position, "spread": spread}), lag=lag)


class TournamentEventsConsumer(TournamentConsumer):
    """Names the public events of each revision. All listeners get the same frames, so staff get no more than others."""

    FROM_NOW = -1

    @staticmethod
    def topic(subject: str, /) -> str:
        return live.detailed(revisions.topic(subject))

    @property
    def after(self) -> int | None:
        after = super().after
        return self.FROM_NOW if after is not None and not self.parameter("after") else after

    @staticmethod
    def read(subject: str, after: int) -> Frame | None:
        needed = Tournament.objects.only("revision", "resumable_revision", "staff_revision", "visibility")
        tournament = needed.filter(pk=subject).first()
        if tournament is None:
            return None
        events = [] if after == TournamentEventsConsumer.FROM_NOW else events_after(tournament, after)
        text = json.dumps({"revision": tournament.revision, "events": events or [], "gap": events is None})
        return Frame(tournament.revision, text, _guard(tournament.staff_revision, tournament.visibility))


class LeagueConsumer(FeedConsumer):
    topic = staticmethod(revisions.league_topic)

    @staticmethod
    def read(subject: str, after: int) -> Frame | None:
        position, league = league_revision(subject), LeagueConsumer.owner(subject)
        if position is None or league is None:
            return None
        return Frame(position, json.dumps({"revision": position}), _guard(position, league.visibility))

    @staticmethod
    def owner(subject: str) -> League | None:
        return League.objects.filter(pk=subject).first()
