"""This process's open WebSockets, which a restore ends so that every open page loads afresh."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

End = Callable[[], Coroutine[Any, Any, None]]

_sockets: dict[End, asyncio.AbstractEventLoop] = {}


def add(end: End) -> None:
    _sockets[end] = asyncio.get_running_loop()


def remove(end: End) -> None:
    _sockets.pop(end, None)


def end_all() -> None:
    """End every socket. Any thread can call this, and it does not wait."""
    for end, loop in _sockets.copy().items():
        asyncio.run_coroutine_threadsafe(end(), loop)
