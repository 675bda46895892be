from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from gameplay.rules.codec import Json
from tournaments import limits
from tournaments.accounts.links import check_in_url, claim_key, player_url
from tournaments.actions import attendance
from tournaments.api.endpoint import Endpoint
from tournaments.api.entries import NewEntry
from tournaments.api.intake import Body, Text
from tournaments.formats.roster import MAX_LENGTH
from tournaments.models import Entry
from tournaments.permissions import Role


class SigningUp(NewEntry):
    alias = Text(max_length=MAX_LENGTH["name"], default="", allow_blank=True, help_text="Shown in place of the name.")

    def validate(self, attrs: Json) -> Any:
        return super().validate(attrs), attrs["alias"]


class Arriving(Body):
    key = serializers.CharField(max_length=64, help_text="From the check-in code.")
    entry = serializers.CharField(max_length=40)


class Arrived(serializers.Serializer[Any]):
    id = serializers.CharField()
    status = serializers.ChoiceField(Entry.Status.choices)


class SignedUp(Arrived):
    key = serializers.CharField(help_text="The player's API token.")
    url = serializers.CharField(help_text="Their personal link.")
    claim = serializers.CharField(allow_null=True, help_text="For `POST claims/`, if the record is new.")


class Link(serializers.Serializer[Any]):
    key = serializers.CharField()
    url = serializers.CharField()


class SignUps(Endpoint):
    writing = Role.PUBLIC

    @extend_schema(request=SigningUp, responses={201: SignedUp})
    def post(self, request: Request, **address: Any) -> Response:
        """Sign up, while sign-up is open. Past the capacity, that is for the waiting list."""
        limits.SIGN_UP.spend(request.META["REMOTE_ADDR"])
        done = attendance.sign_up(self.actor, self.subject.tournament, *self.body(SigningUp))
        entry = done.entry
        links = {"url": player_url(request, entry), "claim": claim_key(entry.player) if done.new_player else None}
        return Response({"id": entry.pk, "status": entry.status, "key": entry.key, **links}, 201)


class CheckInCode(Endpoint):
    reading = Role.REFEREE

    @extend_schema(responses=Link)
    def get(self, request: Request, **address: Any) -> Response:
        """Read what the QR code at the door holds."""
        tournament = self.subject.tournament
        return Response({"key": tournament.check_in_key, "url": check_in_url(request, tournament)})


class CheckIns(Endpoint):
    @extend_schema(request=Arriving, responses=Arrived)
    def post(self, request: Request) -> Response:
        """Check in with the code at the door, while check-in is open."""
        limits.SIGN_UP.spend(request.META["REMOTE_ADDR"])
        return Response(Arrived(attendance.check_in_at_door(**self.body(Arriving))).data)
