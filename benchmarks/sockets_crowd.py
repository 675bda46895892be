"""Many spectators of one game, in one process."""

import asyncio
import json
import socket
from collections.abc import Sequence
from contextlib import suppress
from itertools import cycle, islice, pairwise
from urllib.parse import urlsplit

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

AT_ONCE = 500  # well within the server's listening queue


class Spectator:
    def __init__(self, connection: ClientConnection) -> None:
        self.connection = connection
        self.seqs: list[int] = []
        self.frames = 0
        self.last_text = ""

    async def reach(self, seq: int) -> None:
        """Gives up on a socket that closes or falls silent; what is missing then counts as lost."""
        with suppress(TimeoutError, ConnectionClosed):
            async with asyncio.timeout(120):
                while seq not in self.seqs[-1:]:
                    self._take(str(await self.connection.recv()))

    def _take(self, text: str) -> None:
        if events := json.loads(text).get("events"):
            self.seqs += [event["seq"] for event in events]
            self.frames, self.last_text = self.frames + 1, text

    def lost(self, last: int) -> int:
        return len(set(range(2, last + 1)) - set(self.seqs))

    def out_of_order(self) -> int:
        return sum(later <= earlier for earlier, later in pairwise(self.seqs))


async def _join(url: str, raw: socket.socket | None = None) -> Spectator:
    connection = await connect(url, sock=raw, proxy=None, compression=None, ping_interval=None, open_timeout=120)
    await connection.recv()
    return Spectator(connection)


async def gather(urls: Sequence[str], size: int) -> list[Spectator]:
    crowd: list[Spectator] = []
    while missing := min(size - len(crowd), AT_ONCE):
        crowd += await asyncio.gather(*map(_join, islice(cycle(urls), missing)))
    return crowd


async def stall(url: str) -> Spectator:
    """One that has stopped reading. Loopback's buffers would hold a whole burst, so shrink them and fill them."""
    raw = socket.socket()
    raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    raw.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
    raw.connect(("127.0.0.1", urlsplit(url).port))
    spectator = await _join(url, raw)
    spectator.connection.transport.pause_reading()
    spectator.connection.transport.set_write_buffer_limits(2**20)
    for _ in range(20_000):
        await spectator.connection.send("ping")
    await asyncio.sleep(3)
    return spectator


async def reach(crowd: Sequence[Spectator], seq: int) -> None:
    await asyncio.gather(*(spectator.reach(seq) for spectator in crowd))


async def leave(crowd: Sequence[Spectator]) -> None:
    await asyncio.gather(*(spectator.connection.close() for spectator in crowd))
