from dataclasses import fields
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.actions import demo, tournaments
from tournaments.actions.tournaments import MAX_STAGES
from tournaments.api.endpoint import CURSOR, Endpoint, paged
from tournaments.api.intake import Body, Text
from tournaments.formats.stages import Rules
from tournaments.models import AuditEntry, Stage, Tournament
from tournaments.models.leagues import ARRANGEMENTS
from tournaments.permissions import Role, listed_for, require_account, tournaments_of
from tournaments.queries import trail

SETTINGS = [
    "name",
    "time_zone",
    "points",
    "tiebreaks",
    "pace",
    "grace_seconds",
    "hold_drafts",
    "max_tables",
    "clubs_apart",
    "player_reports",
    "announcement",
    "visibility",
    "starts_at",
    "cancelled",
    "weight",
    "is_final",
    "sign_up_open",
    "check_in_open",
    *ARRANGEMENTS,
]


class StageSettings(Body, serializers.ModelSerializer[Stage]):
    class Meta:
        model = Stage
        fields = [field.name for field in fields(Rules)]


class TournamentSettings(Body, serializers.ModelSerializer[Tournament]):
    name = Text(max_length=120)
    announcement = Text(max_length=300, required=False, allow_blank=True)
    venue = Text(max_length=200, required=False, allow_blank=True)

    class Meta:
        model = Tournament
        fields = SETTINGS


class NewTournament(TournamentSettings):
    stages = serializers.ListField(child=StageSettings(), min_length=1, max_length=MAX_STAGES, default=[{}])

    class Meta:
        model = Tournament
        fields = [*SETTINGS, "stages"]


class TournamentShape(serializers.ModelSerializer[Tournament]):
    stages = StageSettings(many=True)

    class Meta:
        model = Tournament
        fields = ["id", *SETTINGS, "stages", "league", "season", "status", "revision", "next_round_at", "created_at"]


class ListFilter(serializers.Serializer[Any]):
    mine = serializers.BooleanField(default=False)


class AuditLine(serializers.ModelSerializer[AuditEntry]):
    who = serializers.SerializerMethodField()
    what = serializers.SerializerMethodField()

    class Meta:
        model = AuditEntry
        fields = ["at", "who", "action", "what", "reason", "details"]

    def get_who(self, entry: AuditEntry) -> str:
        return trail.who(entry, self.context["subject"].roll)

    def get_what(self, entry: AuditEntry) -> str:
        return trail.what(entry, self.context["subject"].roll)


class Tournaments(Endpoint):
    @extend_schema(operation_id="tournaments_list", parameters=[CURSOR, ListFilter], responses=paged(TournamentShape))
    def get(self, request: Request) -> Response:
        """List the public tournaments and your own, newest first."""
        mine = self.query(ListFilter)["mine"]
        listed = tournaments_of(require_account(self.actor)) if mine else listed_for(self.actor)[1]
        return self.page(listed.prefetch_related("stages"), "-created_at", TournamentShape)

    @extend_schema(request=NewTournament, responses={201: TournamentShape})
    def post(self, request: Request) -> Response:
        """Create a tournament."""
        require_account(self.actor)
        return Response(TournamentShape(tournaments.create(self.actor, **self.body(NewTournament))).data, 201)


class Demo(Endpoint):
    @extend_schema(request=None, responses={201: TournamentShape})
    def post(self, request: Request) -> Response:
        """Create a simulated league. The answer is its night that is in play."""
        return Response(TournamentShape(Tournament.objects.get(pk=demo.load(self.actor).pk)).data, 201)


class OneTournament(Endpoint):
    @extend_schema(responses=TournamentShape)
    def get(self, request: Request, tournament: str) -> Response:
        """Read a tournament's settings and status."""
        return Response(TournamentShape(Tournament.objects.get(pk=tournament)).data)

    @extend_schema(request=TournamentSettings, responses=TournamentShape)
    def patch(self, request: Request, tournament: str) -> Response:
        """Change settings."""
        tournaments.configure(self.actor, self.subject.tournament, **self.body(TournamentSettings, partial=True))
        return self.get(request, tournament)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, tournament: str) -> Response:
        """Delete a tournament with its games, for good."""
        tournaments.delete(self.actor, self.subject.tournament)
        return Response(status=204)


class Audit(Endpoint):
    reading = Role.ORGANISER

    @extend_schema(parameters=[CURSOR], responses=paged(AuditLine))
    def get(self, request: Request, **address: Any) -> Response:
        """Who did what, newest first."""
        return self.page(self.subject.tournament.audit.select_related("user", "referee"), "-id", AuditLine)
