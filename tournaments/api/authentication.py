"""Who sent a request: the holder of a token, or a browser with a session."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework import exceptions
from rest_framework.authentication import SessionAuthentication
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from tournaments.accounts.actor import Actor, browser_actor
from tournaments.accounts.permissions import require_full_access
from tournaments.accounts.tokens import token_actor


class TokenOrSessionAuthentication(SessionAuthentication):
    """Authenticates by token or by session, and puts the `Actor` in `request.auth`."""

    def authenticate(self, request: Request) -> tuple[Any, Actor]:
        scheme, _space, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() in ("token", "bearer"):
            actor = token_actor(secret.strip())
            if actor is None:
                raise exceptions.AuthenticationFailed(_("This token is not known, or was revoked."))
            if request.method not in SAFE_METHODS:
                require_full_access(actor)
            return actor.user, actor
        actor = browser_actor(request._request)
        if not actor.anonymous:
            self.enforce_csrf(request)
        return actor.user, actor

    def authenticate_header(self, request: Request) -> str:
        return "Token"


class TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = TokenOrSessionAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        description = "`Token …`, from the Account page, `crazy-bullets token USERNAME` or `POST referees/`."
        return {"type": "apiKey", "in": "header", "name": "Authorization", "description": description}
