from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.accounts.permissions import require_user
from tournaments.api.circuits import CircuitRowSerializer
from tournaments.api.endpoint import Endpoint
from tournaments.circuits.queries.accounts import results_of


class OwnEntrySerializer(serializers.Serializer[Any]):
    entry = serializers.CharField(source="entry.pk")
    tournament = serializers.CharField(source="entry.tournament_id")
    name = serializers.CharField(source="entry.tournament.name")
    date = serializers.DateTimeField(source="entry.tournament.date")


class NextTableSerializer(OwnEntrySerializer):
    round = serializers.IntegerField(source="seated.table.match.round.number", allow_null=True)
    table = serializers.IntegerField(source="seated.table.match.at_table", allow_null=True)
    seat = serializers.CharField(source="seated.own.seat", allow_null=True)


class OwnResultSerializer(OwnEntrySerializer):
    place = serializers.IntegerField(allow_null=True)
    field = serializers.IntegerField()


class OwnCircuitSerializer(serializers.Serializer[Any]):
    circuit = serializers.CharField(source="circuit.pk")
    name = serializers.CharField(source="circuit.league.name")
    row = CircuitRowSerializer()


class AccountResultsSerializer(serializers.Serializer[Any]):
    next = NextTableSerializer(many=True, help_text="Those with a table that is still to be played come first.")
    circuits = OwnCircuitSerializer(many=True)
    results = OwnResultSerializer(many=True)


class AccountResultsView(Endpoint):
    @extend_schema(responses=AccountResultsSerializer)
    def get(self, request: Request) -> Response:
        """Read your next table and all your results. They are those of the records that your account has claimed."""
        return Response(AccountResultsSerializer(results_of(require_user(self.actor))).data)
