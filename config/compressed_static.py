"""Serves our styles and scripts gzipped, from memory.

They are most of a first visit on a bad network, and ServeStatic compresses only in a build step, which we do not have.
"""

import gzip

from django.conf import settings

from frontend.asgi_types import Application, Message, Receive, Send

CONTENT_TYPES = {".css": b"text/css; charset=utf-8", ".js": b"text/javascript; charset=utf-8"}
HEADERS = [
    (b"content-encoding", b"gzip"),
    (b"vary", b"Accept-Encoding"),
    (b"cache-control", b"max-age=315360000, public, immutable"),
]


class CompressedStatic:
    def __init__(self, application: Application) -> None:
        self.application = application
        self.files = {
            settings.STATIC_URL + path.relative_to(settings.STATIC_DIR).as_posix(): (
                CONTENT_TYPES[path.suffix],
                gzip.compress(path.read_bytes()),
            )
            for path in settings.STATIC_DIR.rglob("*")
            if path.suffix in CONTENT_TYPES
        }

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        file = self.files.get(scope["path"])
        if not file or scope["method"] != "GET" or b"gzip" not in dict(scope["headers"]).get(b"accept-encoding", b""):
            return await self.application(scope, receive, send)
        content_type, body = file
        headers = [*HEADERS, (b"content-type", content_type), (b"content-length", b"%d" % len(body))]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        return await send({"type": "http.response.body", "body": body})
