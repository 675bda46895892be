"""An HTTP protocol that drops stalled connections, which Uvicorn would keep open for ever."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

STALL_SECONDS = 15


class TimeoutProtocol(HttpToolsProtocol):
    """Drops a client that has not finished the head of a request, or has stopped taking its answer.

    `config.handler` limits the time for a body, and Uvicorn's pings find a dead WebSocket.
    """

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._schedule_check()

    def connection_lost(self, exc: Exception | None) -> None:
        self.timer.cancel()
        super().connection_lost(exc)

    def handle_websocket_upgrade(self) -> None:
        self.timer.cancel()
        super().handle_websocket_upgrade()

    def _progress(self) -> tuple[object, bool, int]:
        """Return the latest request, whether it is being worked on, and how many bytes of its response are unsent."""
        working = self.cycle is not None and not self.cycle.response_complete
        return self.cycle, working, self.transport.get_write_buffer_size()

    def _schedule_check(self) -> None:
        self.timer = self.loop.call_later(STALL_SECONDS, self._check, self._progress())

    def _check(self, before: tuple[object, bool, int]) -> None:
        _request, working, unsent = before
        if self._progress() == before and (unsent or not working):
            self.transport.abort()
        else:
            self._schedule_check()
