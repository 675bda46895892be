"""One line for each request. Links carry keys, so it never holds the query."""

import logging
import time
from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import quote

Application = Callable[..., Awaitable[None]]
STATUS_OF = {"websocket.accept": 101, "websocket.close": 403}

logger = logging.getLogger(__name__)


def logged(application: Application) -> Application:
    """Around everything, so that static files, sockets and early refusals are there too."""

    async def answer(scope: dict[str, Any], receive: Any, send: Any) -> None:
        began, answered = time.perf_counter(), False

        async def noting(message: dict[str, Any]) -> None:
            nonlocal answered
            if not answered and (status := message.get("status") or STATUS_OF.get(message["type"])):
                answered = True
                _note(scope, status, time.perf_counter() - began)
            await send(message)

        await application(scope, receive, noting)

    return answer if logger.isEnabledFor(logging.INFO) else application


def _note(scope: dict[str, Any], status: int, seconds: float) -> None:
    routine = status == 200 and scope["path"] in ("/health/", "/ready/")
    line = scope.get("method", "GET"), quote(scope["path"]), status, seconds * 1000
    logger.log(logging.DEBUG if routine else logging.INFO, "%s %s %d %.0f ms", *line)
