"""The baseline: `crazy-bullets serve`, with an application that only sends each POST's body to every socket."""

import sys
from collections.abc import Awaitable, Callable
from typing import Any

from config.cli import main

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

sockets: set[Send] = set()


async def application(scope: Message, receive: Receive, send: Send) -> None:
    await {"lifespan": lifespan, "websocket": listen, "http": broadcast}[scope["type"]](receive, send)


async def lifespan(receive: Receive, send: Send) -> None:
    for _ in ("startup", "shutdown"):
        await send({"type": f"{(await receive())['type']}.complete"})


async def listen(receive: Receive, send: Send) -> None:
    await receive()
    await send({"type": "websocket.accept"})
    await send({"type": "websocket.send", "text": '{"seq": 1, "events": []}'})
    sockets.add(send)
    await receive()
    sockets.remove(send)


async def broadcast(receive: Receive, send: Send) -> None:
    frame = {"type": "websocket.send", "text": (await receive())["body"].decode()}
    for socket in list(sockets):
        await socket(frame)
    await send({"type": "http.response.start", "status": 204})
    await send({"type": "http.response.body"})


if __name__ == "__main__":
    sys.modules["config.asgi"] = sys.modules[__name__]  # so that uvicorn's options cannot differ
    main()
