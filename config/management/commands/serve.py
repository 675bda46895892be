import errno
import io
import ipaddress
import os
import socket
import sys
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

import ifaddr
import segno
import uvicorn
from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection
from django.utils.module_loading import import_string

from config.connections import TimeoutProtocol
from config.request_log import logged
from tournaments.accounts.organisers import needs_setup, setup_key
from tournaments.management.base import DatabaseCommand

MAX_FRAME_BYTES = 4096  # clients send only pings and moves
EVERYWHERE = "0.0.0.0"


class Command(DatabaseCommand):
    help = "Brings the database up to date, then serves."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        where = parser.add_mutually_exclusive_group()
        where.add_argument("--lan", action="store_true", help="let other devices on this network in")
        where.add_argument("--host", type=ipaddress.IPv4Address, default="127.0.0.1", help="listen here, for a proxy")

    def handle(self, *args: Any, **options: Any) -> None:
        listener = listen(EVERYWHERE if options["lan"] else str(options["host"]), options["port"])
        host, port = listener.getsockname()
        host = "127.0.0.1" if host == EVERYWHERE else host
        settings.ALLOWED_HOSTS.append(host)
        here = f"http://{host}:{port}"
        self.stdout.write(f"Crazy Bullets is at {here}/   (Ctrl-C stops it)")
        self.stdout.write(f"Its data is in {settings.DATA_DIR if connection.vendor == 'sqlite' else 'PostgreSQL'}")
        base = settings.PUBLIC_URL or here
        if options["lan"]:
            self.open_to_phones(port)
        if needs_setup():
            self.stdout.write(f"\nFirst run. Create the organiser here:\n  {base}/setup/?key={setup_key()}\n")
        self.stdout.flush()
        connection.close()
        allow_many_sockets()
        config = uvicorn.Config(
            logged(import_string("config.asgi.application")),
            http=TimeoutProtocol,
            log_config=None,
            access_log=False,  # URLs can contain secret keys.
            lifespan="on",
            ws_max_size=MAX_FRAME_BYTES,
            ws_per_message_deflate=False,  # would nearly double the memory of a socket
            timeout_graceful_shutdown=10,
        )
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])

    def open_to_phones(self, port: int) -> None:
        settings.ALLOWED_HOSTS = ["*"]  # a laptop's address changes with the Wi-Fi
        settings.OPEN_TO_LAN = True
        urls = [f"http://{address}:{port}" for address in lan_addresses()]
        if not (settings.PUBLIC_URL or urls):
            self.stdout.write("\nThis computer is on no network, so phones cannot reach it. Join one, and restart.")
            return
        settings.PUBLIC_URL = settings.PUBLIC_URL or urls[0]
        code = io.StringIO()
        segno.make_qr(settings.PUBLIC_URL).terminal(code, compact=True, border=2)
        self.stdout.write(f"\nPhones on this network: {settings.PUBLIC_URL}/\n{code.getvalue()}")
        if others := [url for url in urls if url != settings.PUBLIC_URL]:
            self.stdout.write(f"If they cannot reach it, set PUBLIC_URL to one of: {', '.join(others)}")


def allow_many_sockets() -> None:
    """Raise the limit on open files. The usual soft limit would turn the thousandth spectator away."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(
            resource.RLIMIT_NOFILE, (max(soft, 10_240) if hard == resource.RLIM_INFINITY else hard, hard)
        )


def listen(host: str, port: int) -> socket.socket:
    """Open the listening socket. Call it before printing the address, so that the address always works."""
    try:
        listener = socket.create_server((host, port), backlog=2048)
    except (OSError, OverflowError) as error:
        number = getattr(error, "errno", None) or errno.EINVAL
        if number == errno.EADDRNOTAVAIL:
            raise CommandError(f"{host} is not an address of this computer.") from None
        raise CommandError(
            f"Port {port}: {os.strerror(number)}. Choose another with --port (make run PORT=…)."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def lan_addresses() -> list[str]:
    """Return this computer's network addresses, with those that phones most likely reach first.

    Homes and cafés use 192.168 and 10, while 172 is often a container bridge.
    """
    found = [
        ipaddress.ip_address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)
    ]
    usable = [str(address) for address in found if not (address.is_loopback or address.is_link_local)]
    return sorted(usable, key=lambda address: (not address.startswith("192.168."), not address.startswith("10.")))
