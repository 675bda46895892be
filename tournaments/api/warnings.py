from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.accounts.permissions import Role, holds_entry, require
from tournaments.actions.registration.warnings import warn
from tournaments.api.endpoint import Endpoint
from tournaments.api.entries import RulingSerializer
from tournaments.models import PlayerWarning
from tournaments.queries.warnings import warnings_in


class WarningSerializer(serializers.ModelSerializer[PlayerWarning]):
    class Meta:
        model = PlayerWarning
        fields = ["id", "entry", "reason", "at"]


class WarningsView(Endpoint):
    reading = Role.REFEREE

    @extend_schema(responses=WarningSerializer(many=True))
    def get(self, request: Request, **kwargs: Any) -> Response:
        """List a tournament's warnings. For staff."""
        return Response(WarningSerializer(warnings_in(self.objects.tournament), many=True).data)


class EntryWarningsView(Endpoint):
    writing = Role.REFEREE

    @extend_schema(responses=WarningSerializer(many=True))
    def get(self, request: Request, **kwargs: Any) -> Response:
        """List one player's warnings. For that player, and for staff."""
        entry = self.objects.entry
        if not holds_entry(self.actor, entry):
            require(Role.REFEREE, self.actor, entry.tournament)
        return Response(WarningSerializer(warnings_in(entry.tournament).filter(entry=entry), many=True).data)

    @extend_schema(request=RulingSerializer, responses={201: WarningSerializer})
    def post(self, request: Request, **kwargs: Any) -> Response:
        """Give a player a warning. The same reason again within two minutes gives the same warning."""
        warning = warn(self.actor, self.objects.entry, **self.body(RulingSerializer))
        return Response(WarningSerializer(warning).data, 201)
