"""Identifying the actor at the other end of a WebSocket."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest, parse_cookie

from tournaments.accounts.actor import Actor, browser_actor
from tournaments.accounts.tokens import token_actor
from tournaments.runtime import network


def header(scope: Mapping[str, Any], name: bytes) -> str:
    return next((value.decode("latin-1") for key, value in scope["headers"] if key == name), "")


def from_our_pages(scope: Mapping[str, Any]) -> bool:
    """Return whether a socket was opened by one of our pages, or by a program, which sends no origin.

    A browser sends its cookies on another site's socket too, but names that site as the origin.
    """
    origin, host = header(scope, b"origin"), header(scope, b"host")
    return origin in ("", f"http://{host}", f"https://{host}", network.public_url())


def socket_actor(scope: Mapping[str, Any]) -> Actor:
    if secret := header(scope, b"authorization").partition(" ")[2].strip():
        return token_actor(secret) or Actor()
    request = HttpRequest()
    request.session = SessionStore(parse_cookie(header(scope, b"cookie")).get(settings.SESSION_COOKIE_NAME))
    request.user = get_user(request)
    return browser_actor(request)
