import socket
import ssl
from contextlib import ExitStack
from datetime import timedelta

import pytest
import trustme
from django.db.models import F
from django.test import TestCase

from tests.support.webhooks import Receiver
from tournaments import tasks
from tournaments.models import Delivery, Webhook
from tournaments.runtime import public_http


@pytest.fixture
def receiver(settings):
    settings.WEBHOOKS_ALLOW_LOCAL = True
    with Receiver() as running:
        yield running


@pytest.fixture
def pretend(monkeypatch, dns):
    """Starts a loopback receiver with a certificate for a name. Every connection leads to it, and is only noted."""
    authority, trusting = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    authority.configure_trust(trusting)
    monkeypatch.setattr(public_http, "tls_context", lambda: trusting)

    def start(name):
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        authority.issue_cert(name).configure_cert(tls)
        running = stack.enter_context(Receiver(tls=tls))
        running.connections, dns[name] = [], ["93.184.216.34"]

        def connect(address, port):
            running.connections.append((address, port))
            return socket.create_connection(("127.0.0.1", running.server_port))

        monkeypatch.setattr(public_http, "connect", connect)
        return running

    with ExitStack() as stack:
        yield start


@pytest.fixture
def wait():
    """Lets seconds pass for the webhooks, and then the worker's tick."""

    def pass_time(seconds=0):
        Delivery.objects.update(due_at=F("due_at") - timedelta(seconds=seconds))
        Webhook.objects.update(free_at=F("free_at") - timedelta(seconds=seconds))
        with TestCase.captureOnCommitCallbacks(execute=True):
            tasks.tick()

    return pass_time
