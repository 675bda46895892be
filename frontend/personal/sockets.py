"""The socket of a personal page, and the one task for each tournament that feeds all of them."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from django.conf import settings
from django.http import parse_cookie

from frontend.personal import updates
from frontend.personal.updates import Frames, OpenPage
from gameplay import live
from tournaments.accounts.permissions import acting_entry
from tournaments.accounts.sockets import header, socket_actor
from tournaments.api.consumers import SHUT_OUT, PacedTournamentConsumer, TournamentConsumer
from tournaments.models import Tournament
from tournaments.runtime import pools

RETRY_SECONDS, LONGEST_REST_SECONDS = 1, 0.5

Outbox = asyncio.Queue[str | None]

logger = logging.getLogger(__name__)


class Publisher:
    """Keeps one tournament's open personal pages current. Each has an outbox, so a stalled one holds up nobody.

    Seats and results follow every revision. Ranks follow the paced feed, because a result moves most of them.
    """

    def __init__(self, tournament_id: str) -> None:
        self.tournament_id = tournament_id
        self.outboxes: dict[OpenPage, Outbox] = {}
        self.pages_due, self.ranks_due = asyncio.Event(), asyncio.Event()
        self.tasks = [
            asyncio.create_task(self._watch(TournamentConsumer, self.pages_due)),
            asyncio.create_task(self._watch(PacedTournamentConsumer, self.ranks_due)),
            asyncio.create_task(self._repeat(self._update_pages, self.pages_due)),
            asyncio.create_task(self._repeat(self._update_ranks, self.ranks_due)),
        ]

    async def _watch(self, source: type[TournamentConsumer], due: asyncio.Event) -> None:
        topic, read = source.topic(self.tournament_id), source.reader(self.tournament_id)
        async with live.hub().follow(topic, read, live.Frame(0, "")) as feed:
            while True:
                due.set()
                await feed.moved.wait()

    async def _repeat(self, update: Callable[[], Awaitable[None]], due: asyncio.Event) -> None:
        """Run `update` whenever it is due.

        It then rests for as long as it has worked, up to a limit, so that under load one pass serves several changes.
        """
        while await due.wait():
            due.clear()
            began = time.monotonic()
            try:
                await update()
            except Tournament.DoesNotExist:
                self._send(dict.fromkeys(self.outboxes))
            except Exception:
                logger.exception("Personal pages could not be updated")
                await asyncio.sleep(RETRY_SECONDS)
                due.set()
            await asyncio.sleep(min(time.monotonic() - began, LONGEST_REST_SECONDS))

    async def _update_pages(self) -> None:
        outdated = await pools.NEW_SEATS.run(partial(updates.find_outdated, self.tournament_id, list(self.outboxes)))
        self._send(outdated.frames)
        for start in range(0, len(outdated.pages), updates.BATCH):
            batch = outdated.pages[start : start + updates.BATCH]
            self._send(await pools.PERSONAL_PAGES.run(partial(updates.page_frames, self.tournament_id, batch)))

    async def _update_ranks(self) -> None:
        pages = list(self.outboxes)
        self._send(await pools.PERSONAL_PAGES.run(partial(updates.rank_frames, self.tournament_id, pages)))

    def _send(self, frames: Frames) -> None:
        for page, frame in frames.items():
            if page in self.outboxes:
                self.outboxes[page].put_nowait(frame)


_publishers: dict[str, Publisher] = {}


class PersonalPageConsumer(TournamentConsumer):
    """Sends `{"html"}` with the regions of the page that have changed since the revision `after`."""

    async def connect(self) -> None:
        page = None if self.after is None else await pools.ADMISSIONS.run(partial(self._identify, self.after))
        if page is None:
            # A browser is not told why a handshake failed, and the page has to find out that it is shut out.
            await self.accept()
            await self.close(SHUT_OUT)
        else:
            await self.accept()
            self.streaming = asyncio.create_task(self._stream(page))

    def _identify(self, revision: int) -> OpenPage | None:
        actor, tournament = socket_actor(self.scope), self.owner(self.subject)
        entry = acting_entry(actor, tournament) if tournament and not actor.read_only else None  # It holds keys.
        if tournament is None or entry is None or (self.parameter("entry") or entry.pk) != entry.pk:
            return None
        session_key = parse_cookie(header(self.scope, b"cookie")).get(settings.SESSION_COOKIE_NAME)
        language = self.parameter("language")
        if language not in dict(settings.LANGUAGES):
            language = settings.LANGUAGE_CODE
        return OpenPage(entry.pk, actor, session_key, language, revision)

    async def _stream(self, page: OpenPage) -> None:
        with self._subscribed(page) as outbox, suppress(OSError, RuntimeError):  # The client may leave during a send.
            await self.send('{"html": ""}')
            while frame := await outbox.get():
                await self.send(frame)
            await self.close(SHUT_OUT)

    @contextmanager
    def _subscribed(self, page: OpenPage) -> Iterator[Outbox]:
        if self.subject not in _publishers:
            _publishers[self.subject] = Publisher(self.subject)
        publisher = _publishers[self.subject]
        publisher.outboxes[page] = Outbox()
        publisher.pages_due.set()
        publisher.ranks_due.set()
        try:
            yield publisher.outboxes[page]
        finally:
            del publisher.outboxes[page]
            if not publisher.outboxes:
                for task in _publishers.pop(self.subject).tasks:
                    task.cancel()
