"""Posting to an address that a user has chosen, and which must therefore be on the public internet.

The name is resolved once, and the connection goes to an address that was checked. `http.client` follows no redirect,
knows no proxy and logs nothing.
"""

import json
import socket
import ssl
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from threading import Timer
from urllib.parse import SplitResult, urlsplit

import certifi
from django.conf import settings

CONNECT_SECONDS = 4  # For each of a name's addresses.
TIMEOUT_SECONDS = 15  # For the whole request, however slowly the answer drips in.
LONGEST_PAUSE_SECONDS = 3600
IPV6_INTERNET, NAT64 = ip_network("2000::/3"), ip_network("64:ff9b::/96")
# Some releases of Python take these for global. The second is Azure's own host, and the last two are tunnels to IPv4.
NOT_PUBLIC = [ip_network(each) for each in ("192.0.0.0/24", "168.63.129.16/32", "2001::/23", "2002::/16")]


class NotPublic(Exception):
    """The host is, or resolves to, an address that is not on the public internet."""


@dataclass(frozen=True)
class Answer:
    status: int
    pause: float = 0  # The seconds for which the receiver wants no further request.


def is_public(address: IPv4Address | IPv6Address) -> bool:
    if address in NAT64:
        return is_public(IPv4Address(address.packed[-4:]))
    if address.version == 6 and address not in IPV6_INTERNET:
        return False
    return address.is_global and not address.is_multicast and not any(address in each for each in NOT_PUBLIC)


def check_host(host: str) -> None:
    """Raise `NotPublic` if a host's spelling alone shows that it may not be called."""
    try:
        public = is_public(ip_address(host))
    except ValueError:
        name = host.rstrip(".")
        public = "." in name and not name.endswith((".localhost", ".local", ".internal"))
    if not (public or settings.WEBHOOKS_ALLOW_LOCAL):
        raise NotPublic


def resolve(host: str) -> list[str]:
    return [str(address[0]) for *_, address in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


def connect(address: str, port: int) -> socket.socket:
    return socket.create_connection((address, port), CONNECT_SECONDS)


@cache
def tls_context() -> ssl.SSLContext:
    """Trust the system's authorities and Mozilla's, since a new Windows installation knows only a few."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def post(url: str, body: bytes, headers: Mapping[str, str]) -> Answer:
    """Send one request. Raises `NotPublic`, or an `OSError` if no answer came."""
    parts, deadline = urlsplit(url), time.monotonic() + TIMEOUT_SECONDS
    host, port = parts.hostname or "", parts.port or (443 if parts.scheme == "https" else 80)
    with _connect_to_public(host, port, deadline) as plain, _cut_off(plain, deadline):
        plain.settimeout(TIMEOUT_SECONDS)
        with closing(_http_over(plain, parts.scheme, host, port)) as connection:
            try:
                connection.request("POST", _target(parts), body, dict(headers))
                with connection.getresponse() as response:
                    return Answer(response.status, _pause_in(response))
            except (HTTPException, ValueError):
                raise ConnectionError from None


def _connect_to_public(host: str, port: int, deadline: float) -> socket.socket:
    check_host(host)
    addresses = resolve(host)
    for address in addresses:
        check_host(address)
    for address in addresses:
        if time.monotonic() < deadline:
            with suppress(OSError):
                return connect(address, port)
    raise ConnectionError


@contextmanager
def _cut_off(connected: socket.socket, deadline: float) -> Iterator[None]:
    """Shut the connection at the deadline. A socket's own timeout starts again with every byte."""

    def shut() -> None:
        with suppress(OSError):
            handle.shutdown(socket.SHUT_RDWR)

    with connected.dup() as handle:  # TLS takes the original over.
        timer = Timer(deadline - time.monotonic(), shut)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            if time.monotonic() >= deadline:
                raise TimeoutError


def _http_over(connected: socket.socket, scheme: str, host: str, port: int) -> HTTPConnection:
    connection: HTTPConnection
    if scheme == "https":
        connection = HTTPSConnection(host, port, context=tls_context())
        connection.sock = tls_context().wrap_socket(connected, server_hostname=host)
    else:
        connection = HTTPConnection(host, port)
        connection.sock = connected
    return connection


def _target(parts: SplitResult) -> str:
    return (parts.path or "/") + (f"?{parts.query}" if parts.query else "")


def _pause_in(response: HTTPResponse) -> float:
    """Read the longest pause that an answer asks for, in the usual header or in one of Discord's two ways."""
    asked = [response.getheader("Retry-After")]
    if response.getheader("X-RateLimit-Remaining") == "0":
        asked.append(response.getheader("X-RateLimit-Reset-After"))
    if response.status == 429:
        with suppress(ValueError, TypeError, KeyError, HTTPException):
            asked.append(json.loads(response.read(500))["retry_after"])
    pause = 0.0
    for seconds in asked:
        with suppress(ValueError):
            pause = max(pause, float(str(seconds)))
    return min(pause, LONGEST_PAUSE_SECONDS)
