"""Real SMTP servers on loopback, which know the user anna with the password "secret"."""

import socket
import ssl
from contextlib import ExitStack, contextmanager

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

AUTHORITY = trustme.CA()


class Mailbox:
    def __init__(self, port):
        self.port, self.received, self.texts, self.refusals = port, [], [], {}

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.refusals.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):
        if "DATA" in self.refusals:
            return self.refusals["DATA"]
        self.received.append((*envelope.rcpt_tos, bool(session.authenticated)))
        self.texts.append(envelope.content.decode())
        return "250 OK"


def check_password(server, session, envelope, mechanism, given):
    return AuthResult(success=(given.login, given.password) == (b"anna", b"secret"), handled=False)


@contextmanager
def mail_servers(monkeypatch, folder):
    """Yield a function that starts a server and returns its mailbox."""

    def start(*, tls_from_the_start=False, trusted=True):
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        (AUTHORITY if trusted else trustme.CA()).issue_cert("127.0.0.1").configure_cert(context)
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        tls = {"ssl_context": context, "auth_require_tls": False} if tls_from_the_start else {"tls_context": context}
        server = Controller(Mailbox(port), "127.0.0.1", port, authenticator=check_password, **tls)
        server.start()
        running.callback(server.stop)
        return server.handler

    AUTHORITY.cert_pem.write_to_path(folder / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(folder / "authority.pem"))
    with ExitStack() as running:
        yield start
