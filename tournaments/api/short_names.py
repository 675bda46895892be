from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.accounts.permissions import Role
from tournaments.actions.registration import short_names
from tournaments.api.endpoint import Endpoint
from tournaments.api.fields import SingleLineField, StrictSerializer
from tournaments.formats.limits import MAX_LENGTH
from tournaments.queries.entries import load_entries
from tournaments.queries.short_names import preview


class FirstNamesSerializer(StrictSerializer):
    surname_first = serializers.BooleanField(
        required=False,
        help_text="The order of every name that is unconfirmed. It passes over a known player who was entered with "
        "the words of their name in another order, whose first name must be given.",
    )
    first_names = serializers.DictField(
        child=SingleLineField(max_length=MAX_LENGTH["name"]), required=False, help_text="By entry id. Each is a choice."
    )


class ShortNameSerializer(serializers.Serializer[Any]):
    entry = serializers.CharField()
    name = serializers.CharField(help_text="In full.")
    shown = serializers.CharField(help_text="What the public sees now.")
    first_name = serializers.CharField(allow_null=True, help_text="Null until it is confirmed.")
    choices = serializers.DictField(
        child=serializers.CharField(), help_text="Each possible first name, with the short name that it gives."
    )


class ShortNamesView(Endpoint):
    reading = Role.ORGANISER

    @extend_schema(responses=ShortNameSerializer(many=True))
    def get(self, request: Request, **kwargs: Any) -> Response:
        """List the players whose surname is hidden. Until a first name is confirmed, the public sees only initials."""
        unconfirmed, confirmed = preview(load_entries(self.objects.tournament), None)
        rows = [
            {
                "entry": row.entry.pk,
                "name": row.entry.player.name,
                "shown": row.entry.label,
                "first_name": None if row.entry.player.short_name_unconfirmed else row.first_name,
                "choices": row.forms,
            }
            for row in [*unconfirmed, *confirmed]
        ]
        return Response(rows)

    @extend_schema(request=FirstNamesSerializer, responses={200: ShortNameSerializer(many=True)})
    def post(self, request: Request, **kwargs: Any) -> Response:
        """Confirm which part of each name is the first name, all or none."""
        short_names.confirm(self.actor, self.objects.tournament, **self.body(FirstNamesSerializer))
        return self.get(request)
