from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.accounts.links import calendar_url, invitation_url, league_code_url
from tournaments.accounts.permissions import Role, listed_for, require_founder, require_may_start_events, require_user
from tournaments.api.attendance import KeyLinkSerializer
from tournaments.api.endpoint import Endpoint
from tournaments.api.fields import DetailsSerializer, SingleLineField, StrictSerializer
from tournaments.api.schema import CURSOR, paged
from tournaments.api.seasons import SeasonSerializer
from tournaments.api.tournaments import TournamentSerializer
from tournaments.leagues.actions import leagues
from tournaments.leagues.queries import audit_log
from tournaments.models import Invitation, League, LeagueAuditEntry
from tournaments.models.details import DETAILS
from tournaments.queries.ratings import rating_list

SETTINGS = ["name", *DETAILS, "time_zone", "visibility", "code_checks_in"]


class LeagueSettingsSerializer(DetailsSerializer, serializers.ModelSerializer[League]):
    name = SingleLineField(max_length=120)

    class Meta:
        model = League
        fields = SETTINGS


class LeagueSummarySerializer(serializers.ModelSerializer[League]):
    class Meta:
        model = League
        fields = ["id", *SETTINGS, "created_at"]


class LeagueSerializer(LeagueSummarySerializer):
    seasons = SeasonSerializer(many=True)
    calendar = serializers.SerializerMethodField()

    class Meta(LeagueSummarySerializer.Meta):
        fields = [*LeagueSummarySerializer.Meta.fields, "seasons", "calendar"]

    def get_calendar(self, league: League) -> str:
        return calendar_url(self.context["request"], league)


class RatingRowSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    player = serializers.CharField(source="player.pk")
    name = serializers.CharField(source="player.label")
    rating = serializers.IntegerField(source="rating.value")
    games = serializers.IntegerField(source="rating.tables")


class InvitationSerializer(serializers.ModelSerializer[Invitation]):
    url = serializers.SerializerMethodField()

    class Meta:
        model = Invitation
        fields = ["id", "key", "url", "created_at"]

    def get_url(self, invitation: Invitation) -> str:
        return invitation_url(self.context["request"], invitation)


class LeagueAuditEntrySerializer(serializers.ModelSerializer[LeagueAuditEntry]):
    who = serializers.SerializerMethodField()
    what = serializers.SerializerMethodField()

    class Meta:
        model = LeagueAuditEntry
        fields = ["at", "who", "action", "what", "player", "details"]

    def get_who(self, entry: LeagueAuditEntry) -> str:
        return audit_log.who(entry)

    def get_what(self, entry: LeagueAuditEntry) -> str:
        return audit_log.what(entry)


class KeySerializer(StrictSerializer):
    key = serializers.CharField(max_length=200, help_text="From the link.")


class UsernameSerializer(StrictSerializer):
    username = serializers.CharField(max_length=150)


class LeagueEndpoint(Endpoint):
    def answer(self, league: League, status: int = 200) -> Response:
        return Response(
            LeagueSerializer(League.objects.get(pk=league.pk), context={"request": self.request}).data, status
        )


class LeaguesView(LeagueEndpoint):
    @extend_schema(operation_id="leagues_list", parameters=[CURSOR], responses=paged(LeagueSummarySerializer))
    def get(self, request: Request) -> Response:
        """List the public leagues and your own, newest first."""
        return self.page(listed_for(self.actor)[0], "-created_at", LeagueSummarySerializer)

    @extend_schema(request=LeagueSettingsSerializer, responses={201: LeagueSerializer})
    def post(self, request: Request) -> Response:
        """Create a league."""
        require_may_start_events(self.actor)
        return self.answer(leagues.create(self.actor, **self.body(LeagueSettingsSerializer)), 201)


class LeagueDetailView(LeagueEndpoint):
    @extend_schema(responses=LeagueSerializer)
    def get(self, request: Request, league: str) -> Response:
        """Read a league, with its seasons."""
        return self.answer(self.objects.league)

    @extend_schema(request=LeagueSettingsSerializer, responses=LeagueSerializer)
    def patch(self, request: Request, league: str) -> Response:
        """Change settings. Tournaments that had the league's visibility or time zone follow."""
        leagues.configure(self.actor, self.objects.league, **self.body(LeagueSettingsSerializer, partial=True))
        return self.answer(self.objects.league)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, league: str) -> Response:
        """Delete a league with its tournaments and players, for good."""
        leagues.delete(self.actor, self.objects.league)
        return Response(status=204)


class LeagueTournamentsView(Endpoint):
    @extend_schema(parameters=[CURSOR], responses=paged(TournamentSerializer))
    def get(self, request: Request, **kwargs: Any) -> Response:
        """List a league's tournaments, in order of creation."""
        league = self.objects.league
        listed = league.tournaments.all()
        if self.role != Role.ORGANISER:
            listed = listed.filter(visibility__in=league.counted)
        return self.page(listed.prefetch_related("stages"), "created_at", TournamentSerializer)


class RatingsView(Endpoint):
    @extend_schema(responses=RatingRowSerializer(many=True))
    def get(self, request: Request, **kwargs: Any) -> Response:
        """Read the rating list."""
        return Response(RatingRowSerializer(rating_list(self.objects.league), many=True).data)


class LeagueAuditView(Endpoint):
    reading = Role.ORGANISER

    @extend_schema(parameters=[CURSOR], responses=paged(LeagueAuditEntrySerializer))
    def get(self, request: Request, **kwargs: Any) -> Response:
        """List who changed what in the league, newest first."""
        return self.page(audit_log.history_of(self.objects.league), "-id", LeagueAuditEntrySerializer)


class OrganisersView(Endpoint):
    reading = Role.ORGANISER

    @extend_schema(responses=UsernameSerializer(many=True))
    def get(self, request: Request, **kwargs: Any) -> Response:
        """List the first organiser, and then the co-organisers."""
        league = self.objects.league
        return Response(
            UsernameSerializer([league.organiser, *league.co_organisers.order_by("username")], many=True).data
        )


class InvitationsView(Endpoint):
    reading = Role.ORGANISER
    shows_keys = True

    @extend_schema(responses=InvitationSerializer(many=True))
    def get(self, request: Request, **kwargs: Any) -> Response:
        """List the invitations that can still be accepted."""
        require_founder(self.actor, self.objects.league)
        waiting = leagues.open_invitations().filter(league=self.objects.league)
        return Response(InvitationSerializer(waiting, many=True, context={"request": request}).data)

    @extend_schema(request=None, responses={201: InvitationSerializer})
    def post(self, request: Request, **kwargs: Any) -> Response:
        """Make a link that makes one person a co-organiser."""
        invitation = leagues.invite(self.actor, self.objects.league)
        return Response(InvitationSerializer(invitation, context={"request": request}).data, 201)


class AcceptancesView(LeagueEndpoint):
    @extend_schema(request=KeySerializer, responses=LeagueSerializer)
    def post(self, request: Request) -> Response:
        """Accept an invitation."""
        require_user(self.actor)
        return self.answer(leagues.accept(self.actor, **self.body(KeySerializer)))


class CodeView(Endpoint):
    reading = Role.ORGANISER
    shows_keys = True

    @extend_schema(responses=KeyLinkSerializer)
    def get(self, request: Request, **kwargs: Any) -> Response:
        """Read what the league's printed code holds. It leads to tonight's sign-up, check-in or tables."""
        league = self.objects.league
        return Response({"key": league.code_key, "url": league_code_url(request, league)})
