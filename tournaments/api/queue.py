"""The queue of open play, and the games that staff add to it."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.accounts.permissions import Role
from tournaments.actions.open_play import tables
from tournaments.api.endpoint import Endpoint
from tournaments.api.fields import StrictSerializer
from tournaments.api.rounds import MatchSerializer, match_json
from tournaments.formats.limits import MAX_PLAYERS
from tournaments.models import Match
from tournaments.queries.progress import progress_of
from tournaments.queries.queue import open_play_round, queue_view
from tournaments.queries.tables import tables_of


class QueueSerializer(serializers.Serializer[Any]):
    waiting = serializers.ListField(child=serializers.CharField(), help_text="Entries, from the front of the queue.")
    matches = MatchSerializer(many=True, help_text="Those in play.")
    open = serializers.BooleanField(help_text="Whether new tables are being seated.")


class NewMatchSerializer(StrictSerializer):
    entries = serializers.ListField(
        child=serializers.CharField(max_length=40), max_length=4, help_text="Clockwise, from whoever reveals first."
    )
    table = serializers.IntegerField(
        min_value=1, max_value=MAX_PLAYERS, required=False, help_text="By default, the first that is free."
    )


class QueueView(Endpoint):
    @extend_schema(responses=QueueSerializer)
    def get(self, request: Request, **kwargs: Any) -> Response:
        """Read who is waiting and who is playing in open play. Both are empty at any other time."""
        round_ = open_play_round(progress_of(self.objects.tournament))
        if round_ is None:
            return Response({"waiting": [], "matches": [], "open": False})
        queue = queue_view(round_, self.objects.tournament, self.objects.entries_by_id)
        waiting = [entry.pk for entry in queue.waiting]
        role = self.role
        matches = [match_json(table, role) for table in queue.playing]
        return Response({"waiting": waiting, "matches": matches, "open": queue.open})


class MatchesView(Endpoint):
    writing = Role.REFEREE

    @extend_schema(request=NewMatchSerializer, responses={201: MatchSerializer})
    def post(self, request: Request, **kwargs: Any) -> Response:
        """In open play, add a game among 2 to 4 people who simply sat down."""
        match = tables.add_game(self.actor, self.objects.tournament, **self.body(NewMatchSerializer))
        (table,) = tables_of(Match.objects.filter(pk=match.pk), self.objects.tournament, self.objects.entries_by_id)
        return Response(match_json(table, self.role), 201)
