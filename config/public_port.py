"""The port that a tunnel or proxy delivers the public address to.

Its connections come from 127.0.0.1, perhaps with no forwarding headers, so the port alone says what they are.
"""

from urllib.parse import urlsplit

from frontend.asgi_types import Application, Message, Receive, Send
from tournaments.runtime import network


class PublicPort:
    """ASGI middleware that presents each request as a stranger's, made over HTTPS to the public address."""

    def __init__(self, application: Application) -> None:
        self.application = application

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        host = urlsplit(network.public_url()).netloc.encode()
        if dict(scope["headers"]).get(b"x-forwarded-proto") == b"http":
            return await _redirect_to_https(scope, host, send)

        async def send_securely(message: Message) -> None:
            if message["type"] == "http.response.start":
                message = {**message, "headers": [_secured(*header) for header in message["headers"]]}
            await send(message)

        public = {
            "scheme": "https" if scope["type"] == "http" else "wss",
            "client": (network.PUBLIC_CLIENT, 0),
            "headers": [(b"host", host), *(header for header in scope["headers"] if header[0] != b"host")],
        }
        return await self.application({**scope, **public}, receive, send_securely)


def _secured(name: bytes, value: bytes) -> tuple[bytes, bytes]:
    return name, (value + b"; Secure" if name.lower() == b"set-cookie" else value)


async def _redirect_to_https(scope: Message, host: bytes, send: Send) -> None:
    if scope["type"] == "websocket":
        return await send({"type": "websocket.close"})
    query = b"?" + scope["query_string"] if scope["query_string"] else b""
    location = b"https://%s/%s%s" % (host, scope["raw_path"].removeprefix(b"/"), query)
    await send({"type": "http.response.start", "status": 308, "headers": [(b"location", location)]})
    return await send({"type": "http.response.body"})
