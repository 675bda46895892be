from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from gameplay import store
from gameplay.models import Game
from tournaments.accounts.permissions import Role, require_player
from tournaments.actions.results import conflicts, player_reports
from tournaments.actions.results.corrections import CHOICES
from tournaments.api.endpoint import Endpoint
from tournaments.api.fields import StrictSerializer
from tournaments.api.games import CommandSerializer, EventsView, GameHeadSerializer
from tournaments.models import Call, ConflictingSubmission, Report


class ConflictSerializer(serializers.ModelSerializer[ConflictingSubmission]):
    state = serializers.DictField(source="snapshot")

    class Meta:
        model = ConflictingSubmission
        fields = ["id", "game", "referee", "after", "events", "state", "status", "at"]


class ConflictResponseSerializer(GameHeadSerializer):
    kept = serializers.BooleanField(help_text="False if it comes to what the log says already.")


class UseConflictRequestSerializer(StrictSerializer):
    dependents = serializers.ChoiceField(CHOICES, default="")


class ReportRequestSerializer(StrictSerializer):
    result = serializers.DictField(help_text="A `result` event.")


class ReportAnswerSerializer(StrictSerializer):
    report = serializers.CharField(max_length=40)


class ReportSerializer(serializers.ModelSerializer[Report]):
    state = serializers.DictField(source="snapshot")

    class Meta:
        model = Report
        fields = ["id", "entry", "state", "disputed"]


class CallSerializer(serializers.ModelSerializer[Call]):
    class Meta:
        model = Call
        fields = ["id", "match", "entry", "dispute", "passed_up", "at"]


class GameVersionsView(Endpoint):
    writing = EventsView.writing

    @extend_schema(request=CommandSerializer, responses=ConflictResponseSerializer)
    def post(self, request: Request, **kwargs: Any) -> Response:
        """Hand in events that the log refused, for the organiser to decide which version counts."""
        conflict = conflicts.submit_conflict(
            self.actor, self.objects.game, store.Command(**self.body(CommandSerializer))
        )
        game = Game.objects.get(pk=self.objects.game.pk)
        return Response({"kept": conflict is not None, "seq": game.seq, "state": game.snapshot})


class VersionsView(Endpoint):
    reading = Role.HEAD_REFEREE

    @extend_schema(responses=ConflictSerializer(many=True))
    def get(self, request: Request, **kwargs: Any) -> Response:
        """List the versions that wait for a decision."""
        waiting = self.objects.tournament.versions.filter(status=ConflictingSubmission.Status.OPEN)
        return Response(ConflictSerializer(waiting, many=True).data)


class CallsView(Endpoint):
    reading = Role.REFEREE

    @extend_schema(responses=CallSerializer(many=True))
    def get(self, request: Request, **kwargs: Any) -> Response:
        """List the tables that want a referee."""
        return Response(CallSerializer(self.objects.tournament.calls.all(), many=True).data)


class GameReportView(Endpoint):
    writing = Role.PUBLIC  # The action requires a player who sits at this table.

    @extend_schema(responses=ReportSerializer)
    def get(self, request: Request, **kwargs: Any) -> Response:
        """Read what a player has reported. For staff, and for the table's players."""
        match_game = self.objects.game
        if self.role < Role.REFEREE:
            require_player(self.actor, match_game.tournament, among=match_game.game.snapshot["players"].values())
        return Response(ReportSerializer(match_game.report).data)

    @extend_schema(request=ReportRequestSerializer, responses={201: ReportSerializer})
    def post(self, request: Request, **kwargs: Any) -> Response:
        """As a player, report your table's result. It counts once another player there confirms it."""
        match_game = self.objects.game
        require_player(self.actor, match_game.tournament)
        return Response(
            ReportSerializer(player_reports.report(self.actor, match_game, **self.body(ReportRequestSerializer))).data,
            201,
        )
