"""Django's synchronous handler as an ASGI application.

Django's own ASGI handler starts a thread for every request and changes thread at every middleware. This one runs
the whole request in one thread of a fixed pool, which `config.priorities` chooses.
"""

import asyncio
from collections.abc import Coroutine
from functools import partial
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.conf import settings
from django.core import signals
from django.core.handlers.asgi import ASGIRequest, get_script_prefix
from django.core.handlers.base import BaseHandler
from django.http import HttpResponse
from django.urls import set_script_prefix

from config.cors import PublicCors
from config.priorities import is_read, pool_for
from frontend.asgi_types import Message, Receive, Send
from frontend.views import errors
from tournaments.exchange import archive
from tournaments.exchange.backup import in_service
from tournaments.runtime import images
from tournaments.runtime.network import is_this_computer
from tournaments.runtime.pools import Busy

IMPORTS = ("/import/", "/api/v1/imports/")
RESTORE = "/administration/backups/restore/"
FORM_BYTES = 2**16  # An upload may be this much larger than its file.
BODY_SECONDS, SLOWEST_BYTES_A_SECOND = 30, 2000  # A body gets this long, and longer for each byte that arrives.


class ClientGone(Exception):
    """The client closed the connection before it had its answer."""


class TooLarge(Exception):
    """The body is longer than its limit."""


class PooledHandler(BaseHandler):
    def __init__(self) -> None:
        self.load_middleware()
        self.cors = PublicCors(self.get_response)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        with SpooledTemporaryFile(settings.FILE_UPLOAD_MAX_MEMORY_SIZE) as body:
            try:
                response = await self._answer(scope, receive, body)
            except ClientGone:
                return
        await send({"type": "http.response.start", "status": response.status_code, "headers": _headers(response)})
        await send({"type": "http.response.body", "body": response.content})

    async def _answer(self, scope: Message, receive: Receive, body: IO[bytes]) -> HttpResponse:
        try:
            request = ASGIRequest(scope, body)
        except (ValueError, LookupError) as error:
            return errors.bad_request(ASGIRequest({**scope, "query_string": b"", "headers": []}, BytesIO()), error)
        response = await self._read_and_respond(request, receive, body)
        if "Access-Control-Allow-Origin" not in response:  # A refusal, such as `busy`, has passed no middleware.
            self.cors.add_response_headers(request, response)
        return response

    async def _read_and_respond(self, request: ASGIRequest, receive: Receive, body: IO[bytes]) -> HttpResponse:
        limit = _body_limit(request)
        try:
            await _read_body(receive, body, limit)
        except TooLarge:
            return errors.too_large(request, limit)
        except TimeoutError:
            return errors.too_slow(request)
        try:
            work = (await pool_for(request)).run(partial(self._respond, request))
            # A write is carried out even if its client has gone, because somebody entered it.
            return await (_cancel_on_disconnect(work, receive) if is_read(request) else work)
        except Busy:
            return errors.busy(request)

    def _respond(self, request: ASGIRequest) -> HttpResponse:
        set_script_prefix(get_script_prefix(request.scope))
        signals.request_started.send(sender=type(self), scope=request.scope)
        response = self.get_response(request)
        response.close()
        assert isinstance(response, HttpResponse), "No view streams its answer."
        return response


def _body_limit(request: ASGIRequest) -> int:
    path = request.path_info
    if path == RESTORE and is_this_computer(request):
        return in_service.MAX_BYTES + FORM_BYTES
    if path in IMPORTS:
        return archive.MAX_BYTES + FORM_BYTES
    return images.MAX_BYTES + FORM_BYTES if path.endswith("/logo/") else int(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)


async def _read_body(receive: Receive, body: IO[bytes], limit: int) -> None:
    deadline = asyncio.get_running_loop().time() + BODY_SECONDS
    more = True
    while more:
        async with asyncio.timeout_at(deadline + body.tell() / SLOWEST_BYTES_A_SECOND):
            message = await receive()
        if message["type"] == "http.disconnect":
            raise ClientGone
        body.write(message.get("body", b""))
        if body.tell() > limit:
            raise TooLarge
        more = message.get("more_body", False)
    body.seek(0)


async def _cancel_on_disconnect(work: Coroutine[Any, Any, HttpResponse], receive: Receive) -> HttpResponse:
    """Await `work`, but cancel it and raise `ClientGone` if the client disconnects first.

    Once the body has been read, a disconnect is the only message that can arrive.
    """
    answer, gone = asyncio.create_task(work), asyncio.ensure_future(receive())
    try:
        await asyncio.wait([answer, gone], return_when=asyncio.FIRST_COMPLETED)
        if not answer.done():
            raise ClientGone
        return answer.result()
    finally:
        answer.cancel()
        gone.cancel()


def _headers(response: HttpResponse) -> list[tuple[bytes, bytes]]:
    cookies = [("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values()]
    return [(name.encode(), value.encode("latin-1")) for name, value in [*response.items(), *cookies]]
