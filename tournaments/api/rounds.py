from operator import itemgetter
from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from gameplay.rules.codec import Json
from gameplay.rules.seats import SEATS
from tournaments.accounts.permissions import Role
from tournaments.actions.rounds import clock, rounds
from tournaments.api.endpoint import Endpoint
from tournaments.api.fields import LocalDateTimeField, StrictSerializer
from tournaments.api.url_objects import UrlObjects
from tournaments.formats.limits import MAX_CLOCK_MINUTES
from tournaments.models import Entry, Round
from tournaments.queries.entries import failure_of
from tournaments.queries.fairness import fairness_of
from tournaments.queries.tables import SeatView, TableView, byes_of, tables_of


class NextRoundSerializer(StrictSerializer):
    draft = serializers.BooleanField(default=False, help_text="Hold the draw back for review.")
    number = serializers.IntegerField(required=False, help_text="Refuse unless this is the next round.")


class DrawTimeSerializer(StrictSerializer):
    at = LocalDateTimeField(allow_null=True, help_text="Null cancels a timed draw.")


class UnseatRequestSerializer(StrictSerializer):
    entry = serializers.CharField(max_length=40)


class SeatRequestSerializer(UnseatRequestSerializer):
    table = serializers.IntegerField(min_value=1, max_value=9999)


class SwapRequestSerializer(StrictSerializer):
    one = serializers.CharField(max_length=40)
    other = serializers.CharField(max_length=40)


class ClockOperationSerializer(StrictSerializer):
    operation = serializers.ChoiceField(list(clock.OPERATIONS))
    minutes = serializers.IntegerField(min_value=1, max_value=MAX_CLOCK_MINUTES, required=False)

    def validate(self, attrs: Json) -> Json:
        if attrs["operation"] in ("start", "extend") and "minutes" not in attrs:
            raise serializers.ValidationError({"minutes": _("Say for how many minutes.")})
        return attrs


class NamedEntrySerializer(serializers.Serializer[Any]):
    entry = serializers.CharField()
    name = serializers.CharField(help_text="Only staff get a hidden surname.")
    label = serializers.CharField(help_text="The public name, told apart from a namesake's. Show this.")  # type: ignore[assignment]


class MatchResultSerializer(serializers.Serializer[Any]):
    place = serializers.IntegerField(help_text="Players can share one.")
    points = serializers.FloatField()
    forfeit = serializers.BooleanField()
    cards_left = serializers.ListField(child=serializers.IntegerField(), help_text="For each game that was counted.")


class MatchPlayerSerializer(NamedEntrySerializer):
    seat = serializers.ChoiceField([seat.value for seat in SEATS])
    result = MatchResultSerializer(allow_null=True, help_text="Null until the match is decided.")


class MatchSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    table = serializers.IntegerField()
    at_table = serializers.IntegerField(help_text="Where in the room: `table`, unless there are pins or waves.")
    wave = serializers.IntegerField()
    seats = serializers.DictField(child=serializers.CharField(), help_text="Seat → entry.")
    players = MatchPlayerSerializer(many=True, help_text="The same seats, with names and results.")
    first = serializers.ChoiceField([seat.value for seat in SEATS])
    games = serializers.ListField(child=serializers.CharField())
    finished = serializers.BooleanField()
    online = serializers.BooleanField()
    overtime = serializers.BooleanField(help_text="The clock ran out, and there is no result yet.")


class ClockSerializer(serializers.Serializer[Any]):
    seconds_left = serializers.FloatField()
    paused = serializers.BooleanField()


class RoundSummarySerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    stage = serializers.IntegerField(source="stage.number")
    status = serializers.ChoiceField(Round.Status.choices)


class RoundSerializer(RoundSummarySerializer):
    detail = serializers.CharField(required=False, help_text="Why the draw failed.")
    byes = serializers.ListField(child=serializers.CharField())
    bye_players = NamedEntrySerializer(many=True, help_text="The same byes, with names.")
    matches = MatchSerializer(many=True)
    clock = ClockSerializer(allow_null=True)
    fairness = serializers.DictField(required=False, help_text="What a draft had to give up. For staff only.")


