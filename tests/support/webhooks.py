"""A webhook receiver on loopback. The service needs `WEBHOOKS_ALLOW_LOCAL` to call it."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

from standardwebhooks import Webhook

from tests.support.clients import eventually


@dataclass
class Reply:
    status: int = 204
    headers: dict = field(default_factory=dict)
    body: bytes = b""
    hang: bool = False  # Never answer.
    drip: bool = False  # Send headers without end, a byte at a time.


@dataclass
class Request:
    path: str
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        reply = self.server.replies.pop(0) if self.server.replies else self.server.usual_reply
        self.server.requests.append(Request(self.path, dict(self.headers), body))
        with suppress(OSError):
            self.answer(reply)

    def answer(self, reply):
        if reply.hang:
            self.server.closing.wait()
        elif reply.drip:
            self.wfile.write(b"HTTP/1.1 200 OK\r\nX-Drip: ")
            while not self.server.closing.wait(0.02):
                self.wfile.write(b"a")
        else:
            self.send_response(reply.status)
            for name, value in {"Content-Length": len(reply.body), **reply.headers}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(reply.body)

    def log_message(self, *arguments):
        pass


class Receiver(ThreadingHTTPServer):
    """Use it in a `with` block. It gives each of `replies` once, and then the usual one."""

    request_queue_size = 64

    def __init__(self, usual_reply=None, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.usual_reply, self.replies, self.requests, self.closing = usual_reply or Reply(), [], [], Event()
        self.url = f"http://127.0.0.1:{self.server_port}/hook"

    def server_bind(self):
        """Bind without looking up this computer's name."""
        self.socket.bind(self.server_address)
        self.server_port = self.socket.getsockname()[1]

    def __enter__(self):
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def subscribe(self, api, path, **options):
        """Add this receiver to a tournament or league, such as `tournaments/abc/`, and return the webhook's path."""
        webhook = api.post(f"{path}webhooks/", {"url": self.url, **options})
        self.secret = webhook["secret"]
        return f"webhooks/{webhook['id']}/"

    def events(self):
        """Every body so far, checked by the specification's own library."""
        return [Webhook(self.secret).verify(request.body, request.headers) for request in list(self.requests)]

    def types(self):
        return [event["type"] for event in self.events()]

    def data(self, type_):
        return [event["data"] for event in self.events() if event["type"] == type_]

    def wait_for(self, type_, count=1):
        """The data of this type's events, once there are that many."""
        return eventually(lambda: len(found := self.data(type_)) >= count and found)
