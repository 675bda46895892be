from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.accounts.links import circuit_invitation_url
from tournaments.accounts.permissions import Role, require_may_start_events
from tournaments.api.endpoint import Endpoint
from tournaments.api.fields import LocalDateTimeField, SingleLineField, StrictSerializer
from tournaments.api.leagues import KeySerializer
from tournaments.api.tournaments import StageSettingsSerializer, TournamentSerializer
from tournaments.circuits.actions import circuits, finals, links, members
from tournaments.circuits.queries.finals import final_shown_to, is_outdated
from tournaments.circuits.queries.links import answers_of, suggestions_of
from tournaments.circuits.queries.members import circuits_of, members_of, open_invitations
from tournaments.circuits.queries.ranking import cached_ranking
from tournaments.formats.limits import MAX_PLAYERS
from tournaments.models import Circuit, CircuitInvitation, Tournament, Visibility
from tournaments.models.validators import valid_moment, valid_time_zone

SETTINGS = ["name", "time_zone", "visibility", *circuits.CircuitSettings.__annotations__]


class CircuitSettingsSerializer(StrictSerializer, serializers.ModelSerializer[Circuit]):
    name = SingleLineField(source="league.name", max_length=120)
    time_zone = serializers.CharField(source="league.time_zone", required=False, validators=[valid_time_zone])
    visibility = serializers.ChoiceField(Visibility.choices, source="league.visibility", required=False)

    class Meta:
        model = Circuit
        fields = SETTINGS


class CircuitMemberSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    name = serializers.CharField()
    league = serializers.CharField(source="league_id", allow_null=True, help_text="Null unless the league is public.")
    counts = serializers.BooleanField(help_text="False if it is too hidden. Only organisers see such a member.")
    places = serializers.IntegerField()


class CircuitSerializer(CircuitSettingsSerializer):
    id = serializers.CharField(source="pk", help_text="It is also the id of the league that holds the final.")
    members = serializers.SerializerMethodField()
    final = serializers.SerializerMethodField()

    class Meta(CircuitSettingsSerializer.Meta):
        fields = ["id", *SETTINGS, "members", "final"]

    @extend_schema_field(CircuitMemberSerializer(many=True))
    def get_members(self, circuit: Circuit) -> Any:
        return CircuitMemberSerializer(members_of(self.context["actor"], circuit), many=True).data

    def get_final(self, circuit: Circuit) -> str | None:
        final = final_shown_to(self.context["actor"], circuit)
        return final.pk if final else None


class CircuitNightSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    name = serializers.CharField(source="tournament.name")
    date = serializers.DateTimeField(source="tournament.date")
    member = serializers.CharField(source="member.id")
    tournament = serializers.CharField(source="tournament_id", allow_null=True, help_text="Null unless it is public.")
    players = serializers.IntegerField()
    weight = serializers.FloatField()
    factor = serializers.FloatField(help_text="The weight, after the size of the field. At 0 it does not count.")


class CircuitScoreSerializer(serializers.Serializer[Any]):
    night = serializers.CharField(source="night.id")
    score = serializers.FloatField()
    dropped = serializers.BooleanField()


class CircuitRowSerializer(serializers.Serializer[Any]):
    id = serializers.CharField(help_text="The circuit's own id for this person.")
    rank = serializers.IntegerField()
    place = serializers.IntegerField()
    name = serializers.CharField()
    points = serializers.FloatField()
    members = serializers.ListField(source="member_ids", child=serializers.CharField())
    nights = CircuitScoreSerializer(source="scores", many=True)
    qualified = serializers.BooleanField()
    place_of = serializers.CharField(source="place_of.id", allow_null=True, help_text="The member whose place it is.")
    declined = serializers.BooleanField()


class CircuitStandingsSerializer(serializers.Serializer[Any]):
    current = serializers.BooleanField(help_text="False while a result is not yet counted.")
    final_outdated = serializers.BooleanField(help_text="Filling the final again would change who plays in it.")
    rows = CircuitRowSerializer(many=True)


class CircuitSuggestionSerializer(serializers.Serializer[Any]):
    one = CircuitRowSerializer()
    other = CircuitRowSerializer()


class CircuitLinkSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    same = serializers.BooleanField()
    rows = CircuitRowSerializer(many=True)


class CircuitInvitationSerializer(serializers.ModelSerializer[CircuitInvitation]):
    url = serializers.SerializerMethodField()

    class Meta:
        model = CircuitInvitation
        fields = ["id", "key", "url", "created_at"]

    def get_url(self, invitation: CircuitInvitation) -> str:
        return circuit_invitation_url(self.context["request"], invitation)


class JoinedCircuitSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    name = serializers.CharField()
    counts = serializers.BooleanField(help_text="False if the league is too hidden to count in it.")


class CircuitFinalSerializer(StrictSerializer):
    stage = StageSettingsSerializer(required=False, help_text="A knock-out, unless it says otherwise.")
    name = SingleLineField(max_length=120, required=False)
    starts_at = LocalDateTimeField(required=False, validators=[valid_moment])


class CircuitChoiceSerializer(StrictSerializer):
    circuit = serializers.CharField(max_length=40)


class InvitationChoiceSerializer(StrictSerializer):
    invitation = serializers.CharField(max_length=40)


class MemberChoiceSerializer(StrictSerializer):
    member = serializers.CharField(max_length=40)


class MemberPlacesSerializer(MemberChoiceSerializer):
    places = serializers.IntegerField(min_value=0, max_value=MAX_PLAYERS, allow_null=True)


class NightWeightSerializer(StrictSerializer):
    night = serializers.CharField(max_length=40)
    weight = serializers.DecimalField(max_digits=4, decimal_places=2, min_value=0, max_value=10)


