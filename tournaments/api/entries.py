from collections.abc import Callable
from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from gameplay.rules.codec import Json
from tournaments.actions import entries
from tournaments.api.endpoint import CURSOR, Endpoint, paged
from tournaments.api.intake import Body, Text
from tournaments.formats.names import Person
from tournaments.formats.roster import MAX_LENGTH, MAX_PLAYERS
from tournaments.models import Entry, Player
from tournaments.permissions import Role, require_account
from tournaments.queries.roll import roll_of


class Details(Body):
    name = Text(max_length=MAX_LENGTH["name"], required=False)
    email = serializers.EmailField(max_length=MAX_LENGTH["email"], required=False, allow_blank=True)
    club = Text(max_length=MAX_LENGTH["club"], required=False, allow_blank=True)


class NewEntry(Details):
    player = serializers.CharField(
        required=False, max_length=40, help_text="Somebody known, in place of a name."
    )
    namesake = serializers.BooleanField(default=False, help_text="Not the person who has this name already.")

    def validate(self, attrs: Json) -> entries.Applicant:
        if "name" not in attrs and "player" not in attrs:
            raise serializers.ValidationError(_("Give a name, or the id of a known player."))
        person = Person(*(attrs.get(part, "") for part in ("name", "email", "club")))
        return entries.Applicant(person, attrs["namesake"], attrs.get("player"))


class EntryShape(serializers.ModelSerializer[Entry]):
    name = serializers.CharField(source="player.name")
    club = serializers.CharField(source="player.club", allow_blank=True)
    label = serializers.CharField(help_text="The name, told apart from a namesake's. Show this.")  # type: ignore[assignment]
    email = serializers.CharField(required=False, allow_blank=True, help_text="For the organiser only.")
    sits_out = serializers.ListField(child=serializers.IntegerField(), help_text="Round numbers.")

    class Meta:
        model = Entry
        fields = ["id", "name", "label", "player", "club", "email", "number", "status", "sits_out"]


class PlayerShape(serializers.ModelSerializer[Player]):
    class Meta:
        model = Player
        fields = ["id", "name", "email", "club"]


class EntryEndpoint(Endpoint):
    def shown(self, ids: list[str] | None = None) -> list[Json]:
        roll, private = roll_of(self.subject.tournament), self.role == Role.ORGANISER
        chosen = list(roll.values()) if ids is None else [roll[entry_id] for entry_id in ids]
        return [
            {**row, "email": entry.player.email} if private else row
            for entry, row in zip(chosen, EntryShape(chosen, many=True).data, strict=True)
        ]


class Entries(EntryEndpoint):
    @extend_schema(responses=EntryShape(many=True))
    def get(self, request: Request, **address: Any) -> Response:
        """List a tournament's entries, in order of entry."""
        return Response(self.shown())

    @extend_schema(request=NewEntry(many=True), responses={201: EntryShape(many=True)})
    def post(self, request: Request, **address: Any) -> Response:
        """Enter players, all or none. A name that is already entered is refused, unless its e-mail address
        or club tells the two apart, or `namesake` is true."""
        if isinstance(request.data, dict):
            applicants = [self.body(NewEntry)]
        else:
            applicants = self.body(NewEntry, many=True, allow_empty=False, max_length=MAX_PLAYERS)
        entered = entries.enter(self.actor, self.subject.tournament, applicants)
        return Response(self.shown([entry.pk for entry in entered]), 201)


class OneEntry(EntryEndpoint):
    @extend_schema(request=Details, responses=EntryShape)
    def patch(self, request: Request, entry: str) -> Response:
        """Change a player's details, in every tournament that they are in."""
        entries.edit(self.actor, self.subject.entry, **self.body(Details))
        return Response(self.shown([entry])[0])

    @extend_schema(responses={204: None})
    def delete(self, request: Request, entry: str) -> Response:
        """Remove somebody who was entered by mistake and has not been drawn."""
        entries.remove(self.actor, self.subject.entry)
        return Response(status=204)


def entry_action(action: Callable[..., None], description: str, body: type[Body] | None = None) -> Any:
    class EntryAction(EntryEndpoint):
        @extend_schema(request=body, responses=EntryShape, description=description)
        def post(self, request: Request, entry: str) -> Response:
            action(self.actor, self.subject.entry, **(self.body(body) if body else {}))
            return Response(self.shown([entry])[0])

    return EntryAction.as_view()


class Players(Endpoint):
    @extend_schema(parameters=[CURSOR], responses=paged(PlayerShape))
    def get(self, request: Request) -> Response:
        """List the players in your directory."""
        return self.page(require_account(self.actor).players.all(), "id", PlayerShape)
