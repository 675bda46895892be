"""What all calls share: finding the subject, authorising, and acting once."""

import json
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache
from typing import Any

from django.core.exceptions import ValidationError
from django.db import DataError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter, extend_schema, inline_serializer
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.pagination import CursorPagination
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.encoders import JSONEncoder
from rest_framework.views import APIView

from gameplay.snapshots import snapshot
from tournaments import receipts
from tournaments.accounts.actor import Actor
from tournaments.api.intake import Body
from tournaments.permissions import Role, require_player, role_of
from tournaments.subjects import Subject

REFUSAL = inline_serializer("Refusal", {"code": serializers.CharField(), "detail": serializers.CharField()})
CURSOR = OpenApiParameter("cursor", str, description="From the `next` or `previous` of an earlier page.")


class Schema(AutoSchema):
    def get_override_parameters(self) -> list[Any]:
        description = "Any unique text. The same request with the same key acts once, and gets the first answer."
        key = OpenApiParameter("Idempotency-Key", str, "header", description=description)
        return [key] if self.method == "POST" else []

    def _map_basic_serializer(self, serializer: Any, direction: Any) -> dict[str, Any]:
        shape: dict[str, Any] = super()._map_basic_serializer(serializer, direction)  # type: ignore[no-untyped-call]
        return {**shape, "additionalProperties": False} if isinstance(serializer, Body) else shape

    def _get_response_bodies(self, direction: Any = "response") -> dict[str, Any]:
        refusal = self._get_response_for_code(REFUSAL, "4XX", direction=direction)  # type: ignore[no-untyped-call]
        return {**super()._get_response_bodies(direction), "4XX": {**refusal, "description": "A refusal."}}


class Endpoint(APIView):
    """A call about a tournament, a league or a player needs the `reading` or the `writing` role in it."""

    schema = Schema()
    reading = Role.PUBLIC
    writing = Role.ORGANISER
    keeps_receipts = True

    actor: Actor
    subject: Subject
    post: Callable[..., Response]

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        with ExitStack() as self.until_answered:
            return super().dispatch(request, *args, **kwargs)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        assert isinstance(request.auth, Actor)
        if request.method in SAFE_METHODS:
            self.until_answered.enter_context(snapshot())
        self.actor, self.subject = request.auth, Subject(kwargs)
        if kwargs:
            self.authorise()
        if self.keeps_receipts and hasattr(self, "post") and (key := request.headers.get("Idempotency-Key")):
            self.post = self._once(key, self.post)

    def authorise(self) -> None:
        self.subject.require(self.reading if self.request.method in SAFE_METHODS else self.writing, self.actor)

    def _once(self, key: str, handler: Callable[..., Response]) -> Callable[..., Response]:
        def handle(request: Request, **address: Any) -> Response:
            def act() -> object:
                response = handler(request, **address)
                return [json.dumps(response.data, cls=JSONEncoder), response.status_code]

            body, status = receipts.once(self.actor, key, (request.path, request.data), act)
            return Response(json.loads(body), status)

        return handle

    @property
    def role(self) -> Role:
        return role_of(self.actor, self.subject.scope)

    def body(self, shape: type[serializers.Serializer[Any]], **options: Any) -> Any:
        """A time with no offset is on the clock of the tournament or the league."""
        serializer = shape(data=self.request.data, **options)
        with timezone.override(self.subject.zone):
            serializer.is_valid(raise_exception=True)
        return serializer.validated_data

    def query(self, shape: type[serializers.Serializer[Any]]) -> Any:
        serializer = shape(data=self.request.query_params)
        serializer.is_valid(raise_exception=True)
        return serializer.validated_data

    def page(self, rows: QuerySet[Any], order: str, shape: type[serializers.Serializer[Any]]) -> Response:
        paging = CursorPagination()
        paging.ordering, paging.page_size = order, 100
        try:
            shown = paging.paginate_queryset(rows, self.request)
        except (ValueError, OverflowError, ValidationError, DataError):
            raise NotFound(paging.invalid_cursor_message) from None
        return paging.get_paginated_response(shape(shown, many=True, context={"subject": self.subject}).data)


@cache
def paged(shape: type[serializers.Serializer[Any]]) -> serializers.Serializer[Any]:
    """The schema of `Endpoint.page`'s answer."""
    links = {name: serializers.URLField(allow_null=True) for name in ("next", "previous")}
    return inline_serializer(f"{shape.__name__}Page", {**links, "results": shape(many=True)})


def deed(
    action: Callable[..., None],
    on: str,
    role: Role,
    description: str,
    body: type[serializers.Serializer[Any]] | None = None,
) -> Any:
    """A POST that hands the subject's `on` to an action. In a tournament, `Role.PUBLIC` stands for a player."""

    class Deed(Endpoint):
        writing = role

        @extend_schema(request=body, responses={204: None}, description=description)
        def post(self, request: Request, **address: Any) -> Response:
            if role == Role.PUBLIC and on != "player":
                require_player(self.actor, self.subject.tournament)
            action(self.actor, getattr(self.subject, on), **(self.body(body) if body else {}))
            return Response(status=204)

    return Deed.as_view()
