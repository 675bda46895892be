"""The ASGI application, which routes pages, static files and WebSockets, and starts the background work."""

import asyncio
import gc
from contextlib import ExitStack
from importlib.resources import files
from typing import Any

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.urls import get_resolver, path, re_path
from servestatic import ServeStaticASGI

from config.compressed_static import CompressedStatic
from config.embedded import celery_threads
from frontend.asgi_types import Message, Receive, Send

django.setup(set_prefix=False)

from config.handler import PooledHandler  # noqa: E402  (these need the apps to be loaded)
from frontend.overlay_sockets import OverlayGameConsumer, OverlayTournamentConsumer  # noqa: E402
from frontend.page_cache import PageCache  # noqa: E402
from frontend.personal.sockets import PersonalPageConsumer  # noqa: E402
from tournaments.api import consumers  # noqa: E402
from tournaments.api.table_consumer import TableConsumer  # noqa: E402
from tournaments.online import timers  # noqa: E402


async def lifespan(scope: Message, receive: Receive, send: Send) -> None:
    """Start the online tables' timers and, without Redis, Celery's threads. Stop them at shutdown."""
    await receive()
    with ExitStack() as running:
        if not settings.REDIS_URL:
            await asyncio.to_thread(running.enter_context, celery_threads())
        get_resolver().reverse_dict  # noqa: B018  (This imports every view, so that no request waits for that.)
        gc.freeze()  # What is loaded by now is never freed, so spare each full collection from scanning it.
        async with timers.running():
            await send({"type": "lifespan.startup.complete"})
            await receive()
        await asyncio.to_thread(running.close)
    await send({"type": "lifespan.shutdown.complete"})


async def no_such_socket(scope: Message, receive: Receive, send: Send) -> None:
    await send({"type": "websocket.close"})


pages = ServeStaticASGI(PageCache(PooledHandler()), settings.STATIC_DIR, settings.STATIC_URL, immutable_file_test=".")
pages.add_files(str(files("drf_spectacular_sidecar") / "static"), settings.STATIC_URL)
sockets: list[Any] = [
    path("ws/games/<slug:id>/", consumers.GameConsumer.as_asgi()),
    path("ws/tournaments/<slug:id>/", consumers.TournamentConsumer.as_asgi()),
    path("ws/tournaments/<slug:id>/paced/", consumers.PacedTournamentConsumer.as_asgi()),
    path("ws/tournaments/<slug:id>/events/", consumers.TournamentEventsConsumer.as_asgi()),
    path("ws/tournaments/<slug:id>/me/", PersonalPageConsumer.as_asgi()),
    path("ws/tournaments/<slug:id>/overlay/", OverlayTournamentConsumer.as_asgi()),
    path("ws/games/<slug:id>/overlay/", OverlayGameConsumer.as_asgi()),
    path("ws/leagues/<slug:id>/", consumers.LeagueConsumer.as_asgi()),
    path("ws/tables/<slug:id>/", TableConsumer.as_asgi()),
    re_path("", no_such_socket),  # type: ignore[arg-type]
]
application = ProtocolTypeRouter(
    {"http": CompressedStatic(pages), "websocket": URLRouter(sockets), "lifespan": lifespan}
)
