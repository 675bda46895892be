from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from gameplay.rules.codec import Json
from gameplay.rules.online.bots import BOTS
from tournaments.accounts.actor import as_guest
from tournaments.accounts.links import absolute_url
from tournaments.accounts.permissions import Role
from tournaments.api.endpoint import Endpoint
from tournaments.api.fields import SingleLineField, StrictSerializer
from tournaments.online.actions import friendlies, moves
from tournaments.online.queries import frame_of, table_of

MAX_NAME = 20


class BotsRequestSerializer(StrictSerializer):
    strength = serializers.IntegerField(min_value=min(BOTS), max_value=max(BOTS), default=2, help_text="Of the bots.")


class NewTableSerializer(BotsRequestSerializer):
    players = serializers.IntegerField(min_value=2, max_value=4, default=4, help_text="Seats, the bots' included.")
    bots = serializers.IntegerField(min_value=0, max_value=4, default=0)

    def validate(self, attrs: Json) -> Json:
        if attrs["bots"] > attrs["players"]:
            raise serializers.ValidationError({"bots": _("There cannot be more bots than seats.")})
        return attrs


class GuestSerializer(StrictSerializer):
    name = SingleLineField(max_length=MAX_NAME, default="", allow_blank=True)


class OnlineRequestSerializer(StrictSerializer):
    online = serializers.BooleanField()


class TableLinkSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    game = serializers.CharField()
    url = serializers.CharField()


class SeatResponseSerializer(serializers.Serializer[Any]):
    seat = serializers.CharField()
    token = serializers.CharField(help_text="For the table's socket, and for the next table.")


class TableSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField()
    phase = serializers.CharField()
    lasts = serializers.IntegerField(allow_null=True, help_text="Milliseconds until a turn or a choice times out.")
    seq = serializers.IntegerField()
    state = serializers.DictField()
    card = serializers.DictField(allow_null=True)
    chooser = serializers.CharField(allow_null=True)
    verdict = serializers.DictField(allow_null=True)
    seats = serializers.DictField()
    rematch = serializers.CharField(allow_null=True)
    announcement = serializers.CharField(allow_blank=True, help_text="That of the table's tournament.")


class TableEndpoint(Endpoint):
    writing = Role.PUBLIC

    def link(self, game_id: str) -> Response:
        return Response({"id": game_id, "game": game_id, "url": absolute_url(self.request, f"/tables/{game_id}/")}, 201)


class TablesView(TableEndpoint):
    @extend_schema(request=NewTableSerializer, responses={201: TableLinkSerializer})
    def post(self, request: Request) -> Response:
        """Open a friendly table. It starts when its seats are full."""
        return self.link(friendlies.create(request.META["REMOTE_ADDR"], **self.body(NewTableSerializer)))


class TableDetailView(Endpoint):
    @extend_schema(responses=TableSerializer)
    def get(self, request: Request, game: str) -> Response:
        """Read what the table's socket last sent."""
        return Response(frame_of(table_of(game), moves.now()))


class SeatsView(TableEndpoint):
    stores_answers = False  # A token is never handed out twice. A retry that sends the token is harmless anyway.

    @extend_schema(request=GuestSerializer, responses={201: SeatResponseSerializer})
    def post(self, request: Request, game: str) -> Response:
        """Take a seat at a friendly table."""
        guest = as_guest(self.actor)
        return Response({"seat": friendlies.sit(guest, game, **self.body(GuestSerializer)), "token": guest.guest}, 201)


class BotsView(TableEndpoint):
    @extend_schema(request=BotsRequestSerializer, responses={204: None})
    def post(self, request: Request, game: str) -> Response:
        """From your seat, give the free ones to bots."""
        friendlies.fill(self.actor, game, **self.body(BotsRequestSerializer))
        return Response(status=204)


class RematchView(TableEndpoint):
    stores_answers = False  # A table has only one rematch, so a retry is harmless anyway.

    @extend_schema(request=None, responses={201: TableLinkSerializer})
    def post(self, request: Request, game: str) -> Response:
        """From your seat, open the rematch or join it."""
        return self.link(friendlies.rematch(self.actor, game, request.META["REMOTE_ADDR"]))
