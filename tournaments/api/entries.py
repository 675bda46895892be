from collections.abc import Callable
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from gameplay.rules.codec import Json
from tournaments.accounts.links import player_url
from tournaments.actions import entries, rulings
from tournaments.api.endpoint import Endpoint
from tournaments.api.intake import Body, Text
from tournaments.formats.names import Person
from tournaments.formats.roster import MAX_LENGTH, MAX_PLAYERS
from tournaments.models import Entry
from tournaments.models.validators import MAX_POINTS
from tournaments.permissions import Role
from tournaments.queries.admission import Applicant
from tournaments.queries.roll import roll_of
from tournaments.queries.stages import apart_from

PUBLIC = ["id", "name", "label", "player", "club", "number", "status", "sits_out", "byes", "seed"]


class Details(Body):
    name = Text(max_length=MAX_LENGTH["name"], required=False)
    email = serializers.EmailField(max_length=MAX_LENGTH["email"], required=False, allow_blank=True)
    club = Text(max_length=MAX_LENGTH["club"], required=False, allow_blank=True)


class NewEntry(Details):
    player = serializers.CharField(required=False, max_length=40, help_text="Somebody known, in place of a name.")
    namesake = serializers.BooleanField(default=False, help_text="Not the person who has this name already.")

    def validate(self, attrs: Json) -> Applicant:
        if "name" not in attrs and "player" not in attrs:
            raise serializers.ValidationError(_("Give a name, or the id of a known player."))
        person = Person(*(attrs.get(part, "") for part in ("name", "email", "club")))
        return Applicant(person, attrs["namesake"], attrs.get("player"))


class Presence(serializers.Serializer[Any]):
    present = serializers.BooleanField(default=False, help_text="Check them in at once, whatever the capacity.")


class Changes(Details):
    alias = Text(max_length=MAX_LENGTH["name"], required=False, allow_blank=True)
    seed = serializers.IntegerField(min_value=1, max_value=MAX_PLAYERS, required=False, allow_null=True)
    pinned_table = serializers.IntegerField(min_value=1, max_value=MAX_PLAYERS, required=False, allow_null=True)
    apart_from = serializers.ListField(child=serializers.CharField(max_length=40), required=False, max_length=100)


class Ruling(Body):
    reason = Text(max_length=300)


class PointsRuling(Ruling):
    points = serializers.DecimalField(max_digits=6, decimal_places=2, min_value=-MAX_POINTS, max_value=MAX_POINTS)


class EntryShape(serializers.ModelSerializer[Entry]):
    name = serializers.CharField()
    club = serializers.CharField(allow_blank=True)
    label = serializers.CharField(help_text="The name, told apart from a namesake's. Show this.")  # type: ignore[assignment]
    email = serializers.CharField(required=False, allow_blank=True, help_text="For the organiser only.")
    alias = serializers.CharField(required=False, allow_blank=True, help_text="For the organiser only.")
    sits_out = serializers.ListField(child=serializers.IntegerField(), help_text="Round numbers.")
    byes = serializers.ListField(child=serializers.IntegerField(), help_text="Rounds with an awarded bye.")
    pinned_table = serializers.IntegerField(required=False, allow_null=True, help_text="For the organiser only.")
    apart_from = serializers.ListField(
        child=serializers.CharField(), required=False, help_text="For the organiser only."
    )
    key = serializers.CharField(required=False, help_text="The player's API token. For the organiser only.")
    url = serializers.CharField(required=False, help_text="Their personal link. For the organiser only.")

    class Meta:
        model = Entry
        fields = [*PUBLIC, "email", "alias", "pinned_table", "apart_from", "key", "url"]


class EntryEndpoint(Endpoint):
    def shown(self, ids: list[str] | None = None) -> list[Json]:
        roll, private = roll_of(self.subject.tournament), self.role == Role.ORGANISER
        apart = apart_from(self.subject.tournament) if private else {}

        def row(entry: Entry) -> Json:
            player = entry.player
            person = player.person if private else player.shown
            known = {**vars(entry), "name": person.name, "club": person.club, "player": player.pk}
            hidden = {
                "email": entry.address,
                "alias": player.alias,
                "key": entry.key,
                "url": player_url(self.request, entry),
                "pinned_table": entry.pinned_table,
                "apart_from": apart.get(entry.pk, []),
            }
            return {**{key: known[key] for key in PUBLIC}, **(hidden if private else {})}

        return [row(roll[entry_id]) for entry_id in (roll if ids is None else ids)]


class Entries(EntryEndpoint):
    @extend_schema(responses=EntryShape(many=True))
    def get(self, request: Request, **address: Any) -> Response:
        """List a tournament's entries, in order of entry."""
        return Response(self.shown())

    @extend_schema(parameters=[Presence], request=NewEntry(many=True), responses={201: EntryShape(many=True)})
    def post(self, request: Request, **address: Any) -> Response:
        """Enter players, all or none. A name that is already entered is refused, unless its e-mail address
        or club tells the two apart, or `namesake` is true."""
        if isinstance(request.data, dict):
            applicants = [self.body(NewEntry)]
        else:
            applicants = self.body(NewEntry, many=True, allow_empty=False, max_length=MAX_PLAYERS)
        entered = entries.enter(self.actor, self.subject.tournament, applicants, **self.query(Presence))
        return Response(self.shown([entry.pk for entry in entered]), 201)


class OneEntry(EntryEndpoint):
    @extend_schema(request=Changes, responses=EntryShape)
    def patch(self, request: Request, entry: str) -> Response:
        """Change a player's details, in all their tournaments, or how this one's draws treat them."""
        wishes = self.body(Changes)
        details = {part: wishes.pop(part) for part in (*MAX_LENGTH, "alias") if part in wishes}
        with transaction.atomic():
            entries.edit(self.actor, self.subject.entry, **details)
            rulings.constrain(self.actor, self.subject.entry, **wishes)
        return Response(self.shown([entry])[0])

    @extend_schema(responses={204: None})
    def delete(self, request: Request, entry: str) -> Response:
        """Remove somebody who was entered by mistake and has not been drawn."""
        entries.remove(self.actor, self.subject.entry)
        return Response(status=204)


def entry_action(
    action: Callable[..., None], description: str, body: type[Body] | None = None, role: Role = Role.ORGANISER
) -> Any:
    class EntryAction(EntryEndpoint):
        writing = role

        @extend_schema(request=body, responses=EntryShape, description=description)
        def post(self, request: Request, entry: str) -> Response:
            action(self.actor, self.subject.entry, **(self.body(body) if body else {}))
            return Response(self.shown([entry])[0])

    return EntryAction.as_view()
