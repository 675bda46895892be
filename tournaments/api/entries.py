from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from gameplay.rules.codec import Json
from tournaments.accounts.links import player_url
from tournaments.accounts.permissions import Role
from tournaments.actions.registration import entries, rulings
from tournaments.api.endpoint import Endpoint
from tournaments.api.fields import SingleLineField, StrictSerializer
from tournaments.formats.limits import MAX_CATEGORY_LENGTH, MAX_LENGTH, MAX_PLAYERS
from tournaments.formats.names import Person
from tournaments.models import Entry
from tournaments.models.validators import MAX_POINTS
from tournaments.queries.entries import load_entries
from tournaments.queries.player_matching import Applicant
from tournaments.queries.stages import apart_from

PUBLIC = ["id", "name", "label", "player", "club", "category", "number", "status", "sits_out", "byes", "seed"]


class PlayerDetailsSerializer(StrictSerializer):
    name = SingleLineField(max_length=MAX_LENGTH["name"], required=False)
    email = serializers.EmailField(max_length=MAX_LENGTH["email"], required=False, allow_blank=True)
    club = SingleLineField(max_length=MAX_LENGTH["club"], required=False, allow_blank=True)


class EntryDetailsSerializer(PlayerDetailsSerializer):
    category = SingleLineField(
        max_length=MAX_CATEGORY_LENGTH,
        required=False,
        allow_blank=True,
        help_text="An age goes to the tournament's listed range that holds it.",
    )


class NewEntrySerializer(EntryDetailsSerializer):
    player = serializers.CharField(required=False, max_length=40, help_text="Somebody known, in place of a name.")
    namesake = serializers.BooleanField(default=False, help_text="Not the person who has this name already.")

    def validate(self, attrs: Json) -> Applicant:
        if "name" not in attrs and "player" not in attrs:
            raise serializers.ValidationError(_("Give a name, or the id of a known player."))
        person = Person(**{part: attrs.get(part, "") for part in ("name", "email", "club", "category")})
        return Applicant(person, attrs["namesake"], attrs.get("player"))


class PresenceQuerySerializer(serializers.Serializer[Any]):
    present = serializers.BooleanField(default=False, help_text="Check them in at once, whatever the capacity.")


class EntryChangesSerializer(EntryDetailsSerializer):
    alias = SingleLineField(max_length=MAX_LENGTH["name"], required=False, allow_blank=True)
    seed = serializers.IntegerField(min_value=1, max_value=MAX_PLAYERS, required=False, allow_null=True)
    pinned_table = serializers.IntegerField(min_value=1, max_value=MAX_PLAYERS, required=False, allow_null=True)
    apart_from = serializers.ListField(child=serializers.CharField(max_length=40), required=False, max_length=100)


class RulingSerializer(StrictSerializer):
    reason = SingleLineField(max_length=300)


class PointsRulingSerializer(RulingSerializer):
    points = serializers.DecimalField(max_digits=6, decimal_places=2, min_value=-MAX_POINTS, max_value=MAX_POINTS)


class EntrySerializer(serializers.ModelSerializer[Entry]):
    name = serializers.CharField()
    club = serializers.CharField(allow_blank=True)
    category = serializers.CharField(allow_blank=True)
    label = serializers.CharField(help_text="The name, told apart from a namesake's. Show this.")  # type: ignore[assignment]
    email = serializers.CharField(required=False, allow_blank=True, help_text="For the organiser only.")
    alias = serializers.CharField(required=False, allow_blank=True, help_text="For the organiser only.")
    sits_out = serializers.ListField(child=serializers.IntegerField(), help_text="Round numbers.")
    byes = serializers.ListField(child=serializers.IntegerField(), help_text="Rounds with an awarded bye.")
    pinned_table = serializers.IntegerField(required=False, allow_null=True, help_text="For the organiser only.")
    apart_from = serializers.ListField(
        child=serializers.CharField(), required=False, help_text="For the organiser only."
    )
    paid = serializers.FloatField(required=False, allow_null=True, help_text="The amount. For the organiser only.")
    key = serializers.CharField(required=False, help_text="The player's API token. For an organiser with full access.")
    url = serializers.CharField(required=False, help_text="Their personal link. For an organiser with full access.")

    class Meta:
        model = Entry
        fields = [*PUBLIC, "email", "alias", "pinned_table", "apart_from", "paid", "key", "url"]


def entries_json(view: Endpoint, ids: list[str] | None = None) -> list[Json]:
    """Serialise the entries with these ids, or all of them. Only the organiser gets the private fields."""
    entries_by_id, private = load_entries(view.objects.tournament), view.role == Role.ORGANISER
    apart = apart_from(view.objects.tournament) if private else {}

    def row(entry: Entry) -> Json:
        player = entry.player
        person = player.shown_to_staff if view.role >= Role.REFEREE else player.shown
        if private:
            person = player.person
        club = entry.club if private else entry.shown_club
        known = {**vars(entry), "name": person.name, "club": club, "player": player.pk}
        private_fields = {
            "email": entry.contact_email,
            "alias": player.alias,
            "pinned_table": entry.pinned_table,
            "paid": entry.paid and float(entry.paid),
            "apart_from": apart.get(entry.pk, []),
        }
        if not view.actor.read_only:
            private_fields |= {"key": entry.key, "url": player_url(view.request, entry)}
        return {**{key: known[key] for key in PUBLIC}, **(private_fields if private else {})}

    return [row(entries_by_id[entry_id]) for entry_id in (entries_by_id if ids is None else ids)]


class EntriesView(Endpoint):
    @extend_schema(responses=EntrySerializer(many=True))
    def get(self, request: Request, **kwargs: Any) -> Response:
        """List a tournament's entries, in order of entry."""
        return Response(entries_json(self))

    @extend_schema(
        parameters=[PresenceQuerySerializer],
        request=NewEntrySerializer(many=True),
        responses={201: EntrySerializer(many=True)},
    )
    def post(self, request: Request, **kwargs: Any) -> Response:
        """Enter players, all or none. A name that is already entered is refused, unless its e-mail address
        or club tells the two apart, or `namesake` is true."""
        if isinstance(request.data, dict):
            applicants = [self.body(NewEntrySerializer)]
        else:
            applicants = self.body(NewEntrySerializer, many=True, allow_empty=False, max_length=MAX_PLAYERS)
        entered = entries.enter(self.actor, self.objects.tournament, applicants, **self.query(PresenceQuerySerializer))
        return Response(entries_json(self, [entry.pk for entry in entered]), 201)


class EntryDetailView(Endpoint):
    @extend_schema(request=EntryChangesSerializer, responses=EntrySerializer)
    def patch(self, request: Request, entry: str) -> Response:
        """Change an entry. A player's details change in all their tournaments, and the rest only in this one.
        Other tournaments that are finished keep the club that the player had."""
        changes = self.body(EntryChangesSerializer)
        details = {part: changes.pop(part) for part in (*MAX_LENGTH, "category") if part in changes}
        with transaction.atomic():
            entries.edit(self.actor, self.objects.entry, **details)
            rulings.constrain(self.actor, self.objects.entry, **changes)
        return Response(entries_json(self, [entry])[0])

    @extend_schema(responses={204: None})
    def delete(self, request: Request, entry: str) -> Response:
        """Remove somebody who was entered by mistake and has not been drawn."""
        entries.remove(self.actor, self.objects.entry)
        return Response(status=204)
