from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from gameplay.rules.codec import Json
from tournaments.accounts import rate_limits
from tournaments.accounts.links import check_in_url, claim_key, player_url
from tournaments.accounts.permissions import Role
from tournaments.actions.registration import attendance
from tournaments.api.endpoint import Endpoint
from tournaments.api.entries import NewEntrySerializer
from tournaments.api.fields import SingleLineField, StrictSerializer
from tournaments.formats.limits import MAX_LENGTH
from tournaments.models import Entry


class SignUpRequestSerializer(NewEntrySerializer):
    alias = SingleLineField(
        max_length=MAX_LENGTH["name"], default="", allow_blank=True, help_text="Shown in place of the name."
    )

    def validate(self, attrs: Json) -> Any:
        return super().validate(attrs), attrs["alias"]


class CheckInRequestSerializer(StrictSerializer):
    key = serializers.CharField(max_length=64, help_text="From the check-in code.")
    entry = serializers.CharField(max_length=40)


class EntryStatusSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    status = serializers.ChoiceField(Entry.Status.choices)


class SignUpResponseSerializer(EntryStatusSerializer):
    key = serializers.CharField(help_text="The player's API token.")
    url = serializers.CharField(help_text="Their personal link.")
    claim = serializers.CharField(allow_null=True, help_text="For `POST claims/`, if the record is new.")


class KeyLinkSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    url = serializers.CharField()


class SignUpsView(Endpoint):
    writing = Role.PUBLIC

    @extend_schema(request=SignUpRequestSerializer, responses={201: SignUpResponseSerializer})
    def post(self, request: Request, **kwargs: Any) -> Response:
        """Sign up, while sign-up is open. Past the capacity, that is for the waiting list."""
        rate_limits.SIGN_UP.spend(request.META["REMOTE_ADDR"])
        done = attendance.sign_up(self.actor, self.objects.tournament, *self.body(SignUpRequestSerializer))
        entry = done.entry
        links = {"url": player_url(request, entry), "claim": claim_key(entry.player) if done.new_player else None}
        return Response({"id": entry.pk, "status": entry.status, "key": entry.key, **links}, 201)


class CheckInCodeView(Endpoint):
    reading = Role.REFEREE
    shows_keys = True

    @extend_schema(responses=KeyLinkSerializer)
    def get(self, request: Request, **kwargs: Any) -> Response:
        """Read what the QR code at the door holds."""
        tournament = self.objects.tournament
        return Response({"key": tournament.check_in_key, "url": check_in_url(request, tournament)})


class CheckInsView(Endpoint):
    @extend_schema(request=CheckInRequestSerializer, responses=EntryStatusSerializer)
    def post(self, request: Request) -> Response:
        """Check in with the code at the door, while check-in is open."""
        rate_limits.SIGN_UP.spend(request.META["REMOTE_ADDR"])
        return Response(EntryStatusSerializer(attendance.self_check_in(**self.body(CheckInRequestSerializer))).data)
