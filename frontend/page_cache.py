"""A public page is rendered once for all who would get the same one, and then served ahead of Django.

Every request asks the database where the page's subject stands, so a change shows at once. The exception is a page
that is slow to render: while only results come in, a copy of it serves for a few seconds.
"""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from frontend.asgi_types import Application, Message, Receive, Send
from frontend.page_keys import PageRequest, PageVersion, identify, shared_match
from tournaments.runtime import pools

MOST_BYTES = 32 * 2**20
LONGEST_SECONDS = 60  # A page also tells the time, to a reader without JavaScript.
# A page that takes longer than SLOW_SECONDS to render then rests: it is not rendered again for REST_FACTOR times
# as long as it took, up to a limit.
SLOW_SECONDS = 0.05
REST_FACTOR, LONGEST_REST_SECONDS = 4, 3


@dataclass(frozen=True)
class Copy:
    """A rendered response, with the version of the page that it shows."""

    start: Message
    body: bytes
    version: PageVersion  # The content is at least as new as this.
    made_at: float
    cost: float  # The seconds that it took to render.

    @property
    def shareable(self) -> bool:
        return self.start["status"] == 200 and all(name.lower() != b"set-cookie" for name, _ in self.start["headers"])

    @property
    def expired(self) -> bool:
        return time.monotonic() - self.made_at > LONGEST_SECONDS

    def rest_left(self, version: PageVersion) -> float:
        """Return the seconds until the page may be rendered again for `version`."""
        if self.cost < SLOW_SECONDS or self.version.must_show < version.must_show:
            return 0
        return max(self.made_at + min(REST_FACTOR * self.cost, LONGEST_REST_SECONDS) - time.monotonic(), 0)

    def serves(self, request: PageRequest) -> bool:
        """Whether this copy is new enough for the request.

        A page that is refreshing itself is not given an older copy, since it would only ask again. It waits for the
        next.
        """
        if self.expired or self.version.must_show < request.version.must_show:
            return False
        return self.version.position >= request.wanted or (not request.live and self.rest_left(request.version) > 0)


class PageCache:
    """ASGI middleware around Django that caches the views marked with `frontend.views.base.shared`."""

    def __init__(self, django: Application) -> None:
        self.django, self.size = django, 0
        self.copies: OrderedDict[Hashable, Copy] = OrderedDict()
        self.rendering: dict[Hashable, asyncio.Task[Copy]] = {}

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        request = await _identify(scope)
        copy = await self._copy(request) if request else None
        if copy is None:
            return await self.django(scope, receive, send)
        await send(copy.start)
        return await send({"type": "http.response.body", "body": copy.body})

    async def _copy(self, request: PageRequest) -> Copy | None:
        """Return a cached or newly rendered copy, or None if Django has to answer this request itself.

        Those who ask while the page is being rendered wait for that rendering, and at most for one more.
        """
        while not ((copy := self.copies.get(request.key)) and copy.serves(request)):
            started_here = request.key not in self.rendering
            if started_here:
                self.rendering[request.key] = asyncio.create_task(self._renew(request, copy))
            copy = await asyncio.shield(self.rendering[request.key])
            if started_here:
                return copy
            if not copy.shareable:
                return None
        self.copies.move_to_end(request.key)
        return copy

    async def _renew(self, request: PageRequest, old: Copy | None) -> Copy:
        try:
            version = request.version
            if old and (rest := old.rest_left(version)):
                await asyncio.sleep(rest)
                version = (await _identify(request.scope) or request).version
            copy = await self._render(request.scope, version)
        finally:
            del self.rendering[request.key]
        if copy.shareable:
            self._store(request.key, copy)
        return copy

    async def _render(self, scope: Message, version: PageVersion) -> Copy:
        incoming: asyncio.Queue[Message] = asyncio.Queue()
        outgoing: list[Message] = []

        async def keep(message: Message) -> None:
            outgoing.append(message)

        incoming.put_nowait({"type": "http.request"})
        began = time.monotonic()
        await self.django(scope, incoming.get, keep)
        start, body = outgoing
        return Copy(start, body["body"], version, time.monotonic(), time.monotonic() - began)

    def _store(self, key: Hashable, copy: Copy) -> None:
        replaced = self.copies.pop(key, None)
        self.copies[key] = copy
        self.size += len(copy.body) - len(replaced.body if replaced else b"")
        while self.size > MOST_BYTES or (self.copies and next(iter(self.copies.values())).expired):
            self.size -= len(self.copies.popitem(last=False)[1].body)


async def _identify(scope: Message) -> PageRequest | None:
    if match := shared_match(scope):
        with suppress(pools.Busy):
            return await pools.LOOKUPS.run(partial(identify, scope, match))
    return None
