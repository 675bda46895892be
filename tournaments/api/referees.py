from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from gameplay.ids import new_id
from tournaments.accounts.actor import Actor
from tournaments.accounts.links import referee_url
from tournaments.accounts.permissions import Role
from tournaments.accounts.tokens import issue_token
from tournaments.actions import idempotency
from tournaments.actions.setup import referees
from tournaments.api.endpoint import Endpoint
from tournaments.api.fields import SingleLineField, StrictSerializer
from tournaments.models import Referee, RefereeLink


class AssignmentSerializer(StrictSerializer):
    tables = serializers.ListField(child=serializers.IntegerField(min_value=1, max_value=9999), max_length=2500)


class DivisionSerializer(StrictSerializer):
    referees = serializers.ListField(
        child=serializers.CharField(max_length=40), max_length=1000, required=False, help_text="All, if left out."
    )


class RefereeSerializer(serializers.ModelSerializer[Referee]):
    tables = serializers.ListField(child=serializers.IntegerField())

    class Meta:
        model = Referee
        fields = ["id", "name", "tables", "regular", "head"]


class RefereeLinkSerializer(serializers.ModelSerializer[RefereeLink]):
    url = serializers.SerializerMethodField()
    referees = RefereeSerializer(many=True)

    class Meta:
        model = RefereeLink
        fields = ["id", "key", "url", "revoked", "referees"]

    def get_url(self, link: RefereeLink) -> str:
        return referee_url(self.context["request"], link)


class JoinRequestSerializer(StrictSerializer):
    key = serializers.CharField(max_length=64, help_text="From the referee link.")
    name = SingleLineField(max_length=40, help_text="For the audit trail.")


class JoinResponseSerializer(serializers.Serializer[Any]):
    token = serializers.CharField()
    tournament = serializers.CharField()


class LinksView(Endpoint):
    reading = Role.ORGANISER
    shows_keys = True

    @extend_schema(responses=RefereeLinkSerializer(many=True))
    def get(self, request: Request, **kwargs: Any) -> Response:
        """List referee links, and who has joined by each. A new tournament has one."""
        links = referees.links_of(self.objects.tournament)
        return Response(RefereeLinkSerializer(links, many=True, context={"request": request}).data)

    @extend_schema(request=None, responses={201: RefereeLinkSerializer})
    def post(self, request: Request, **kwargs: Any) -> Response:
        """Make another referee link."""
        link = referees.create_link(self.actor, self.objects.tournament)
        return Response(RefereeLinkSerializer(link, context={"request": request}).data, 201)


class RefereesView(Endpoint):
    stores_answers = False  # A token is never stored, so `post` stores only the referee's id under the key.

    @extend_schema(request=JoinRequestSerializer, responses={201: JoinResponseSerializer})
    def post(self, request: Request) -> Response:
        """Join as a referee, and get a token that can enter that tournament's results."""
        body, key = self.body(JoinRequestSerializer), request.headers.get("Idempotency-Key") or new_id()
        link = referees.find_link(body["key"])
        referee_id = idempotency.once(self.actor, f"{link.pk}/{key}", body, lambda: referees.join(Actor(), **body).pk)
        token = issue_token(referee=link.referees.get(pk=referee_id))
        return Response({"token": token, "tournament": link.tournament_id}, 201)
