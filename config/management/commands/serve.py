import errno
import io
import ipaddress
import os
import socket
import sys
import webbrowser
from argparse import ArgumentParser
from contextlib import nullcontext, suppress
from threading import Thread
from typing import Any

import segno
from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection
from django.utils import translation
from django.utils.module_loading import import_string
from django.utils.translation import gettext
from filelock import FileLock, Timeout

from config.listeners import listen, listen_near
from config.request_log import logged
from config.server import Server
from tournaments.accounts.organisers import needs_setup, setup_key
from tournaments.administration.organisers import issue_password_link_by_command
from tournaments.exchange.backup import schema
from tournaments.management.base import DatabaseCommand, migrate
from tournaments.runtime import adapters, network
from tournaments.runtime.network import EVERYWHERE, LOOPBACK

DEFAULT_PORT = 8000


class Command(DatabaseCommand):
    help = "Brings the database up to date, then serves."
    migrates = False  # A second `--open` must not change the tables under the first.

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, help=f"{DEFAULT_PORT}; with --open, the last one or any that is free")
        parser.add_argument("--open", action="store_true", help="open the browser, and start only if not running")
        parser.add_argument(
            "--reset-password", action="store_true", help="as --open, at a password link for the first administrator"
        )
        where = parser.add_mutually_exclusive_group()
        where.add_argument("--lan", action="store_true", help="let other devices on this network in")
        where.add_argument("--host", type=ipaddress.IPv4Address, help="listen here, for a proxy")

    def handle(self, *args: Any, **options: Any) -> None:
        settings.OPEN_TO_LAN, settings.FIXED_HOST = options["lan"], str(options["host"] or "")
        options["open"] |= options["reset_password"]
        on_a_laptop = options["open"] or network.is_adjustable()
        # A second start waits here until the first has its port.
        with FileLock(settings.DATA_DIR / "starting.lock") if on_a_laptop else nullcontext():
            first = on_a_laptop and self.claim_data_folder()
            if options["open"] and not first:
                return self.open_running(options["reset_password"])
            migrate()
            listener = open_port(options["port"], any_port=options["open"])
            port = settings.SERVING_PORT = listener.getsockname()[1]
            if first:
                remember_port(port)
        self.announce(local_url(port), port)
        if options["open"]:
            self.say_how_to_stop()
            url = first_page(local_url(port), options["reset_password"])
            Thread(target=webbrowser.open, args=[url], daemon=True).start()
        self.stdout.flush()
        return serve(listener)

    def claim_data_folder(self) -> bool:
        """Return whether no other server runs on this data. The system frees the lock however the process ends."""
        self.running = FileLock(settings.DATA_DIR / "running.lock")
        try:
            self.running.acquire(blocking=False)
        except Timeout:
            return False
        return True

    def open_running(self, reset_password: bool) -> None:
        here = local_url(network.saved().port)
        if schema.pending():
            raise CommandError(f"An older Crazy Bullets is running at {here}/. Stop it, and start this one again.")
        self.stdout.write(f"Crazy Bullets is already running at {here}/")
        webbrowser.open(first_page(here, reset_password))

    def announce(self, here: str, port: int) -> None:
        self.stdout.write(f"Crazy Bullets is at {here}/   (Ctrl-C stops it)")
        self.stdout.write(f"Its data is in {settings.DATA_DIR if connection.vendor == 'sqlite' else 'PostgreSQL'}")
        if network.lets_phones_in():
            self.show_phones_address(port)
        if network.is_adjustable() and network.public_url():
            tunnel = f"http://{LOOPBACK}:{network.saved().public_port}"
            self.stdout.write(f"\nIts public address is {network.public_url()}/, by a tunnel to {tunnel}")
        if needs_setup():
            self.stdout.write(f"\nFirst run. Create the organiser here:\n  {first_page(here)}\n")

    def show_phones_address(self, port: int) -> None:
        addresses = network.follow_address() if network.is_adjustable() else adapters.addresses()
        urls = [f"http://{address}:{port}" for address in addresses]
        url = settings.PUBLIC_URL or network.phones_url()
        if not url:
            self.stdout.write("\nThis computer is on no network, so phones cannot reach it until it joins one.")
            return
        code = io.StringIO()
        segno.make_qr(url).terminal(code, compact=True, border=2)
        self.stdout.write(f"\nPhones on this network: {url}/\n{code.getvalue()}")
        if others := [other for other in urls if other != url]:
            remedy = "choose under Administration, Phones" if network.is_adjustable() else "set PUBLIC_URL to"
            self.stdout.write(f"If they cannot reach it, {remedy} one of: {', '.join(others)}")

    def say_how_to_stop(self) -> None:
        for language, _name in settings.LANGUAGES:
            with translation.override(language):
                advice = gettext("Keep this window open while you play. To stop, close it or press Ctrl-C.")
            self.stdout.write(f"\n{advice}")


def local_url(port: int) -> str:
    return f"http://{LOOPBACK if settings.FIXED_HOST in ('', EVERYWHERE) else settings.FIXED_HOST}:{port}"


def first_page(here: str, reset_password: bool = False) -> str:
    base = settings.PUBLIC_URL or here
    if needs_setup():
        return f"{base}/setup/?key={setup_key()}"
    path = issue_password_link_by_command() if reset_password else None
    return f"{base}{path or '/'}"


def open_port(port: int | None, any_port: bool) -> socket.socket:
    """Open the listening socket. Call it before printing the address, so that the address always works."""
    host = EVERYWHERE if settings.OPEN_TO_LAN else settings.FIXED_HOST or LOOPBACK
    if port is None:
        port = network.saved().port if any_port else DEFAULT_PORT
    try:
        return listen_near(host, port, network.saved().public_port) if any_port else listen((host, port))
    except (OSError, OverflowError) as error:
        number = getattr(error, "errno", None) or errno.EINVAL
        if number == errno.EADDRNOTAVAIL:
            raise CommandError(f"{host} is not an address of this computer.") from None
        raise CommandError(
            f"Port {port}: {os.strerror(number)}. Choose another with --port (make run PORT=…)."
        ) from None


def remember_port(port: int) -> None:
    if network.lets_phones_in() or network.saved().address:
        network.follow_address(port)
    else:
        network.save(port=port)


def serve(listener: socket.socket) -> None:
    if settings.OPEN_TO_LAN:
        settings.ALLOWED_HOSTS = ["*"]  # a laptop's address changes with the Wi-Fi
    elif settings.FIXED_HOST not in ("", EVERYWHERE):
        settings.ALLOWED_HOSTS.append(settings.FIXED_HOST)
    connection.close()
    allow_many_sockets()
    with suppress(KeyboardInterrupt):
        Server(logged(import_string("config.asgi.application")), listener).run()


def allow_many_sockets() -> None:
    """Raise the limit on open files. The usual soft limit would turn the thousandth spectator away."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(
            resource.RLIMIT_NOFILE, (max(soft, 10_240) if hard == resource.RLIM_INFINITY else hard, hard)
        )
