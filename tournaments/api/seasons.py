from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.actions.setup import tournaments
from tournaments.api.endpoint import Endpoint
from tournaments.api.fields import DetailsSerializer, LocalDateTimeField, SingleLineField, StrictSerializer
from tournaments.api.tournaments import NewTournamentSerializer, StageSettingsSerializer, TournamentSerializer
from tournaments.formats.limits import MAX_PLAYERS
from tournaments.leagues.actions import seasons
from tournaments.leagues.queries.seasons import table_of
from tournaments.models import Recurrence, Season, Tournament
from tournaments.models.settings import TEMPLATE_SETTINGS
from tournaments.models.validators import valid_moment

RULES = ["name", "best_nights", "scoring", "place_points", "attendance_points"]


class SeasonSettingsSerializer(StrictSerializer, serializers.ModelSerializer[Season]):
    name = SingleLineField(max_length=100)

    class Meta:
        model = Season
        fields = RULES


class SeasonTemplateSerializer(DetailsSerializer, serializers.ModelSerializer[Recurrence]):
    venue = SingleLineField(max_length=200, required=False, allow_blank=True)
    stages = serializers.ListField(
        child=StageSettingsSerializer(), min_length=1, max_length=tournaments.MAX_STAGES, required=False
    )

    class Meta:
        model = Recurrence
        fields = ["first_night", "every_weeks", "nights", "stages", *TEMPLATE_SETTINGS]
        extra_kwargs = {"first_night": {"help_text": "Null if the nights are added one by one."}}


class SeasonSerializer(serializers.ModelSerializer[Season]):
    template = SeasonTemplateSerializer(source="recurrence", allow_null=True)

    class Meta:
        model = Season
        fields = ["id", "league", *RULES, "template"]


class NewNightSerializer(NewTournamentSerializer):
    from_template = serializers.BooleanField(default=False, help_text="Take whatever is not given from the template.")

    class Meta:
        model = Tournament
        fields = [*NewTournamentSerializer.Meta.fields, "from_template"]


class NewFinalSerializer(StrictSerializer):
    players = serializers.IntegerField(min_value=2, max_value=MAX_PLAYERS, default=8)
    stage = StageSettingsSerializer(required=False, help_text="A knock-out, unless it says otherwise.")
    name = SingleLineField(max_length=120, required=False)
    starts_at = LocalDateTimeField(required=False, validators=[valid_moment])


class AdoptionSerializer(StrictSerializer):
    tournament = serializers.CharField(max_length=40)


class NightScoreSerializer(serializers.Serializer[Any]):
    night = serializers.CharField(source="night.pk")
    score = serializers.FloatField(allow_null=True)
    dropped = serializers.BooleanField()


class SeasonRowSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    place = serializers.IntegerField()
    player = serializers.CharField(source="player.pk")
    name = serializers.CharField(source="player.label")
    points = serializers.FloatField()
    attendance_points = serializers.FloatField(help_text="The part of `points` that is for coming.")
    nights = NightScoreSerializer(source="cells", many=True)


class SeasonTableSerializer(serializers.Serializer[Any]):
    current = serializers.BooleanField(help_text="False while a result is not yet counted.")
    rows = SeasonRowSerializer(source="lines", many=True)


class SeasonEndpoint(Endpoint):
    def answer(self) -> Response:
        return Response(SeasonSerializer(Season.objects.get(pk=self.objects.season.pk)).data)

    def created(self, tournament: Tournament) -> Response:
        return Response(TournamentSerializer(Tournament.objects.get(pk=tournament.pk)).data, 201)


class SeasonsView(Endpoint):
    @extend_schema(request=SeasonSettingsSerializer, responses={201: SeasonSerializer})
    def post(self, request: Request, **kwargs: Any) -> Response:
        """Add a season."""
        season = seasons.create(self.actor, self.objects.league, **self.body(SeasonSettingsSerializer))
        return Response(SeasonSerializer(season).data, 201)


class SeasonDetailView(SeasonEndpoint):
    @extend_schema(responses=SeasonSerializer)
    def get(self, request: Request, season: str) -> Response:
        """Read a season's rules, and the template of its nights."""
        return self.answer()

    @extend_schema(request=SeasonSettingsSerializer, responses=SeasonSerializer)
    def patch(self, request: Request, season: str) -> Response:
        """Change how the season is scored."""
        seasons.configure(self.actor, self.objects.season, **self.body(SeasonSettingsSerializer, partial=True))
        return self.answer()

    @extend_schema(responses={204: None})
    def delete(self, request: Request, season: str) -> Response:
        """Delete a season. Nights that somebody has entered stay in the league."""
        seasons.delete(self.actor, self.objects.season)
        return Response(status=204)


class SeasonTemplateView(SeasonEndpoint):
    @extend_schema(request=SeasonTemplateSerializer, responses=SeasonSerializer)
    def patch(self, request: Request, **kwargs: Any) -> Response:
        """Have nights repeat. A task makes them; those that have not begun follow later changes."""
        seasons.repeat(self.actor, self.objects.season, **self.body(SeasonTemplateSerializer, partial=True))
        return self.answer()


class SeasonStandingsView(Endpoint):
    @extend_schema(responses=SeasonTableSerializer)
    def get(self, request: Request, **kwargs: Any) -> Response:
        """Read the season's table, with each night's score."""
        return Response(SeasonTableSerializer(table_of(self.objects.season)).data)


class NightsView(SeasonEndpoint):
    @extend_schema(request=NewNightSerializer, responses={201: TournamentSerializer})
    def post(self, request: Request, **kwargs: Any) -> Response:
        """Create one more tournament in this season."""
        given = self.body(NewNightSerializer)
        if not given.pop("from_template"):
            return self.created(tournaments.create(self.actor, season=self.objects.season, **given))
        if "stages" not in request.data:
            del given["stages"]
        return self.created(seasons.add_night(self.actor, self.objects.season, **given))


class FinalsView(SeasonEndpoint):
    @extend_schema(request=NewFinalSerializer, responses={201: TournamentSerializer})
    def post(self, request: Request, **kwargs: Any) -> Response:
        """Create a final for the best of the season's table, seeded by it."""
        return self.created(seasons.create_final(self.actor, self.objects.season, **self.body(NewFinalSerializer)))


class AdoptionsView(SeasonEndpoint):
    @extend_schema(request=AdoptionSerializer, responses={204: None})
    def post(self, request: Request, **kwargs: Any) -> Response:
        """Count one of your tournaments towards this season."""
        tournament = Tournament.objects.get(pk=self.body(AdoptionSerializer)["tournament"])
        seasons.adopt(self.actor, self.objects.season, tournament)
        return Response(status=204)
