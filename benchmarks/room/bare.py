"""The baseline for publishing: a bare ASGI application pushes one frame to as many sockets."""

import asyncio
import time
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import aiohttp

from benchmarks.programs import BARE
from tests.support.processes import EMBEDDED, Product

RUNS = 9


async def push_seconds(frame: str, sockets: int) -> float:
    with TemporaryDirectory() as folder, Product(Path(folder), EMBEDDED, BARE) as product:
        url = product.web().url
        async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as browser, AsyncExitStack() as stack:
            listeners = [await stack.enter_async_context(browser.ws_connect(url)) for _ in range(sockets)]
            await asyncio.gather(*(listener.receive_json() for listener in listeners))
            return median([await _push(browser, url, frame, listeners) for _ in range(RUNS)])


async def _push(
    browser: aiohttp.ClientSession, url: str, frame: str, listeners: list[aiohttp.ClientWebSocketResponse]
) -> float:
    arrivals = asyncio.gather(*(listener.receive_json() for listener in listeners))
    await asyncio.sleep(0.2)
    began = time.monotonic()
    async with browser.post(url, data=frame):
        await arrivals
    return time.monotonic() - began
