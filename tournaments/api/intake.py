"""Reading a request: who sent it, and what it says."""

from collections.abc import Mapping
from datetime import datetime
from typing import IO, Any

from django.db import models
from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework import exceptions, serializers
from rest_framework.authentication import SessionAuthentication
from rest_framework.parsers import JSONParser
from rest_framework.request import Request

from tournaments.accounts.actor import Actor, browser_actor
from tournaments.accounts.tokens import token_actor
from tournaments.formats.names import tidy

MAX_NESTING = 10


class TokenOrBrowser(SessionAuthentication):
    """Leaves the `Actor` in `request.auth`."""

    def authenticate(self, request: Request) -> tuple[Any, Actor]:
        scheme, _space, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() in ("token", "bearer"):
            actor = token_actor(secret.strip())
            if actor is None:
                raise exceptions.AuthenticationFailed(_("This token is not known, or was revoked."))
            return actor.user, actor
        actor = browser_actor(request._request)
        if not actor.anonymous:
            self.enforce_csrf(request)
        return actor.user, actor

    def authenticate_header(self, request: Request) -> str:
        return "Token"


class TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = TokenOrBrowser
    name = "token"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        description = "`Token …`, from `crazy-bullets token USERNAME` or `POST referees/`."
        return {"type": "apiKey", "in": "header", "name": "Authorization", "description": description}


class ShallowJSON(JSONParser):
    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        too_deep = exceptions.ParseError(_("JSON can be nested at most %s deep.") % MAX_NESTING)
        try:
            data = super().parse(stream, media_type, parser_context)
        except RecursionError:
            raise too_deep from None
        if _deeper_than(MAX_NESTING, data):
            raise too_deep
        return data


def _deeper_than(limit: int, value: object) -> bool:
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return limit == 0 or any(_deeper_than(limit - 1, item) for item in inner)


class Moment(serializers.DateTimeField):
    def enforce_timezone(self, value: datetime) -> datetime:
        """DRF catches an overflow only where the time has an offset."""
        try:
            return super().enforce_timezone(value)
        except OverflowError:
            self.fail("overflow")


class Body(serializers.Serializer[Any]):
    """Refuses a field that it does not know, which is usually a misspelt one."""

    serializer_field_mapping = {**serializers.ModelSerializer.serializer_field_mapping, models.DateTimeField: Moment}

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, dict) and (unknown := sorted(data.keys() - self.fields.keys())):
            raise serializers.ValidationError({"non_field_errors": [_("Unknown field: %a.") % unknown[0][:40]]})
        return super().to_internal_value(data)


class Text(serializers.CharField):
    """A name or a short remark, on one line."""

    def run_validation(self, data: Any = serializers.empty) -> Any:
        return super().run_validation(tidy(data) if isinstance(data, str) else data)
