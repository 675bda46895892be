from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from gameplay import store
from gameplay.models import Game
from tournaments.actions import floor, versions
from tournaments.actions.corrections import CHOICES
from tournaments.api.endpoint import Endpoint
from tournaments.api.games import Events, Head, Unlogged
from tournaments.api.intake import Body
from tournaments.models import Call, Report, Version
from tournaments.permissions import Role, require_player


class VersionShape(serializers.ModelSerializer[Version]):
    state = serializers.DictField(source="snapshot")

    class Meta:
        model = Version
        fields = ["id", "game", "referee", "after", "events", "state", "status", "at"]


class HandedIn(Head):
    kept = serializers.BooleanField(help_text="False if it comes to what the log says already.")


class Using(Body):
    dependents = serializers.ChoiceField(CHOICES, default="")


class Reporting(Body):
    result = serializers.DictField(help_text="A `result` event.")


class Answering(Body):
    report = serializers.CharField(max_length=40)


class ReportShape(serializers.ModelSerializer[Report]):
    state = serializers.DictField(source="snapshot")

    class Meta:
        model = Report
        fields = ["id", "entry", "state", "disputed"]


class CallShape(serializers.ModelSerializer[Call]):
    class Meta:
        model = Call
        fields = ["id", "match", "entry", "dispute", "at"]


class GameVersions(Endpoint):
    writing = Events.writing

    @extend_schema(request=Unlogged, responses=HandedIn)
    def post(self, request: Request, **address: Any) -> Response:
        """Hand in events that the log refused, for the organiser to decide which version counts."""
        version = versions.hand_in(self.actor, self.subject.game, store.Command(**self.body(Unlogged)))
        game = Game.objects.get(pk=self.subject.game.pk)
        return Response({"kept": version is not None, "seq": game.seq, "state": game.snapshot})


class Versions(Endpoint):
    reading = Role.ORGANISER

    @extend_schema(responses=VersionShape(many=True))
    def get(self, request: Request, **address: Any) -> Response:
        """List the versions that wait for a decision."""
        waiting = self.subject.tournament.versions.filter(status=Version.Status.OPEN)
        return Response(VersionShape(waiting, many=True).data)


class Calls(Endpoint):
    reading = Role.REFEREE

    @extend_schema(responses=CallShape(many=True))
    def get(self, request: Request, **address: Any) -> Response:
        """List the tables that want a referee."""
        return Response(CallShape(self.subject.tournament.calls.all(), many=True).data)


class GameReport(Endpoint):
    writing = Role.PUBLIC  # the action asks for a player who sits at this table

    @extend_schema(responses=ReportShape)
    def get(self, request: Request, **address: Any) -> Response:
        """Read what a player has reported. For staff, and for the table's players."""
        link = self.subject.game
        if self.role < Role.REFEREE:
            require_player(self.actor, link.tournament, among=link.game.snapshot["players"].values())
        return Response(ReportShape(link.report).data)

    @extend_schema(request=Reporting, responses={201: ReportShape})
    def post(self, request: Request, **address: Any) -> Response:
        """As a player, report your table's result. It counts once another player there confirms it."""
        link = self.subject.game
        require_player(self.actor, link.tournament)
        return Response(ReportShape(floor.report(self.actor, link, **self.body(Reporting))).data, 201)
