"""Additions to the generated OpenAPI document: component names, error responses, idempotency keys and pagination."""

from functools import cache
from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter, inline_serializer
from rest_framework import serializers

from tournaments.api.fields import StrictSerializer

REFUSAL = inline_serializer("Refusal", {"code": serializers.CharField(), "detail": serializers.CharField()})


CURSOR = OpenApiParameter("cursor", str, description="From the `next` or `previous` of an earlier page.")

# Generated clients depend on the components' names. These were released under another name than their class has.
RELEASED_NAMES = {
    "AddedPlayersSerializer": "Added",
    "AppearanceSerializer": "AppearanceShape",
    "AppendRequestSerializer": "Append",
    "AppendResponseSerializer": "Appended",
    "AuditEntrySerializer": "AuditLine",
    "BotsRequestSerializer": "Filling",
    "CallSerializer": "CallShape",
    "CheckInRequestSerializer": "Arriving",
    "ClockSerializer": "ClockShape",
    "CommandSerializer": "Unlogged",
    "ConflictResponseSerializer": "HandedIn",
    "ConflictSerializer": "VersionShape",
    "DrawTimeSerializer": "Timing",
    "EntryChangesSerializer": "Changes",
    "EntrySerializer": "EntryShape",
    "EntryStatusSerializer": "Arrived",
    "GameSerializer": "GameShape",
    "InvitationSerializer": "InvitationShape",
    "JoinRequestSerializer": "Joining",
    "JoinResponseSerializer": "Joined",
    "KeyLinkSerializer": "Link",
    "KeySerializer": "Keyed",
    "LeagueSerializer": "LeagueShape",
    "MatchSerializer": "MatchShape",
    "MergeRequestSerializer": "Merging",
    "OnlineRequestSerializer": "Marking",
    "PlayerChangesSerializer": "RecordChanges",
    "PlayerSerializer": "PlayerShape",
    "PlayingRatesSerializer": "FormShape",
    "PresetSerializer": "PresetShape",
    "ProfileSerializer": "ProfileShape",
    "RatingRowSerializer": "RatingLine",
    "RefereeLinkSerializer": "LinkShape",
    "RefereeSerializer": "RefereeShape",
    "ReportAnswerSerializer": "Answering",
    "ReportRequestSerializer": "Reporting",
    "ReportSerializer": "ReportShape",
    "RivalrySerializer": "RivalryShape",
    "RoundSerializer": "RoundShape",
    "SeasonRowSerializer": "SeasonLine",
    "SeasonSerializer": "SeasonShape",
    "SeasonTableSerializer": "SeasonTableShape",
    "SeasonTemplateSerializer": "Template",
    "SeatRequestSerializer": "Seating",
    "SeatResponseSerializer": "Seated",
    "SignUpRequestSerializer": "SigningUp",
    "SignUpResponseSerializer": "SignedUp",
    "StageSerializer": "StageShape",
    "StandingsSerializer": "StandingsShape",
    "SwapRequestSerializer": "Swap",
    "TableSerializer": "TableShape",
    "TournamentSerializer": "TournamentShape",
    "UnseatRequestSerializer": "Unseating",
    "UseConflictRequestSerializer": "Using",
    "UsernameSerializer": "Organiser",
}


def component_name(serializer: type) -> str:
    return RELEASED_NAMES.get(serializer.__name__, serializer.__name__.removesuffix("Serializer"))


class Schema(AutoSchema):
    def get_serializer_name(self, serializer: Any, direction: Any) -> str:
        return component_name(type(serializer))

    def get_override_parameters(self) -> list[Any]:
        description = "Any unique text. The same request with the same key acts once, and gets the first answer."
        key = OpenApiParameter("Idempotency-Key", str, "header", description=description)
        return [key] if self.method == "POST" else []

    def _map_basic_serializer(self, serializer: Any, direction: Any) -> dict[str, Any]:
        schema: dict[str, Any] = super()._map_basic_serializer(serializer, direction)  # type: ignore[no-untyped-call]
        return {**schema, "additionalProperties": False} if isinstance(serializer, StrictSerializer) else schema

    def _get_response_bodies(self, direction: Any = "response") -> dict[str, Any]:
        refusal = self._get_response_for_code(REFUSAL, "4XX", direction=direction)  # type: ignore[no-untyped-call]
        return {**super()._get_response_bodies(direction), "4XX": {**refusal, "description": "A refusal."}}


@cache
def paged(serializer_class: type[serializers.Serializer[Any]]) -> serializers.Serializer[Any]:
    """Return the schema of a response from `Endpoint.page`."""
    links = {name: serializers.URLField(allow_null=True) for name in ("next", "previous")}
    return inline_serializer(
        f"{component_name(serializer_class)}Page", {**links, "results": serializer_class(many=True)}
    )
