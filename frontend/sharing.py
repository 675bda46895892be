"""A public page is rendered once for each revision and language, and then served ahead of Django.

Every request still asks the database for the revision, so a change shows at once.
"""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from typing import Any

from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist
from django.core.handlers.asgi import ASGIRequest
from django.db import Error, connection
from django.urls import Resolver404, resolve
from django.utils.translation import get_language_from_request

from gameplay.models import Table
from tournaments.accounts.sockets import socket_actor
from tournaments.models import League, MatchGame, Tournament, Visibility
from tournaments.permissions import may_see, player_at, role_of
from tournaments.queries.directory import position_of
from tournaments.subjects import Subject

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Message, Receive, Send], Awaitable[None]]

MOST_BYTES = 32 * 2**20
PATIENCE_SECONDS = 10  # for the one thread, so that no queue grows behind a database that is down
LONGEST_SECONDS = 60  # a page also tells the time, to a reader without JavaScript


@dataclass(frozen=True)
class Copy:
    start: Message
    body: bytes
    made_at: float

    @property
    def shareable(self) -> bool:
        return self.start["status"] == 200 and all(name.lower() != b"set-cookie" for name, _ in self.start["headers"])


class SharedPages:
    """Wraps Django, for the views that `views.page.shared` marks."""

    def __init__(self, django: Application) -> None:
        self.django, self.size = django, 0
        self.copies: OrderedDict[Hashable, Copy] = OrderedDict()
        self.rendering: dict[Hashable, asyncio.Task[Copy]] = {}
        self.reader = ThreadPoolExecutor(1, "revisions")  # one thread, so that it keeps its connection

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        found = await self._look_up(scope)
        copy = await self._copy(*found) if found else None
        if copy is None:
            return await self.django(scope, receive, send)
        await send(copy.start)
        return await send({"type": "http.response.body", "body": copy.body})

    async def _look_up(self, scope: Message) -> tuple[Hashable, Message] | None:
        if address := _shared_address(scope):
            with suppress(TimeoutError):
                async with asyncio.timeout(PATIENCE_SECONDS):
                    return await asyncio.get_running_loop().run_in_executor(self.reader, _identify, scope, address)
        return None

    async def _copy(self, key: Hashable, scope: Message) -> Copy | None:
        """Those who ask while it is being rendered wait for that one rendering."""
        if (copy := self.copies.get(key)) and time.monotonic() - copy.made_at < LONGEST_SECONDS:
            self.copies.move_to_end(key)
            return copy
        if first := key not in self.rendering:
            self.rendering[key] = asyncio.create_task(self._render(key, scope))
        copy = await asyncio.shield(self.rendering[key])
        return copy if first or copy.shareable else None

    async def _render(self, key: Hashable, scope: Message) -> Copy:
        incoming: asyncio.Queue[Message] = asyncio.Queue()
        outgoing: list[Message] = []

        async def keep(message: Message) -> None:
            outgoing.append(message)

        incoming.put_nowait({"type": "http.request"})
        try:
            await self.django(scope, incoming.get, keep)
        finally:
            del self.rendering[key]
        copy = Copy(outgoing[0], b"".join(message.get("body", b"") for message in outgoing), time.monotonic())
        if copy.shareable:
            self._store(key, copy)
        return copy

    def _store(self, key: Hashable, copy: Copy) -> None:
        replaced = self.copies.pop(key, None)
        self.copies[key] = copy
        self.size += len(copy.body) - len(replaced.body if replaced else b"")
        while self.size > MOST_BYTES:
            self.size -= len(self.copies.popitem(last=False)[1].body)


def _shared_address(scope: Message) -> dict[str, Any] | None:
    try:
        match = resolve(scope["path"]) if scope["method"] == "GET" and not scope["path"].startswith("/api/") else None
    except Resolver404:
        return None
    return match.kwargs if match and getattr(match.func, "shared", False) else None


def _identify(scope: Message, address: dict[str, Any]) -> tuple[Hashable, Message] | None:
    """All that the page depends on, and the request to render it with. None if it is for this reader alone."""
    request = ASGIRequest(scope, BytesIO())
    live, language = request.headers.get("X-Live"), get_language_from_request(request)
    if "messages" in request.COOKIES and not live:
        return None
    zipped = "gzip" in request.headers.get("Accept-Encoding", "")
    try:
        version, private = _version(address)
        # Only staff see something of their own in a page's live regions.
        anonymous = settings.SESSION_COOKIE_NAME not in request.COOKIES or (live == "shared" and not private)
        passed = {b"host", b"x-live"} if anonymous else {b"host", b"x-live", b"cookie"}
        wishes = [(b"accept-language", language.encode()), (b"accept-encoding", b"gzip" if zipped else b"identity")]
        plain = {**scope, "headers": [header for header in scope["headers"] if header[0] in passed] + wishes}
        viewer = None if anonymous else _viewer(plain, address)
    except ObjectDoesNotExist:
        return None
    except Error:
        connection.close()
        return None
    url = (request.scheme, request.headers.get("Host"), scope["path"], scope["query_string"])
    return (url, version, viewer, language, zipped, bool(live)), plain


def _version(address: dict[str, Any]) -> tuple[Hashable, bool]:
    """What rises when the page would change, and whether it is private."""
    if "tournament" in address:
        found: Any = Tournament.objects.values_list("visibility", "revision").get(pk=address["tournament"])
    elif "game" in address:
        columns = ("tournament__visibility", "tournament__revision", "game__seq")
        found = MatchGame.objects.values_list(*columns).filter(pk=address["game"]).first()
        found = found or ("", *Table.objects.values_list("version", "game__seq").get(pk=address["game"]))
    else:
        scope = Subject(address).scope
        assert isinstance(scope, Tournament | League)
        found = scope.visibility, position_of(scope.pk) if isinstance(scope, League) else scope.revision
    return found, found[0] == Visibility.PRIVATE


def _viewer(scope: Message, address: dict[str, Any]) -> Hashable:
    """Readers who are alike in all this get the same page."""
    actor, named = socket_actor(scope), Subject(address)
    if not named.scoped:
        return actor.user is not None
    subject = named.scope
    if isinstance(subject, Tournament):
        place = player_at(actor, subject) is not None, subject.league and may_see(actor, subject.league)
        return actor.user is not None, role_of(actor, subject), place
    return actor.user is not None, role_of(actor, subject), may_see(actor, subject)
