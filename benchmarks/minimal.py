"""The baseline for a request: an empty Django view with no middleware, under Django's threaded WSGI server."""

import socket
import sys

from django.conf import settings
from django.core.servers.basehttp import ThreadedWSGIServer, WSGIRequestHandler
from django.core.wsgi import get_wsgi_application
from django.http import HttpResponse
from django.urls import path

urlpatterns = [path("", lambda request: HttpResponse(headers={"Content-Length": 0}))]


class QuietHandler(WSGIRequestHandler):
    """It neither logs nor delays its packets, either of which would flatter what is compared with it."""

    def setup(self) -> None:
        super().setup()
        self.connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def log_message(self, *line: object) -> None:
        pass


if __name__ == "__main__":
    settings.configure(ROOT_URLCONF=__name__, ALLOWED_HOSTS=["127.0.0.1"], SECRET_KEY="minimal")
    server = ThreadedWSGIServer(("127.0.0.1", int(sys.argv[1])), QuietHandler)
    server.set_app(get_wsgi_application())
    print("Ready", flush=True)
    server.serve_forever()
