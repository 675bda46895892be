from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from gameplay.ids import new_id
from tournaments import receipts
from tournaments.accounts.links import referee_url
from tournaments.accounts.tokens import issue_token
from tournaments.actions import referees
from tournaments.api.endpoint import Endpoint
from tournaments.api.intake import Body, Text
from tournaments.models import Referee, RefereeLink
from tournaments.permissions import Role


class Assignment(Body):
    tables = serializers.ListField(child=serializers.IntegerField(min_value=1, max_value=9999), max_length=2500)


class RefereeShape(serializers.ModelSerializer[Referee]):
    tables = serializers.ListField(child=serializers.IntegerField())

    class Meta:
        model = Referee
        fields = ["id", "name", "tables"]


class LinkShape(serializers.ModelSerializer[RefereeLink]):
    url = serializers.SerializerMethodField()
    referees = RefereeShape(many=True)

    class Meta:
        model = RefereeLink
        fields = ["id", "key", "url", "revoked", "referees"]

    def get_url(self, link: RefereeLink) -> str:
        return referee_url(self.context["request"], link)


class Joining(Body):
    key = serializers.CharField(max_length=64, help_text="From the referee link.")
    name = Text(max_length=40, help_text="For the audit trail.")


class Joined(serializers.Serializer[Any]):
    token = serializers.CharField()
    tournament = serializers.CharField()


class Links(Endpoint):
    reading = Role.ORGANISER

    @extend_schema(responses=LinkShape(many=True))
    def get(self, request: Request, **address: Any) -> Response:
        """List referee links, and who has joined by each. A new tournament has one."""
        links = referees.links_of(self.subject.tournament)
        return Response(LinkShape(links, many=True, context={"request": request}).data)

    @extend_schema(request=None, responses={201: LinkShape})
    def post(self, request: Request, **address: Any) -> Response:
        """Make another referee link."""
        link = referees.create_link(self.actor, self.subject.tournament)
        return Response(LinkShape(link, context={"request": request}).data, 201)


class Referees(Endpoint):
    keeps_receipts = False  # of the referee, but not of the answer: a token is never stored

    @extend_schema(request=Joining, responses={201: Joined})
    def post(self, request: Request) -> Response:
        """Join as a referee, and get a token that can enter that tournament's results."""
        body, key = self.body(Joining), request.headers.get("Idempotency-Key") or new_id()
        link = referees.find_link(body["key"])
        joined = receipts.once(self.actor, f"{link.pk}/{key}", body, lambda: referees.join(**body).pk)
        token = issue_token(referee=link.referees.get(pk=joined))
        return Response({"token": token, "tournament": link.tournament_id}, 201)
