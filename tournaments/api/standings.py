from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.endpoint import Endpoint
from tournaments.models import Entry
from tournaments.queries.standings import champion, standings_of


class StageFilterSerializer(serializers.Serializer[Any]):
    stage = serializers.IntegerField(required=False, min_value=1, max_value=9999)


class StandingsRowSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(help_text="Strict.")
    place = serializers.IntegerField(help_text="Shared by players whom only the lot or the seed separates.")
    entry = serializers.CharField()
    name = serializers.CharField()
    label = serializers.CharField(help_text="The name, told apart from a namesake's.")  # type: ignore[assignment]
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


class StandingsView(Endpoint):
    @extend_schema(parameters=[StageFilterSerializer], responses=StandingsSerializer)
    def get(self, request: Request, **kwargs: Any) -> Response:
        """Everyone by the stage reached and their result in it, or one stage alone."""
        tournament, number = self.objects.tournament, self.query(StageFilterSerializer).get("stage")
        stage = tournament.stages.get(number=number) if number else None
        rows = standings_of(tournament, self.objects.entries_by_id, stage)
        winner = None if stage else champion(tournament, rows)
        champion_id = winner["entry"] if winner else None
        return Response({"current": tournament.standings_current, "champion": champion_id, "rows": rows})
