from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.actions import seasons, tournaments
from tournaments.api.endpoint import Endpoint
from tournaments.api.intake import Body, Moment, Text
from tournaments.api.tournaments import NewTournament, StageSettings, TournamentShape
from tournaments.formats.roster import MAX_PLAYERS
from tournaments.models import Recurrence, Season, Tournament
from tournaments.models.leagues import ARRANGEMENTS
from tournaments.models.validators import valid_moment
from tournaments.queries.seasons import table_of

RULES = ["name", "best_nights", "scoring", "place_points"]


class SeasonSettings(Body, serializers.ModelSerializer[Season]):
    name = Text(max_length=100)

    class Meta:
        model = Season
        fields = RULES


class Template(Body, serializers.ModelSerializer[Recurrence]):
    venue = Text(max_length=200, required=False, allow_blank=True)
    stages = serializers.ListField(
        child=StageSettings(), min_length=1, max_length=tournaments.MAX_STAGES, required=False
    )

    class Meta:
        model = Recurrence
        fields = ["first_night", "every_weeks", "nights", "stages", *ARRANGEMENTS]


class SeasonShape(serializers.ModelSerializer[Season]):
    template = Template(source="recurrence", allow_null=True)

    class Meta:
        model = Season
        fields = ["id", "league", *RULES, "template"]


class NewFinal(Body):
    players = serializers.IntegerField(min_value=2, max_value=MAX_PLAYERS, default=8)
    stage = StageSettings(required=False, help_text="A knock-out, unless it says otherwise.")
    name = Text(max_length=120, required=False)
    starts_at = Moment(required=False, validators=[valid_moment])


class Adoption(Body):
    tournament = serializers.CharField(max_length=40)


class NightScore(serializers.Serializer[Any]):
    night = serializers.CharField(source="night.pk")
    score = serializers.FloatField(allow_null=True)
    dropped = serializers.BooleanField()


class SeasonLine(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    place = serializers.IntegerField()
    player = serializers.CharField(source="player.pk")
    name = serializers.CharField(source="player.label")
    points = serializers.FloatField()
    nights = NightScore(source="cells", many=True)


class SeasonTableShape(serializers.Serializer[Any]):
    current = serializers.BooleanField(help_text="False while a result is not yet counted.")
    rows = SeasonLine(source="lines", many=True)


class SeasonEndpoint(Endpoint):
    def answer(self) -> Response:
        return Response(SeasonShape(Season.objects.get(pk=self.subject.season.pk)).data)

    def created(self, tournament: Tournament) -> Response:
        return Response(TournamentShape(Tournament.objects.get(pk=tournament.pk)).data, 201)


class Seasons(Endpoint):
    @extend_schema(request=SeasonSettings, responses={201: SeasonShape})
    def post(self, request: Request, **address: Any) -> Response:
        """Add a season."""
        season = seasons.create(self.actor, self.subject.league, **self.body(SeasonSettings))
        return Response(SeasonShape(season).data, 201)


class OneSeason(SeasonEndpoint):
    @extend_schema(responses=SeasonShape)
    def get(self, request: Request, season: str) -> Response:
        """Read a season's rules, and the template of its nights."""
        return self.answer()

    @extend_schema(request=SeasonSettings, responses=SeasonShape)
    def patch(self, request: Request, season: str) -> Response:
        """Change how the season is scored."""
        seasons.configure(self.actor, self.subject.season, **self.body(SeasonSettings, partial=True))
        return self.answer()

    @extend_schema(responses={204: None})
    def delete(self, request: Request, season: str) -> Response:
        """Delete a season. Nights that somebody has entered stay in the league."""
        seasons.delete(self.actor, self.subject.season)
        return Response(status=204)


class SeasonTemplate(SeasonEndpoint):
    @extend_schema(request=Template, responses=SeasonShape)
    def patch(self, request: Request, **address: Any) -> Response:
        """Have nights repeat. A task makes them; those that have not begun follow later changes."""
        seasons.repeat(self.actor, self.subject.season, **self.body(Template, partial=True))
        return self.answer()


class SeasonStandings(Endpoint):
    @extend_schema(responses=SeasonTableShape)
    def get(self, request: Request, **address: Any) -> Response:
        """Read the season's table, with each night's score."""
        return Response(SeasonTableShape(table_of(self.subject.season)).data)


class Nights(SeasonEndpoint):
    @extend_schema(request=NewTournament, responses={201: TournamentShape})
    def post(self, request: Request, **address: Any) -> Response:
        """Create one more tournament in this season."""
        return self.created(tournaments.create(self.actor, season=self.subject.season, **self.body(NewTournament)))


class Finals(SeasonEndpoint):
    @extend_schema(request=NewFinal, responses={201: TournamentShape})
    def post(self, request: Request, **address: Any) -> Response:
        """Create a final for the best of the season's table, seeded by it."""
        return self.created(seasons.create_final(self.actor, self.subject.season, **self.body(NewFinal)))


class Adoptions(SeasonEndpoint):
    @extend_schema(request=Adoption, responses={204: None})
    def post(self, request: Request, **address: Any) -> Response:
        """Count one of your tournaments towards this season."""
        tournament = Tournament.objects.get(pk=self.body(Adoption)["tournament"])
        seasons.adopt(self.actor, self.subject.season, tournament)
        return Response(status=204)