def _named_entry_json(entry: Entry, role: Role) -> Json:
    person = entry.player.shown_to_staff if role >= Role.REFEREE else entry.player.shown
    return {"entry": entry.pk, "name": person.name, "label": entry.label}


def _result_json(seat: SeatView) -> Json | None:
    if seat.finish is None:
        return None
    finish = seat.finish
    return {"place": finish.place, "points": seat.points, "forfeit": finish.forfeit, "cards_left": finish.cards_left}


def match_json(table: TableView, role: Role) -> Json:
    return {
        "id": table.match.pk,
        "table": table.match.table,
        "at_table": table.match.at_table,
        "wave": table.match.wave,
        "seats": {seat.seat.value: seat.entry.pk for seat in table.seats},
        "players": [
            {"seat": seat.seat.value, **_named_entry_json(seat.entry, role), "result": _result_json(seat)}
            for seat in table.seats
        ],
        "first": table.seats[0].seat.value,
        "games": [game.pk for game in table.games],
        "finished": table.match.finished,
        "online": table.match.is_online,
        "overtime": table.overtime,
    }


def round_json(objects: UrlObjects, role: Role) -> Json:
    round_ = objects.round
    time_left = round_.time_left
    answer: Json = {**RoundSummarySerializer(round_).data, "byes": [], "bye_players": [], "matches": [], "clock": None}
    if round_.public or (round_.status == Round.Status.DRAFT and role >= Role.REFEREE):
        tables = tables_of(round_.matches.all(), objects.tournament, objects.entries_by_id)
        answer["matches"] = sorted((match_json(table, role) for table in tables), key=itemgetter("table"))
        byes = byes_of(round_, objects.entries_by_id)
        answer["byes"] = [entry.pk for entry in byes]
        answer["bye_players"] = [_named_entry_json(entry, role) for entry in byes]
    if answer["matches"] and not round_.public and not round_.stage.is_bracket:
        answer["fairness"] = fairness_of(round_)
    if round_.failure:
        answer["detail"] = failure_of(round_, objects.entries_by_id)
    if time_left is not None and round_.status == Round.Status.PUBLISHED:
        answer["clock"] = {"seconds_left": time_left.total_seconds(), "paused": round_.clock_ends_at is None}
    return answer


class RoundsView(Endpoint):
    @extend_schema(operation_id="tournaments_rounds_list", responses=RoundSummarySerializer(many=True))
    def get(self, request: Request, **kwargs: Any) -> Response:
        """List the rounds so far."""
        return Response(RoundSummarySerializer(self.objects.tournament.rounds.select_related("stage"), many=True).data)

    @extend_schema(request=NextRoundSerializer, responses={202: RoundSummarySerializer})
    def post(self, request: Request, **kwargs: Any) -> Response:
        """Have the next round drawn and published. Read the round, or listen on the tournament's socket,
        to learn when it is."""
        round_ = rounds.queue_draw(self.actor, self.objects.tournament, **self.body(NextRoundSerializer))
        return Response(RoundSummarySerializer(round_).data, 202)


class ScheduleView(Endpoint):
    @extend_schema(request=DrawTimeSerializer, responses=DrawTimeSerializer)
    def post(self, request: Request, **kwargs: Any) -> Response:
        """Set the time of the next draw. It waits for results that are still missing then."""
        timing = self.body(DrawTimeSerializer)
        rounds.schedule(self.actor, self.objects.tournament, **timing)
        return Response(DrawTimeSerializer(timing).data)


class RoundDetailView(Endpoint):
    @extend_schema(responses=RoundSerializer)
    def get(self, request: Request, **kwargs: Any) -> Response:
        """Read a round. A draft's matches are for staff only."""
        return Response(round_json(self.objects, self.role))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, **kwargs: Any) -> Response:
        """Discard a round that is not published."""
        rounds.discard(self.actor, self.objects.round)
        return Response(status=204)
