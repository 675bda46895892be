"""Builds the API views whose POST does nothing but call one action."""

from collections.abc import Callable
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.accounts.permissions import Role, require_player
from tournaments.api.endpoint import Endpoint
from tournaments.api.entries import EntrySerializer, entries_json
from tournaments.api.rounds import RoundSerializer, round_json
from tournaments.api.url_objects import UrlObjects

RESPONSES = {"entry": EntrySerializer, "round": RoundSerializer}


def action_view(
    action: Callable[..., None],
    on: str,
    description: str,
    body: type[serializers.Serializer[Any]] | None = None,
    role: Role = Role.ORGANISER,
) -> Any:
    """Call `action` with the URL's object `on` and the body's fields. In a tournament, `Role.PUBLIC` means a player.

    An action on an entry checks for itself whether the entry is the caller's.
    An entry or a round is sent back as it is afterwards. Anything else gets a 204.
    """

    class ActionView(Endpoint):
        writing = role

        @extend_schema(request=body, responses=RESPONSES.get(on, {204: None}), description=description)
        def post(self, request: Request, **kwargs: Any) -> Response:
            if role == Role.PUBLIC and on not in ("player", "entry", "circuit"):
                require_player(self.actor, self.objects.tournament)
            action(self.actor, getattr(self.objects, on), **(self.body(body) if body else {}))
            if on == "entry":
                return Response(entries_json(self, [kwargs["entry"]])[0])
            if on == "round":
                return Response(round_json(UrlObjects(kwargs), self.role))
            return Response(status=204)

    return ActionView.as_view()
