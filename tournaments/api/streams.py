from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.accounts.links import overlay_url
from tournaments.accounts.permissions import Role
from tournaments.actions.setup import streams
from tournaments.api.endpoint import Endpoint
from tournaments.api.fields import StrictSerializer
from tournaments.models import Stream
from tournaments.queries.streams import stream_of


class FeatureRequestSerializer(StrictSerializer):
    table = serializers.IntegerField(min_value=1, max_value=9999, allow_null=True, help_text="Its number in the room.")


class StreamSerializer(serializers.Serializer[Any]):
    url = serializers.CharField(allow_null=True, help_text="The overlay's address. It is null while that is off.")
    table = serializers.IntegerField(allow_null=True)


def _response(request: Request, stream: Stream | None) -> Response:
    return Response({"url": stream and overlay_url(request, stream), "table": stream and stream.table})


class StreamView(Endpoint):
    reading = Role.ORGANISER
    shows_keys = True

    @extend_schema(responses=StreamSerializer)
    def get(self, request: Request, **kwargs: Any) -> Response:
        """Read the stream overlay's address and its featured table."""
        return _response(request, stream_of(self.objects.tournament))

    @extend_schema(request=FeatureRequestSerializer, responses=StreamSerializer)
    def post(self, request: Request, **kwargs: Any) -> Response:
        """Feature a table on the stream overlay. This turns the overlay on, and `null` shows only the standings."""
        table = self.body(FeatureRequestSerializer)["table"]
        return _response(request, streams.feature(self.actor, self.objects.tournament, table))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, **kwargs: Any) -> Response:
        """Turn the stream overlay off. Its address stops working."""
        streams.stop(self.actor, self.objects.tournament)
        return Response(status=204)
