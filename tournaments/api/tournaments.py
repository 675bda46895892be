from dataclasses import fields
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from gameplay.rules.codec import Json
from tournaments.accounts.permissions import (
    Role,
    listed_for,
    require_may_start_events,
    require_organiser_account,
    tournaments_of,
)
from tournaments.actions.setup import tournaments
from tournaments.actions.setup.tournaments import MAX_STAGES
from tournaments.api.endpoint import Endpoint
from tournaments.api.fields import DetailsSerializer, SingleLineField, StrictSerializer
from tournaments.api.schema import CURSOR, paged
from tournaments.formats.rules import Rules
from tournaments.leagues.actions import demo
from tournaments.models import AuditEntry, Stage, Tournament
from tournaments.models.settings import API_SETTINGS
from tournaments.models.validators import valid_moment
from tournaments.queries import audit_log
from tournaments.queries.listing import on_days


class StageSettingsSerializer(StrictSerializer, serializers.ModelSerializer[Stage]):
    class Meta:
        model = Stage
        fields = [field.name for field in fields(Rules)]


class TournamentSettingsSerializer(DetailsSerializer, serializers.ModelSerializer[Tournament]):
    name = SingleLineField(max_length=120)
    announcement = SingleLineField(max_length=300, required=False, allow_blank=True)
    venue = SingleLineField(max_length=200, required=False, allow_blank=True)

    class Meta:
        model = Tournament
        fields = API_SETTINGS


class NewTournamentSerializer(TournamentSettingsSerializer):
    stages = serializers.ListField(child=StageSettingsSerializer(), min_length=1, max_length=MAX_STAGES, default=[{}])

    class Meta:
        model = Tournament
        fields = [*API_SETTINGS, "stages"]


class TournamentSerializer(serializers.ModelSerializer[Tournament]):
    stages = StageSettingsSerializer(many=True)

    class Meta:
        model = Tournament
        fields = [
            "id",
            *API_SETTINGS,
            "stages",
            "league",
            "season",
            "status",
            "revision",
            "next_round_at",
            "created_at",
        ]


class TournamentFilterSerializer(serializers.Serializer[Any]):
    mine = serializers.BooleanField(default=False, help_text="Only those that you organise.")
    status = serializers.MultipleChoiceField(
        choices=Tournament.Status.values,
        required=False,
        error_messages={"invalid_choice": gettext_lazy("The status must be open, running or finished.")},
        help_text="Repeat it for more than one.",
    )
    date_from = serializers.DateField(
        default=None, validators=[valid_moment], help_text="On this day or later, by the tournament's own clock."
    )
    date_to = serializers.DateField(default=None, validators=[valid_moment], help_text="On this day or earlier.")

    def validate(self, attrs: Json) -> Json:
        if attrs["date_from"] and attrs["date_to"] and attrs["date_from"] > attrs["date_to"]:
            raise serializers.ValidationError({"date_to": _("The last day cannot be before the first.")})
        return attrs


class AuditEntrySerializer(serializers.ModelSerializer[AuditEntry]):
    who = serializers.SerializerMethodField()
    what = serializers.SerializerMethodField()

    class Meta:
        model = AuditEntry
        fields = ["at", "who", "action", "what", "reason", "details"]

    def get_who(self, entry: AuditEntry) -> str:
        return audit_log.who(entry, self.context["objects"].entries_by_id)

    def get_what(self, entry: AuditEntry) -> str:
        return audit_log.what(entry, self.context["objects"].entries_by_id)


class TournamentsView(Endpoint):
    @extend_schema(
        operation_id="tournaments_list",
        parameters=[CURSOR, TournamentFilterSerializer],
        responses=paged(TournamentSerializer),
    )
    def get(self, request: Request) -> Response:
        """List the public tournaments and your own, newest first."""
        wanted = self.query(TournamentFilterSerializer)
        listed = tournaments_of(require_organiser_account(self.actor)) if wanted["mine"] else listed_for(self.actor)[1]
        if wanted.get("status"):
            listed = listed.filter(status__in=wanted["status"])
        listed = on_days(listed, wanted["date_from"], wanted["date_to"])
        return self.page(listed.prefetch_related("stages"), "-created_at", TournamentSerializer)

    @extend_schema(request=NewTournamentSerializer, responses={201: TournamentSerializer})
    def post(self, request: Request) -> Response:
        """Create a tournament."""
        require_may_start_events(self.actor)
        return Response(
            TournamentSerializer(tournaments.create(self.actor, **self.body(NewTournamentSerializer))).data, 201
        )


class DemoView(Endpoint):
    @extend_schema(request=None, responses={201: TournamentSerializer})
    def post(self, request: Request) -> Response:
        """Create a simulated league. The answer is its night that is in play."""
        return Response(TournamentSerializer(Tournament.objects.get(pk=demo.load(self.actor).pk)).data, 201)


class TournamentDetailView(Endpoint):
    @extend_schema(responses=TournamentSerializer)
    def get(self, request: Request, tournament: str) -> Response:
        """Read a tournament's settings and status."""
        return Response(TournamentSerializer(Tournament.objects.get(pk=tournament)).data)

    @extend_schema(request=TournamentSettingsSerializer, responses=TournamentSerializer)
    def patch(self, request: Request, tournament: str) -> Response:
        """Change settings."""
        tournaments.configure(
            self.actor, self.objects.tournament, **self.body(TournamentSettingsSerializer, partial=True)
        )
        return self.get(request, tournament)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, tournament: str) -> Response:
        """Delete a tournament with its games, for good."""
        tournaments.delete(self.actor, self.objects.tournament)
        return Response(status=204)


class AuditView(Endpoint):
    reading = Role.ORGANISER

    @extend_schema(parameters=[CURSOR], responses=paged(AuditEntrySerializer))
    def get(self, request: Request, **kwargs: Any) -> Response:
        """List who did what, newest first."""
        return self.page(self.objects.tournament.audit.select_related("user", "referee"), "-id", AuditEntrySerializer)
