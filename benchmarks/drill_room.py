"""The room's phones, kept open through the drill on a thread of their own."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import AsyncExitStack, contextmanager
from threading import Event, Thread

from benchmarks.room.pages import Tab, new_browser
from tests.support.servers import eventually


@contextmanager
def open_tabs(base: Callable[[], str], tournament: str, keys: Sequence[str], viewers: int) -> Iterator[list[Tab]]:
    """Every player's own page, and so many on the standings."""
    tabs: list[Tab] = []
    opened, closing = Event(), Event()

    async def keep_open() -> None:
        async with AsyncExitStack() as stack:
            for key in [*keys, *[""] * viewers]:
                browser = await stack.enter_async_context(new_browser())
                if key:
                    (await browser.get(f"{base()}/me/?key={key}", allow_redirects=False)).close()
                kind, page = ("personal", "me") if key else ("standings", "standings")
                tabs.append(tab := Tab(kind, browser, base, f"/t/{tournament}/{page}/"))
                await tab.open()
                stack.callback(asyncio.create_task(tab.stay_open()).cancel)
            opened.set()
            while not closing.is_set():
                await asyncio.sleep(0.2)

    (thread := Thread(target=asyncio.run, args=[keep_open()])).start()
    try:
        eventually(opened.is_set)
        yield tabs
    finally:
        closing.set()
        thread.join()
