"""Letting phones in, and giving the service a public address."""

import socket
from contextlib import suppress

from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Conflict
from tournaments.accounts.actor import Actor
from tournaments.accounts.permissions import require_administrator
from tournaments.administration import log
from tournaments.models import User
from tournaments.runtime import adapters, network


def let_in(actor: Actor, address: str = "") -> None:
    """Let phones in, and give them this address or else the best that the computer has at the time."""
    user, before = _require_adjustable(actor), network.phones_url()
    addresses = list(adapters.addresses())
    if not addresses:
        raise Conflict("no_network", _("This computer is on no network. Join the Wi-Fi, and try again."))
    if address and address not in addresses:
        raise Conflict("address_gone", _("This computer no longer has that address. Choose another."))
    # `serve --lan` lets phones in for one run only.
    network.save(chosen_address=address, phones=network.saved().phones or not network.lets_phones_in())
    network.follow_address()
    if network.phones_url() != before:
        log.record(user, "phones_let_in", address=network.phones_url())


def shut_out(actor: Actor) -> None:
    user = _require_adjustable(actor)
    if network.saved().phones:
        network.save(phones=False, chosen_address="")
        log.record(user, "phones_shut_out")


def accept_new_address(actor: Actor) -> None:
    """Stop warning that the address for phones has changed."""
    _require_adjustable(actor)
    network.save(outdated_url="")


def set_public_address(actor: Actor, url: str, port: int) -> None:
    """Serve the public address `url` on a port of its own, which a tunnel or proxy delivers it to."""
    user, before = _require_adjustable(actor), network.saved()
    already_ours = before.public_url and port == before.public_port
    if port == network.own_port() or not (already_ours or _is_free(port)):
        raise Conflict("port_taken", _("Port %(port)s is in use. Choose another."), port=str(port))
    network.save(public_url=url, public_port=port)
    if url != before.public_url:
        log.record(user, "public_address_set", address=url)


def remove_public_address(actor: Actor) -> None:
    """Remove the address. Its port is remembered, since the tunnel may still lead there."""
    user = _require_adjustable(actor)
    if network.saved().public_url:
        network.save(public_url="")
        log.record(user, "public_address_removed")


def suggested_public_port() -> int:
    saved = network.saved()
    return saved.public_port or next(filter(_is_free, range(saved.port + 1, saved.port + 100)), 0)


def _is_free(port: int) -> bool:
    with suppress(OSError, OverflowError), socket.create_server((network.LOOPBACK, port)):
        return True
    return False


def _require_adjustable(actor: Actor) -> User:
    user = require_administrator(actor)
    if not network.is_adjustable():
        raise Conflict("fixed_address", _("The address was set when this server was started, and cannot change here."))
    return user
