"""Listening sockets, and accepting their connections."""

import asyncio
import logging
import socket
from collections.abc import Callable
from contextlib import suppress

from tournaments.runtime.network import Endpoint

BACKLOG = 2048
REST_SECONDS = 0.01  # With no file descriptor left, every accept fails at once.

logger = logging.getLogger(__name__)


def listen(endpoint: Endpoint) -> socket.socket:
    listener = socket.create_server(endpoint, backlog=BACKLOG)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    listener.setblocking(False)
    return listener


def listen_near(host: str, port: int, reserved: int) -> socket.socket:
    """Listen on this port if it is free, or else on one of the next, or else on any."""
    for candidate in range(port, port + 20):
        if not reserved or candidate != reserved:
            with suppress(OSError, OverflowError):
                return listen((host, candidate))
    return listen((host, 0))


async def accept_forever(
    listener: socket.socket, protocol_for: Callable[[socket.socket, str], asyncio.Protocol]
) -> None:
    """Accept connections until cancelled. `protocol_for` is given each one, with its client's address.

    This replaces `loop.create_server`, which on Windows closes the listener for good when one accept fails, as it
    does if a phone resets its connection early (CPython issue 93821).
    """
    loop = asyncio.get_running_loop()
    starting: set[asyncio.Task[None]] = set()  # The loop itself does not keep a task alive.

    async def start(connection: socket.socket, client: str) -> None:
        try:
            await loop.connect_accepted_socket(lambda: protocol_for(connection, client), connection)
        except OSError:
            connection.close()

    while True:
        try:
            connection, (client, _port) = await _accept(listener)
        except OSError as error:
            logger.info("A connection could not be accepted: %s", error)
            await asyncio.sleep(REST_SECONDS)
        else:
            starting.add(task := asyncio.create_task(start(connection, client)))
            task.add_done_callback(starting.discard)


async def _accept(listener: socket.socket) -> tuple[socket.socket, Endpoint]:
    """Take a waiting connection at once, so that a room that arrives together is not let in one by one."""
    with suppress(BlockingIOError):
        return listener.accept()
    return await asyncio.get_running_loop().sock_accept(listener)
