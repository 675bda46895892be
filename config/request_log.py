"""Logs one line for each request. The query string is left out, because it can contain a secret key."""

import logging
import time
from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import quote

Application = Callable[..., Awaitable[None]]
STATUS_OF = {"websocket.accept": 101, "websocket.close": 403}

logger = logging.getLogger(__name__)


def logged(application: Application) -> Application:
    """Add request logging to an ASGI application.

    It wraps the whole application, so that static files, sockets and early refusals are logged too.
    """

    async def logging_application(scope: dict[str, Any], receive: Any, send: Any) -> None:
        began, answered = time.perf_counter(), False

        async def send_and_log(message: dict[str, Any]) -> None:
            nonlocal answered
            if not answered and (status := message.get("status") or STATUS_OF.get(message["type"])):
                answered = True
                _log_request(scope, status, time.perf_counter() - began)
            await send(message)

        await application(scope, receive, send_and_log)

    return logging_application if logger.isEnabledFor(logging.INFO) else application


def _log_request(scope: dict[str, Any], status: int, seconds: float) -> None:
    routine = status == 200 and scope["path"] in ("/health/", "/ready/")
    line = scope.get("method", "GET"), quote(scope["path"]), status, seconds * 1000
    logger.log(logging.DEBUG if routine else logging.INFO, "%s %s %d %.0f ms", *line)
