from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.endpoint import Endpoint
from tournaments.api.fields import SingleLineField
from tournaments.models import Entry
from tournaments.queries.categories import category_rows
from tournaments.queries.standings import champion, standings_of
from tournaments.queries.teams import teams_of


class StageFilterSerializer(serializers.Serializer[Any]):
    stage = serializers.IntegerField(required=False, min_value=1, max_value=9999)
    category = SingleLineField(required=False, allow_blank=True, help_text="Rank only its players, from 1.")


class StandingsRowSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(help_text="Strict.")
    place = serializers.IntegerField(help_text="Shared by players whom only the lot or the seed separates.")
    entry = serializers.CharField()
    name = serializers.CharField()
    label = serializers.CharField(help_text="The name, told apart from a namesake's.")  # type: ignore[assignment]
    club = serializers.CharField(allow_blank=True)
    category = serializers.CharField(allow_blank=True)
    status = serializers.ChoiceField(Entry.Status.choices)
    stage = serializers.IntegerField(help_text="The stage that these figures come from.")
    points = serializers.FloatField()
    played = serializers.IntegerField()
    average = serializers.FloatField(help_text="Points a table played.")
    tiebreaks = serializers.DictField(child=serializers.FloatField(allow_null=True))
    behind_on = serializers.CharField(allow_null=True, help_text="The tie-break lost to the row above, or `average`.")
    skipped = serializers.ListField(child=serializers.CharField(), help_text="Tie-breaks left out of this tie.")
    can_win = serializers.BooleanField(help_text="Has done enough to be champion, if ranked first.")
    group = serializers.IntegerField(allow_null=True, help_text="In a round robin with groups.")


class StandingsSerializer(serializers.Serializer[Any]):
    current = serializers.BooleanField(help_text="False while a result is not yet counted.")
    champion = serializers.CharField(allow_null=True)
    rows = StandingsRowSerializer(many=True)


class TeamRowSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(help_text="Strict.")
    place = serializers.IntegerField(help_text="Shared by teams with equal points.")
    club = serializers.CharField()
    points = serializers.FloatField(help_text="The mean of its players or, with `team_best`, the sum of its best.")
    players = serializers.IntegerField(help_text="Those who have a result.")


class TeamTableSerializer(serializers.Serializer[Any]):
    current = serializers.BooleanField(help_text="False while a result is not yet counted.")
    rows = TeamRowSerializer(many=True)


class TeamsView(Endpoint):
    @extend_schema(responses=TeamTableSerializer)
    def get(self, request: Request, **kwargs: Any) -> Response:
        """Read the team table. It ranks the clubs by their players' points in the first stage."""
        tournament = self.objects.tournament
        rows = teams_of(tournament, self.objects.entries_by_id)
        return Response({"current": tournament.standings_current, "rows": rows})


class StandingsView(Endpoint):
    @extend_schema(parameters=[StageFilterSerializer], responses=StandingsSerializer)
    def get(self, request: Request, **kwargs: Any) -> Response:
        """Read the standings. They rank by the stage reached and the result in it, or one stage or category alone."""
        tournament, wanted = self.objects.tournament, self.query(StageFilterSerializer)
        stage = tournament.stages.get(number=wanted["stage"]) if "stage" in wanted else None
        rows = standings_of(tournament, self.objects.entries_by_id, stage)
        if category := wanted.get("category"):
            rows = category_rows(tournament, rows, category)
        winner = None if stage else champion(tournament, rows)
        champion_id = winner["entry"] if winner else None
        return Response({"current": tournament.standings_current, "champion": champion_id, "rows": rows})
