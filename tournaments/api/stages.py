from dataclasses import asdict
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from gameplay.rules.codec import Json
from tournaments.actions.setup import tournaments
from tournaments.api.endpoint import Endpoint
from tournaments.api.tournaments import StageSettingsSerializer
from tournaments.formats.brackets.resolution import Resolved
from tournaments.formats.limits import MAX_PLAYERS
from tournaments.formats.presets import PresetCriteria, presets, suggestion
from tournaments.models.validators import MAX_ROUNDS
from tournaments.queries.presets import preset_settings
from tournaments.queries.progress import progress_of
from tournaments.queries.stages import bracket_of, members, schedule_of


class StageSerializer(StageSettingsSerializer):
    seeds = serializers.ListField(child=serializers.CharField(), help_text="Its entries, once it has begun.")
    bracket = serializers.ListField(child=serializers.DictField(), help_text="Every table, seated or not.")
    planned = serializers.ListField(child=serializers.DictField(), help_text="Rounds that are drawn in advance.")

    class Meta(StageSettingsSerializer.Meta):
        fields = [*StageSettingsSerializer.Meta.fields, "seeds", "bracket", "planned"]


class OccasionQuerySerializer(serializers.Serializer[Any]):
    players = serializers.IntegerField(min_value=2, max_value=MAX_PLAYERS)
    minutes = serializers.IntegerField(min_value=1, max_value=10_000)
    table_size = serializers.IntegerField(min_value=2, max_value=4, default=4)
    tables_in_room = serializers.IntegerField(min_value=1, max_value=MAX_PLAYERS, required=False)
    rounds = serializers.IntegerField(min_value=1, max_value=MAX_ROUNDS, required=False)


class PresetSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    suggested = serializers.BooleanField()
    stages = StageSettingsSerializer(many=True)
    settings = serializers.DictField(help_text="The tournament's settings that go with these stages.")
    rounds = serializers.IntegerField()
    tables = serializers.IntegerField()
    minutes = serializers.IntegerField()


def _table_json(table: Resolved, first_round: int) -> Json:
    node = table.node
    slots = [
        {"from": vars(source), "entry": slot if isinstance(slot, str) else None}
        for source, slot in zip(node.sources, table.slots, strict=True)
    ]
    where = {"key": node.key, "side": node.side, "round": first_round + node.round - 1, "table": node.table}
    return {**where, "status": table.status, "advance": node.advance, "slots": slots, "order": table.order}


class StagesView(Endpoint):
    @extend_schema(request=StageSettingsSerializer, responses={201: StageSettingsSerializer})
    def post(self, request: Request, **kwargs: Any) -> Response:
        """Add a stage at the end."""
        stage = tournaments.add_stage(self.actor, self.objects.tournament, **self.body(StageSettingsSerializer))
        return Response(StageSettingsSerializer(stage).data, 201)


class StageDetailView(Endpoint):
    @extend_schema(responses=StageSerializer)
    def get(self, request: Request, **kwargs: Any) -> Response:
        """Read a stage, with its bracket or its schedule."""
        stage, tournament = self.objects.stage, self.objects.tournament
        rounds = [round_.number for round_ in progress_of(tournament).published if round_.stage == stage]
        tables = bracket_of(stage, tournament).values() if rounds and stage.is_bracket else ()
        progress = {
            "seeds": members(stage, tournament) if rounds else [],
            "bracket": [_table_json(table, rounds[0]) for table in tables],
            "planned": [vars(seating) for seating in schedule_of(stage).rounds[len(rounds) :]] if rounds else [],
        }
        return Response({**StageSettingsSerializer(stage).data, **progress})

    @extend_schema(request=StageSettingsSerializer, responses=StageSettingsSerializer)
    def patch(self, request: Request, **kwargs: Any) -> Response:
        """Change a stage. Once it has begun, rounds can still be added or removed."""
        tournaments.change_stage(self.actor, self.objects.stage, **self.body(StageSettingsSerializer, partial=True))
        self.objects.stage.refresh_from_db()
        return Response(StageSettingsSerializer(self.objects.stage).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, **kwargs: Any) -> Response:
        """Remove the last stage, if it has not begun."""
        tournaments.remove_stage(self.actor, self.objects.stage)
        return Response(status=204)


class PresetsView(Endpoint):
    @extend_schema(parameters=[OccasionQuerySerializer], responses=PresetSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Ready-made stages for a number of players and the time there is."""
        criteria = PresetCriteria(**self.query(OccasionQuerySerializer))
        offered = presets(criteria)
        suggested = suggestion(criteria, offered)
        return Response(
            [
                {
                    "name": name,
                    "suggested": name == suggested,
                    "stages": [asdict(stage.rules) for stage in preset.stages],
                    "settings": preset_settings(name),
                    **{figure: getattr(preset, figure) for figure in ("rounds", "tables", "minutes")},
                }
                for name, preset in offered.items()
            ]
        )
