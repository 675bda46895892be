"""Uvicorn's server, with ports that open and close as `tournaments.runtime.network` changes."""

import asyncio
import logging
import socket
from typing import Any
from urllib.parse import urlsplit

import uvicorn
from django.conf import settings

from config.connections import TimeoutProtocol
from config.listeners import accept_forever, listen
from config.public_port import PublicPort
from frontend.asgi_types import Application
from tournaments.runtime import network
from tournaments.runtime.network import LOOPBACK, Endpoint

MAX_FRAME_BYTES = 4096  # clients send only pings and moves
WATCH_SECONDS = 3  # How often the computer's addresses are looked at, while phones are let in.

logger = logging.getLogger(__name__)


class Server(uvicorn.Server):
    """Serves on `listener`, and also on the addresses for phones and the public port while they are wanted."""

    def __init__(self, application: Application, listener: socket.socket) -> None:
        super().__init__(_config(application))
        self.public_config = _config(PublicPort(application), proxy_headers=False)
        self.listener = listener
        self.own_hosts = list(settings.ALLOWED_HOSTS)
        self.accepting: dict[Endpoint, asyncio.Task[None]] = {}

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets=[])
        self.public_config.load()
        self.tasks = [asyncio.create_task(self._serve_on(self.listener, self.config))]
        if network.is_adjustable():
            self.tasks.append(asyncio.create_task(self._watch()))

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for task in (*self.tasks, *self.accepting.values()):
            task.cancel()
        network.changed.set()  # This frees the thread that waits for it.
        await super().shutdown()

    async def _watch(self) -> None:
        while True:
            network.changed.clear()
            try:
                await self._listen_on(await asyncio.to_thread(self._wanted))
            except OSError as error:
                logger.warning("The network settings could not be applied: %s", error)
            await asyncio.to_thread(network.changed.wait, WATCH_SECONDS)

    def _wanted(self) -> dict[Endpoint, uvicorn.Config]:
        """Return where to listen besides `listener`.

        Phones are let in at every address, so that those in the room carry on when another becomes the best.
        """
        addresses = network.follow_address() if network.lets_phones_in() else []
        port, saved = network.own_port(), network.saved()
        wanted = {} if settings.OPEN_TO_LAN else {(address, port): self.config for address in addresses}
        if saved.public_url:
            wanted[LOOPBACK, saved.public_port] = self.public_config
        public_hosts = [urlsplit(saved.public_url).hostname] if saved.public_url else []
        settings.ALLOWED_HOSTS = [*self.own_hosts, *addresses, *public_hosts]
        return wanted

    async def _listen_on(self, wanted: dict[Endpoint, uvicorn.Config]) -> None:
        for endpoint in self.accepting.keys() - wanted.keys():
            await self._close(endpoint)
        network.unopened.intersection_update(wanted)
        for endpoint in wanted.keys() - self.accepting.keys():
            try:
                self.accepting[endpoint] = asyncio.create_task(self._serve_on(listen(endpoint), wanted[endpoint]))
            except (OSError, OverflowError):
                network.unopened.add(endpoint)
            else:
                network.unopened.discard(endpoint)

    async def _close(self, endpoint: Endpoint) -> None:
        """Stop listening there, and end its connections once they have had their answers."""
        task = self.accepting.pop(endpoint)
        task.cancel()
        await asyncio.wait([task])
        network.reached.discard(endpoint)
        for connection in list(self.server_state.connections):
            if connection.server == endpoint:  # type: ignore[union-attr]
                connection.shutdown()

    async def _serve_on(self, listener: socket.socket, config: uvicorn.Config) -> None:
        def protocol_for(connection: socket.socket, client: str) -> asyncio.Protocol:
            endpoint = connection.getsockname()
            if client != endpoint[0] or config is self.public_config:
                network.reached.add(endpoint)
            return TimeoutProtocol(config, self.server_state, self.lifespan.state)

        with listener:
            await accept_forever(listener, protocol_for)


def _config(application: Application, **options: Any) -> uvicorn.Config:
    return uvicorn.Config(
        application,
        interface="asgi3",
        log_config=None,
        access_log=False,  # URLs can contain secret keys.
        lifespan="on",
        ws_max_size=MAX_FRAME_BYTES,
        ws_per_message_deflate=False,  # would nearly double the memory of a socket
        timeout_graceful_shutdown=10,
        **options,
    )
