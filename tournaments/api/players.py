from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.accounts.links import calendar_url, claim_key, claim_url
from tournaments.accounts.permissions import Role, require_organiser_account, require_self_or_organiser, require_user
from tournaments.actions.registration import players
from tournaments.api.attendance import KeyLinkSerializer
from tournaments.api.endpoint import Endpoint
from tournaments.api.entries import NewEntrySerializer, PlayerDetailsSerializer
from tournaments.api.fields import SingleLineField, StrictSerializer
from tournaments.api.leagues import KeySerializer
from tournaments.api.schema import CURSOR, paged
from tournaments.circuits.queries.personal_data import circuit_data
from tournaments.formats.limits import MAX_LENGTH, MAX_PLAYERS
from tournaments.leagues.queries.profiles import personal_data, profile_of
from tournaments.models import Player


class PlayerChangesSerializer(PlayerDetailsSerializer):
    alias = SingleLineField(max_length=MAX_LENGTH["name"], required=False, allow_blank=True)


class MergeRequestSerializer(StrictSerializer):
    duplicate = serializers.CharField(max_length=40, help_text="The player whose record goes.")


class PlayerSerializer(serializers.ModelSerializer[Player]):
    class Meta:
        model = Player
        fields = ["id", "name", "email", "club", "alias", "league"]


class AddedPlayersSerializer(serializers.Serializer[Any]):
    added = serializers.IntegerField()
    known = serializers.ListField(child=serializers.CharField(), help_text="The names that were there already.")


class AppearanceSerializer(serializers.Serializer[Any]):
    tournament = serializers.CharField(source="tournament.pk")
    name = serializers.CharField(source="tournament.name")
    date = serializers.DateTimeField(source="tournament.date")
    entry = serializers.CharField(source="entry.pk")
    place = serializers.IntegerField(allow_null=True)
    players = serializers.IntegerField(source="field")
    rating = serializers.IntegerField(allow_null=True, help_text="After it.")


class RivalrySerializer(serializers.Serializer[Any]):
    opponent = serializers.CharField(source="opponent.pk")
    name = serializers.CharField(source="opponent.label")
    ahead = serializers.IntegerField()
    level = serializers.IntegerField()
    behind = serializers.IntegerField()


class PlayingRatesSerializer(serializers.Serializer[Any]):
    games = serializers.IntegerField(help_text="The latest that were logged card by card.")
    duel_rate = serializers.FloatField(allow_null=True, help_text="The share of duels won.")
    penalty_rate = serializers.FloatField(help_text="Penalties a game.")


class ProfileSerializer(serializers.Serializer[Any]):
    id = serializers.CharField(source="player.pk")
    name = serializers.CharField(source="player.label")
    club = serializers.CharField(source="player.shown.club", allow_blank=True)
    league = serializers.CharField(source="player.league_id", allow_null=True)
    rating = serializers.IntegerField(source="rating.value", allow_null=True)
    results = AppearanceSerializer(source="appearances", many=True)
    head_to_head = RivalrySerializer(source="rivalries", many=True)
    form = PlayingRatesSerializer(allow_null=True)
    calendar = serializers.SerializerMethodField()

    def get_calendar(self, profile: Any) -> str:
        return calendar_url(self.context["request"], profile.player)


class PlayersView(Endpoint):
    @extend_schema(operation_id="players_list", parameters=[CURSOR], responses=paged(PlayerSerializer))
    def get(self, request: Request) -> Response:
        """List the players of your tournaments, and of the leagues that you started."""
        return self.page(require_organiser_account(self.actor).players.filter(erased=False), "id", PlayerSerializer)


class DirectoryView(Endpoint):
    reading = Role.ORGANISER

    @extend_schema(parameters=[CURSOR], responses=paged(PlayerSerializer))
    def get(self, request: Request, **kwargs: Any) -> Response:
        """List a league's players."""
        return self.page(self.objects.league.players.filter(erased=False), "id", PlayerSerializer)

    @extend_schema(request=NewEntrySerializer(many=True), responses=AddedPlayersSerializer)
    def post(self, request: Request, **kwargs: Any) -> Response:
        """Add players to a league. Nobody is added twice."""
        applicants = self.body(NewEntrySerializer, many=True, allow_empty=False, max_length=MAX_PLAYERS)
        known = players.add(self.actor, self.objects.league, applicants)
        return Response({"added": len(applicants) - len(known), "known": [person.name for person in known]})


class PlayerDetailView(Endpoint):
    writing = Role.PUBLIC  # `patch` and its action require the organiser, or the player's own account.

    @extend_schema(responses=ProfileSerializer)
    def get(self, request: Request, player: str) -> Response:
        """Read a profile."""
        return Response(ProfileSerializer(profile_of(self.objects.player), context={"request": request}).data)

    @extend_schema(request=PlayerChangesSerializer, responses=PlayerSerializer)
    def patch(self, request: Request, player: str) -> Response:
        """Change a record, as its organiser or its owner. An alias is shown to everybody in place of the name."""
        require_self_or_organiser(self.actor, self.objects.player)
        players.edit(self.actor, self.objects.player, **self.body(PlayerChangesSerializer))
        return Response(PlayerSerializer(Player.objects.get(pk=player)).data)


class PersonalDataView(Endpoint):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, player: str) -> Response:
        """Read all that is held about a player, as their organiser or as themselves."""
        record = self.objects.player
        require_self_or_organiser(self.actor, record)
        return Response({**personal_data(record), "circuits": circuit_data(self.actor, record)})


class ClaimLinkView(Endpoint):
    reading = Role.ORGANISER
    shows_keys = True

    @extend_schema(responses=KeyLinkSerializer)
    def get(self, request: Request, player: str) -> Response:
        """Get a link with which the player can claim this record, within 14 days."""
        return Response({"key": claim_key(self.objects.player), "url": claim_url(request, self.objects.player)})


class ClaimsView(Endpoint):
    @extend_schema(request=KeySerializer, responses=PlayerSerializer)
    def post(self, request: Request) -> Response:
        """Claim a record for your account."""
        require_user(self.actor)
        return Response(PlayerSerializer(players.claim(self.actor, **self.body(KeySerializer))).data)
