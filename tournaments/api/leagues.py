from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.accounts.links import calendar_url, invitation_url
from tournaments.actions import leagues
from tournaments.api.endpoint import CURSOR, Endpoint, paged
from tournaments.api.intake import Body, Text
from tournaments.api.seasons import SeasonShape
from tournaments.api.tournaments import TournamentShape
from tournaments.models import Invitation, League
from tournaments.permissions import Role, listed_for, require_account, require_founder, require_user
from tournaments.queries.ratings import rating_list

SETTINGS = ["name", "description", "time_zone", "visibility"]


class LeagueSettings(Body, serializers.ModelSerializer[League]):
    name = Text(max_length=120)

    class Meta:
        model = League
        fields = SETTINGS


class LeagueSummary(serializers.ModelSerializer[League]):
    class Meta:
        model = League
        fields = ["id", *SETTINGS, "created_at"]


class LeagueShape(LeagueSummary):
    seasons = SeasonShape(many=True)
    calendar = serializers.SerializerMethodField()

    class Meta(LeagueSummary.Meta):
        fields = [*LeagueSummary.Meta.fields, "seasons", "calendar"]

    def get_calendar(self, league: League) -> str:
        return calendar_url(self.context["request"], league)


class RatingLine(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    player = serializers.CharField(source="player.pk")
    name = serializers.CharField(source="player.label")
    rating = serializers.IntegerField(source="rating.value")
    games = serializers.IntegerField(source="rating.tables")


class InvitationShape(serializers.ModelSerializer[Invitation]):
    url = serializers.SerializerMethodField()

    class Meta:
        model = Invitation
        fields = ["id", "key", "url", "created_at"]

    def get_url(self, invitation: Invitation) -> str:
        return invitation_url(self.context["request"], invitation)


class Keyed(Body):
    key = serializers.CharField(max_length=200, help_text="From the link.")


class Organiser(Body):
    username = serializers.CharField(max_length=150)


class LeagueEndpoint(Endpoint):
    def answer(self, league: League, status: int = 200) -> Response:
        return Response(LeagueShape(League.objects.get(pk=league.pk), context={"request": self.request}).data, status)


class Leagues(LeagueEndpoint):
    @extend_schema(operation_id="leagues_list", parameters=[CURSOR], responses=paged(LeagueSummary))
    def get(self, request: Request) -> Response:
        """List the public leagues and your own, newest first."""
        return self.page(listed_for(self.actor)[0], "-created_at", LeagueSummary)

    @extend_schema(request=LeagueSettings, responses={201: LeagueShape})
    def post(self, request: Request) -> Response:
        """Create a league."""
        require_account(self.actor)
        return self.answer(leagues.create(self.actor, **self.body(LeagueSettings)), 201)


class OneLeague(LeagueEndpoint):
    @extend_schema(responses=LeagueShape)
    def get(self, request: Request, league: str) -> Response:
        """Read a league, with its seasons."""
        return self.answer(self.subject.league)

    @extend_schema(request=LeagueSettings, responses=LeagueShape)
    def patch(self, request: Request, league: str) -> Response:
        """Change settings. Tournaments that had the league's visibility or time zone follow."""
        leagues.configure(self.actor, self.subject.league, **self.body(LeagueSettings, partial=True))
        return self.answer(self.subject.league)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, league: str) -> Response:
        """Delete a league with its tournaments and players, for good."""
        leagues.delete(self.actor, self.subject.league)
        return Response(status=204)


class LeagueTournaments(Endpoint):
    @extend_schema(parameters=[CURSOR], responses=paged(TournamentShape))
    def get(self, request: Request, **address: Any) -> Response:
        """List a league's tournaments, in order of creation."""
        league = self.subject.league
        listed = league.tournaments.filter(
            **({} if self.role == Role.ORGANISER else {"visibility__in": league.counted})
        )
        return self.page(listed.prefetch_related("stages"), "created_at", TournamentShape)


class Ratings(Endpoint):
    @extend_schema(responses=RatingLine(many=True))
    def get(self, request: Request, **address: Any) -> Response:
        """Read the rating list."""
        return Response(RatingLine(rating_list(self.subject.league), many=True).data)


class Organisers(Endpoint):
    reading = Role.ORGANISER

    @extend_schema(responses=Organiser(many=True))
    def get(self, request: Request, **address: Any) -> Response:
        """List the first organiser, and then the co-organisers."""
        league = self.subject.league
        return Response(Organiser([league.organiser, *league.co_organisers.order_by("username")], many=True).data)


class Invitations(Endpoint):
    reading = Role.ORGANISER

    @extend_schema(responses=InvitationShape(many=True))
    def get(self, request: Request, **address: Any) -> Response:
        """List the invitations that can still be accepted."""
        require_founder(self.actor, self.subject.league)
        waiting = leagues.open_invitations().filter(league=self.subject.league)
        return Response(InvitationShape(waiting, many=True, context={"request": request}).data)

    @extend_schema(request=None, responses={201: InvitationShape})
    def post(self, request: Request, **address: Any) -> Response:
        """Make a link that makes one person a co-organiser."""
        invitation = leagues.invite(self.actor, self.subject.league)
        return Response(InvitationShape(invitation, context={"request": request}).data, 201)


class Acceptances(LeagueEndpoint):
    @extend_schema(request=Keyed, responses=LeagueShape)
    def post(self, request: Request) -> Response:
        """Accept an invitation."""
        require_user(self.actor)
        return self.answer(leagues.accept(self.actor, **self.body(Keyed)))