class RowChoiceSerializer(StrictSerializer):
    player = serializers.CharField(max_length=40, help_text="The `id` of a row of the standings.")


class SuggestionAnswerSerializer(StrictSerializer):
    one = serializers.CharField(max_length=40)
    other = serializers.CharField(max_length=40)
    same = serializers.BooleanField(default=True)


class LinkChoiceSerializer(StrictSerializer):
    link = serializers.CharField(max_length=40)


class CircuitEndpoint(Endpoint):
    def answer(self, circuit_id: str, status: int = 200) -> Response:
        circuit = Circuit.objects.get(pk=circuit_id)
        return Response(CircuitSerializer(circuit, context={"actor": self.actor}).data, status)


class CircuitsView(CircuitEndpoint):
    @extend_schema(request=CircuitSettingsSerializer, responses={201: CircuitSerializer})
    def post(self, request: Request) -> Response:
        """Start a circuit."""
        require_may_start_events(self.actor)
        return self.answer(circuits.create(self.actor, **self.body(CircuitSettingsSerializer)).pk, 201)


class CircuitDetailView(CircuitEndpoint):
    @extend_schema(responses=CircuitSerializer)
    def get(self, request: Request, circuit: str) -> Response:
        """Read a circuit's rules and leagues."""
        return self.answer(circuit)

    @extend_schema(request=CircuitSettingsSerializer, responses=CircuitSerializer)
    def patch(self, request: Request, circuit: str) -> Response:
        """Change a circuit's rules."""
        circuits.configure(self.actor, self.objects.circuit, **self.body(CircuitSettingsSerializer, partial=True))
        return self.answer(circuit)


class CircuitStandingsView(Endpoint):
    @extend_schema(responses=CircuitStandingsSerializer)
    def get(self, request: Request, circuit: str) -> Response:
        """Read a circuit's ranking, and who qualifies."""
        ranking = cached_ranking(self.objects.circuit)
        outdated = is_outdated(self.objects.circuit, ranking)
        standings = {"current": ranking.current, "final_outdated": outdated, "rows": ranking.rows}
        return Response(CircuitStandingsSerializer(standings).data)


class CircuitNightsView(Endpoint):
    @extend_schema(responses=CircuitNightSerializer(many=True))
    def get(self, request: Request, circuit: str) -> Response:
        """List the nights within a circuit's dates."""
        return Response(CircuitNightSerializer(cached_ranking(self.objects.circuit).nights, many=True).data)


class CircuitInvitationsView(Endpoint):
    reading = Role.ORGANISER
    shows_keys = True

    @extend_schema(responses=CircuitInvitationSerializer(many=True))
    def get(self, request: Request, circuit: str) -> Response:
        """List the invitations that no league has used yet."""
        invitations = open_invitations().filter(circuit=circuit)
        return Response(CircuitInvitationSerializer(invitations, many=True, context={"request": request}).data)

    @extend_schema(request=None, responses={201: CircuitInvitationSerializer})
    def post(self, request: Request, circuit: str) -> Response:
        """Invite one league to a circuit."""
        invitation = members.invite(self.actor, self.objects.circuit)
        return Response(CircuitInvitationSerializer(invitation, context={"request": request}).data, 201)


class LeagueCircuitsView(CircuitEndpoint):
    reading = Role.ORGANISER

    @extend_schema(responses=JoinedCircuitSerializer(many=True))
    def get(self, request: Request, league: str) -> Response:
        """List the circuits that a league has joined."""
        joined = circuits_of(self.objects.league)
        return Response([{"id": each.pk, "name": each.league.name, "counts": counts} for each, counts in joined])

    @extend_schema(request=KeySerializer, responses=CircuitSerializer)
    def post(self, request: Request, league: str) -> Response:
        """Join a circuit. The key is from its invitation."""
        return self.answer(members.join(self.actor, self.objects.league, **self.body(KeySerializer)).pk)


class CircuitSuggestionsView(Endpoint):
    reading = Role.ORGANISER

    @extend_schema(responses=CircuitSuggestionSerializer(many=True))
    def get(self, request: Request, circuit: str) -> Response:
        """List the pairs of rows that may be one person. A pair may be two parts of a row that an account joins."""
        suggestions = suggestions_of(self.objects.circuit, cached_ranking(self.objects.circuit))
        return Response(CircuitSuggestionSerializer(suggestions, many=True).data)


class CircuitLinksView(Endpoint):
    reading = Role.ORGANISER

    @extend_schema(responses=CircuitLinkSerializer(many=True))
    def get(self, request: Request, circuit: str) -> Response:
        """List the answers that were given to suggestions."""
        answers = answers_of(self.objects.circuit, cached_ranking(self.objects.circuit))
        return Response(CircuitLinkSerializer(answers, many=True).data)

    @extend_schema(request=SuggestionAnswerSerializer, responses={204: None})
    def post(self, request: Request, circuit: str) -> Response:
        """Say whether a suggested pair is one person."""
        links.answer(self.actor, self.objects.circuit, **self.body(SuggestionAnswerSerializer))
        return Response(status=204)


class CircuitFinalView(Endpoint):
    @extend_schema(request=CircuitFinalSerializer, responses={200: TournamentSerializer, 201: TournamentSerializer})
    def post(self, request: Request, circuit: str) -> Response:
        """Fill a circuit's final. The first call creates it from the body; later ones only update its players."""
        final = finals.fill(self.actor, self.objects.circuit, **self.body(CircuitFinalSerializer))
        status = 200 if final.pk == self.objects.circuit.final_id else 201
        return Response(TournamentSerializer(Tournament.objects.get(pk=final.pk)).data, status)
