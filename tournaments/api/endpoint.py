"""The base class of the API's views, which looks up the URL's objects, checks roles and handles idempotency keys."""

import json
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from django.core.exceptions import ValidationError
from django.db import DataError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.pagination import CursorPagination
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.encoders import JSONEncoder
from rest_framework.views import APIView

from gameplay.snapshots import snapshot
from tournaments.accounts.actor import Actor
from tournaments.accounts.permissions import Role, require_full_access, role_of
from tournaments.actions import idempotency
from tournaments.api.schema import Schema
from tournaments.api.url_objects import UrlObjects


class Endpoint(APIView):
    """A call about a tournament, a league or a player needs the `reading` or the `writing` role in it."""

    schema = Schema()
    reading = Role.PUBLIC
    writing = Role.ORGANISER
    shows_keys = False  # Whether a GET gives a key that allows a write, and so is closed to read-only tokens.
    stores_answers = True  # Whether a POST's response is stored under its Idempotency-Key, and replayed on a retry.

    actor: Actor
    objects: UrlObjects
    post: Callable[..., Response]

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        with ExitStack() as self.until_answered:
            return super().dispatch(request, *args, **kwargs)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        assert isinstance(request.auth, Actor)
        if request.method in SAFE_METHODS:
            self.until_answered.enter_context(snapshot())
        self.actor, self.objects = request.auth, UrlObjects(kwargs)
        if kwargs:
            self.authorise()
        if self.shows_keys:
            require_full_access(self.actor)
        if self.stores_answers and hasattr(self, "post") and (key := request.headers.get("Idempotency-Key")):
            self.post = self._idempotent(key, self.post)

    def authorise(self) -> None:
        self.objects.require(self.reading if self.request.method in SAFE_METHODS else self.writing, self.actor)

    def _idempotent(self, key: str, handler: Callable[..., Response]) -> Callable[..., Response]:
        """Wrap `handler` so that a repeated request with the same idempotency key gets the stored first response."""

        def handle(request: Request, **kwargs: Any) -> Response:
            def act() -> object:
                response = handler(request, **kwargs)
                return [json.dumps(response.data, cls=JSONEncoder), response.status_code]

            body, status = idempotency.once(self.actor, key, (request.path, request.data), act)
            return Response(json.loads(body), status)

        return handle

    @property
    def role(self) -> Role:
        return role_of(self.actor, self.objects.scope)

    def body(self, serializer_class: type[serializers.Serializer[Any]], **options: Any) -> Any:
        """Validate the request's body and return its data.

        A time without an offset is read in the time zone of the tournament or league.
        """
        serializer = serializer_class(data=self.request.data, **options)
        with timezone.override(self.objects.zone):
            serializer.is_valid(raise_exception=True)
        return serializer.validated_data

    def query(self, serializer_class: type[serializers.Serializer[Any]]) -> Any:
        serializer = serializer_class(data=self.request.query_params)
        serializer.is_valid(raise_exception=True)
        return serializer.validated_data

    def page(self, rows: QuerySet[Any], order: str, serializer_class: type[serializers.Serializer[Any]]) -> Response:
        """Return one cursor-paginated page of `rows`."""
        paging = CursorPagination()
        paging.ordering, paging.page_size = order, 100
        try:
            shown = paging.paginate_queryset(rows, self.request)
        except (ValueError, OverflowError, ValidationError, DataError):
            raise NotFound(paging.invalid_cursor_message) from None
        return paging.get_paginated_response(serializer_class(shown, many=True, context={"objects": self.objects}).data)
