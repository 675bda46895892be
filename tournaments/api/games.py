from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from gameplay import store
from gameplay.rules.play import MAX_EVENTS
from tournaments.accounts.permissions import Role
from tournaments.actions.results import results
from tournaments.actions.results.corrections import CHOICES
from tournaments.api.endpoint import Endpoint
from tournaments.api.fields import SingleLineField, StrictSerializer
from tournaments.models import MatchGame

STATE = "`finished`, `cards_left`, `next`, `duel`, `choice`, `places` and more: see the game log's format."


class CommandSerializer(StrictSerializer):
    id = serializers.UUIDField(help_text="Names this command, so that sending it again is harmless.")
    after = serializers.IntegerField(min_value=0, help_text="The last sequence number that you have seen.")
    events = serializers.ListField(child=serializers.DictField(), min_length=1, max_length=MAX_EVENTS)


class AppendRequestSerializer(CommandSerializer):
    reason = SingleLineField(
        max_length=300, default="", allow_blank=True, help_text="Needed to change a finished game."
    )
    dependents = serializers.ChoiceField(CHOICES, default="", help_text="Needed where later tables would change.")
    dry_run = serializers.BooleanField(default=False, help_text="Only tell what would change.")


class GamePlayerSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()


class AfterQuerySerializer(serializers.Serializer[Any]):
    after = serializers.IntegerField(min_value=0, default=0)


class GameHeadSerializer(serializers.Serializer[Any]):
    seq = serializers.IntegerField()
    state = serializers.DictField(help_text=STATE)


class GameSerializer(GameHeadSerializer):
    id = serializers.CharField()
    tournament = serializers.CharField(allow_null=True, help_text="Null for a friendly game.")
    round = serializers.IntegerField(allow_null=True)
    table = serializers.IntegerField(allow_null=True)
    void = serializers.BooleanField(help_text="Its table was reseated or withdrawn, so it does not count.")


class BacklogSerializer(GameHeadSerializer):
    events = serializers.ListField(child=serializers.DictField())


class AppendResponseSerializer(GameHeadSerializer):
    dry_run = serializers.BooleanField(required=False)
    standings = serializers.ListField(child=serializers.DictField(), required=False, help_text="Who would move.")
    dependents = serializers.ListField(child=serializers.DictField(), required=False, help_text="Tables that change.")
    choices = serializers.ListField(child=serializers.CharField(), required=False, help_text="For `dependents`.")


class GameDetailView(Endpoint):
    @extend_schema(responses=GameSerializer)
    def get(self, request: Request, game: str) -> Response:
        """Read a game's state."""
        head = {"id": game, "seq": self.objects.log.seq, "state": self.objects.log.snapshot}
        if not self.objects.scoped:
            return Response({**head, "tournament": None, "round": None, "table": None, "void": False})
        match_game = self.objects.game
        where = {"tournament": match_game.tournament_id, "round": match_game.round_number, "table": match_game.table}
        return Response({**head, **where, "void": match_game.match_id is None})


class EventsView(Endpoint):
    writing = Role.REFEREE
    stores_answers = False  # The command's id already makes a retry harmless, and it never expires.

    def authorise(self) -> None:
        """Skip the role check for an identified POST.

        Appending is the commonest write, and its action makes the same check under the lock.
        """
        if self.request.method != "POST" or self.actor.anonymous:
            super().authorise()

    @extend_schema(parameters=[AfterQuerySerializer], responses=BacklogSerializer)
    def get(self, request: Request, **kwargs: Any) -> Response:
        """Read a game's log, or its end."""
        return Response(store.backlog(self.objects.log, **self.query(AfterQuerySerializer)))

    @extend_schema(request=AppendRequestSerializer, responses=AppendResponseSerializer)
    def post(self, request: Request, **kwargs: Any) -> Response:
        """Log events, all or none. The same `id` again gets the first answer; with another body, 409.
        A stale `after` gets 409 with the missed `events`, and an event against the rules gets 400."""
        command = AppendRequestSerializer(data=request.data)
        if not command.is_valid():
            super().authorise()
            store.check_unused(self.objects.game.game, self.body(GamePlayerSerializer)["id"])
            raise serializers.ValidationError(command.errors)
        body = command.validated_data
        action = results.preview if body.pop("dry_run") else results.record
        return Response(action(self.actor, MatchGame(pk=kwargs["game"]), results.Submission(**body)))
