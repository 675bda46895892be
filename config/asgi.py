import asyncio
from contextlib import ExitStack
from importlib.resources import files
from io import BytesIO
from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.core.handlers.asgi import ASGIRequest
from django.urls import path, re_path
from servestatic import ServeStaticASGI

from config.embedded import celery_threads

django_application = get_asgi_application()

from frontend.sharing import Message, Receive, Send, SharedPages  # noqa: E402  (these need the apps to be loaded)
from frontend.views import errors  # noqa: E402
from tournaments import archive, consumers, dealing  # noqa: E402

IMPORTS = ("/import/", "/api/v1/imports/")


async def lifespan(scope: Message, receive: Receive, send: Send) -> None:
    await receive()
    with ExitStack() as running:
        if not settings.REDIS_URL:
            await asyncio.to_thread(running.enter_context, celery_threads())
        async with dealing.dealing():
            await send({"type": "lifespan.startup.complete"})
            await receive()
        await asyncio.to_thread(running.close)
    await send({"type": "lifespan.shutdown.complete"})


async def bounded(scope: Message, receive: Receive, send: Send) -> None:
    """Django would store a body of any size before looking at it."""
    limit = archive.MAX_BYTES + 2**16 if scope["path"] in IMPORTS else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    received = 0

    async def counted() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received <= limit:
            return message
        refusal = errors.too_large(ASGIRequest(scope, BytesIO()), limit)
        await django_application.send_response(refusal, send)  # type: ignore[arg-type]
        return {"type": "http.disconnect"}

    await django_application(scope, counted, send)  # type: ignore[arg-type]


async def no_such_socket(scope: Message, receive: Receive, send: Send) -> None:
    await send({"type": "websocket.close"})


pages = ServeStaticASGI(SharedPages(bounded), settings.STATIC_DIR, settings.STATIC_URL, immutable_file_test=".")
pages.add_files(str(files("drf_spectacular_sidecar") / "static"), settings.STATIC_URL)
sockets: list[Any] = [
    path("ws/games/<slug:id>/", consumers.GameConsumer.as_asgi()),
    path("ws/tournaments/<slug:id>/", consumers.TournamentConsumer.as_asgi()),
    path("ws/leagues/<slug:id>/", consumers.LeagueConsumer.as_asgi()),
    path("ws/tables/<slug:id>/", dealing.TableConsumer.as_asgi()),
    re_path("", no_such_socket),  # type: ignore[arg-type]
]
application = ProtocolTypeRouter({"http": pages, "websocket": URLRouter(sockets), "lifespan": lifespan})
