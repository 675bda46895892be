"""Where the service can be reached: on this computer, by phones on its network, and at a public address.

The choices are in a file and not in the database, since they belong to the computer and must outlast a restore.
`config.server` opens and closes its ports to match.
"""

import json
import time
from dataclasses import asdict, dataclass, fields, replace
from functools import lru_cache
from ipaddress import ip_address
from threading import Event, RLock
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from tournaments.runtime import adapters
from tournaments.runtime.files import write_atomically

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
# Everybody who comes by the public address has this one. The tunnel may pass on whatever headers they make up.
PUBLIC_CLIENT = "0.0.0.0"
PROXY_HEADERS = ("Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-Ip")

Endpoint = tuple[str, int]

changed = Event()  # It wakes the server.
reached: set[Endpoint] = set()  # The server notes here where another device has connected,
unopened: set[Endpoint] = set()  # and here where it could not listen.
_file_lock = RLock()  # Windows cannot replace a file that is being read.


@dataclass(frozen=True)
class Network:
    port: int = 8000  # That of the last start.
    phones: bool = False  # The switch.
    chosen_address: str = ""  # The administrator's choice, which counts while the computer has that address.
    address: str = ""  # The address that phones were last given.
    connected: bool = False  # Whether the computer still has it.
    outdated_url: str = ""  # What phones were given before, until the administrator has heard of the change.
    public_url: str = ""
    public_port: int = 0

    @property
    def phones_url(self) -> str:
        return f"http://{self.address}:{self.port}" if self.address else ""


def saved() -> Network:
    """Return the choices. Another process's change shows within a second."""
    with _file_lock:
        return _read(int(time.monotonic()))


@lru_cache(maxsize=1)
def _read(second: int) -> Network:
    try:
        stored = json.loads(settings.NETWORK_FILE.read_text())
        kinds = {field.name: field.type for field in fields(Network)}
        return Network(**{name: value for name, value in stored.items() if type(value) is kinds.get(name)})
    except (FileNotFoundError, ValueError, AttributeError):
        return Network()  # A damaged file lets nobody in, and the next change replaces it.


def save(**changes: Any) -> None:
    with _file_lock:
        _read.cache_clear()
        before = saved()
        after = replace(before, **changes)
        if after != before:
            write_atomically(settings.NETWORK_FILE, json.dumps(asdict(after), indent=2))
            _read.cache_clear()
            changed.set()


def follow_address(port: int | None = None) -> list[str]:
    """Give phones the best address that the computer has now, and note if it is a new one. Returns all of them."""
    addresses = list(adapters.addresses())
    with _file_lock:
        before = saved()
        best = before.chosen_address if before.chosen_address in addresses else next(iter(addresses), before.address)
        after = replace(before, address=best, port=port or before.port)
        first_url = before.outdated_url or before.phones_url
        outdated_url = "" if first_url == after.phones_url else first_url
        save(address=best, port=after.port, connected=bool(addresses), outdated_url=outdated_url)
    return addresses


def is_adjustable() -> bool:
    """Whether the administrator decides these things. With PUBLIC_URL or `--host`, whoever runs the server has."""
    return not (settings.PUBLIC_URL or settings.FIXED_HOST)


def lets_phones_in() -> bool:
    return bool(settings.OPEN_TO_LAN) or (is_adjustable() and saved().phones)


def phones_url() -> str:
    """Return the address for phones on this computer's network, or "" if there is none."""
    if is_adjustable() and lets_phones_in() and saved().connected:
        return f"http://{saved().address}:{own_port()}"
    return ""


def own_port() -> int:
    """Return this process's port. The saved one is that of the first server on this data folder."""
    return int(settings.SERVING_PORT) or saved().port


def public_url() -> str:
    """Return the address that works from anywhere, which links in mail start with, or "" if there is none."""
    return saved().public_url if is_adjustable() else str(settings.PUBLIC_URL)


def sends_push() -> bool:
    return public_url().startswith("https:")  # Browsers offer Web Push to no other site.


def is_this_computer(request: HttpRequest) -> bool:
    """Whether the browser runs on this computer. A proxy that does too gives itself away by its port or headers."""
    host = split_domain_port(request.headers.get("Host", LOOPBACK))[0].strip("[]")
    proxied = any(name in request.headers for name in PROXY_HEADERS)
    return _is_loopback(request.META["REMOTE_ADDR"]) and _is_loopback(host) and not proxied


def is_at_the_venue(request: HttpRequest) -> bool:
    client = request.META["REMOTE_ADDR"]
    return lets_phones_in() and client != PUBLIC_CLIENT and not ip_address(client).is_global


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
