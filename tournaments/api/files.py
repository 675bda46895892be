"""The API's uploads and downloads: rosters, spreadsheets, exports and game logs. Pages link to the downloads too."""

import json
from base64 import b64decode
from collections.abc import Callable
from hashlib import sha256
from typing import IO, Any

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.parsers import BaseParser
from rest_framework.request import Request
from rest_framework.response import Response

from gameplay.rules.codec import Json
from tournaments.accounts import rate_limits
from tournaments.accounts.permissions import Role, require_may_start_events
from tournaments.actions import idempotency
from tournaments.actions.registration import entries
from tournaments.actions.results import conflicts
from tournaments.api.endpoint import Endpoint
from tournaments.api.fields import StrictSerializer
from tournaments.api.reports import ConflictResponseSerializer
from tournaments.api.tournaments import TournamentSerializer
from tournaments.exchange import roster, sheets
from tournaments.exchange.archive import export_tournament, import_tournament
from tournaments.exchange.spreadsheets import file_table, write_csv, write_xlsx
from tournaments.models import Tournament
from tournaments.queries.directory import league_revision
from tournaments.queries.player_matching import Applicant, PlayerMatcher
from tournaments.runtime.caching import VersionedCache
from tournaments.runtime.pools import slow

MEDIA_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "json": "application/json",
}
KIND = OpenApiParameter("kind", str, "path", enum=["csv", "xlsx"])

_public_sheets: VersionedCache[bytes] = VersionedCache(32)


class RosterUploadSerializer(StrictSerializer):
    text = serializers.CharField(required=False, trim_whitespace=False, help_text="As it would be pasted.")
    file = serializers.CharField(required=False, help_text="A CSV, TSV or XLSX file, in Base64.")
    dry_run = serializers.BooleanField(default=False, help_text="Only tell what each row would come to.")

    def validate(self, attrs: Json) -> tuple[roster.Roster, bool]:
        if ("text" in attrs) == ("file" in attrs):
            raise serializers.ValidationError(_("Give either text or a file."))
        try:
            data = b64decode(attrs.get("file", ""))
        except ValueError:
            raise serializers.ValidationError({"file": _("This is not Base64.")}) from None
        table = file_table(data) if "file" in attrs else roster.pasted_table(attrs["text"])
        return roster.read_table(table), attrs["dry_run"]


class RosterRowSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(source="person.name")
    email = serializers.CharField(source="person.email", allow_blank=True)
    club = serializers.CharField(source="person.club", allow_blank=True)
    alias = serializers.CharField(source="person.alias", allow_blank=True)
    category = serializers.CharField(source="person.category", allow_blank=True)
    kind = serializers.ChoiceField(["new", "known", "entered", "ambiguous", "left_out"])


class LogUploadSerializer(StrictSerializer):
    text = serializers.CharField(trim_whitespace=False, help_text="A game log, as JSON Lines.")


class Download(Endpoint):
    @property
    def staff(self) -> bool:
        """Whether the file may hold hidden surnames, and so must not be shared with other readers."""
        return self.role >= Role.REFEREE

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        return super().perform_content_negotiation(request, force=True)  # The URL's extension decides the format.

    def attachment(self, data: bytes, name: str, kind: str) -> HttpResponse:
        disposition = content_disposition_header(True, f"{slugify(name, allow_unicode=True)}.{kind}") or ""
        return HttpResponse(data, content_type=MEDIA_TYPES[kind], headers={"Content-Disposition": disposition})


def sheet(name: str, on: str, rows: Callable[[Download], sheets.Rows], description: str) -> Any:
    """Build a view that downloads `rows` as CSV or XLSX. `on` names the URL's object that the file is named after."""

    class Sheet(Download):
        @extend_schema(
            operation_id=f"{on}_{name}_sheet",
            parameters=[KIND],
            responses={(200, media.partition(";")[0]): OpenApiTypes.BINARY for media in list(MEDIA_TYPES.values())[:2]},
            description=description,
        )
        def get(self, request: Request, kind: str, **kwargs: Any) -> HttpResponse:
            title = getattr(self.objects, on).name

            def write() -> bytes:
                if kind == "xlsx":
                    return write_xlsx(rows(self), title)
                return write_csv(rows(self), get_language() == "el")

            data = write() if self.staff else _public_sheet(self, write)
            return self.attachment(data, f"{title} {name}", kind)

    return slow(Sheet.as_view())


def _public_sheet(view: Endpoint, write: Callable[[], bytes]) -> bytes:
    """Return a public sheet, cached for each revision, because anybody can ask for it and a large one takes seconds."""
    scope = view.objects.scope
    version = scope.revision if isinstance(scope, Tournament) else league_revision(scope.pk)

    def write_within_limit() -> bytes:
        rate_limits.SHEETS.spend(scope.pk)
        return write()

    return _public_sheets.get_or_compute((view.request.path, get_language()), version, write_within_limit)


entries_sheet = sheet(
    "entries",
    "tournament",
    lambda view: sheets.entries(view.objects.tournament, private=view.role == Role.ORGANISER, staff=view.staff),
    "Download the entries. The organiser gets real names and e-mail addresses.",
)
results_sheet = sheet(
    "results",
    "tournament",
    lambda view: sheets.results(view.objects.tournament, staff=view.staff),
    "Download every result.",
)
standings_sheet = sheet(
    "standings",
    "tournament",
    lambda view: sheets.standings(view.objects.tournament, staff=view.staff),
    "Download the standings.",
)
teams_sheet = sheet(
    "teams", "tournament", lambda view: sheets.teams(view.objects.tournament), "Download the team table."
)
season_sheet = sheet(
    "standings",
    "season",
    lambda view: sheets.season(view.objects.season, staff=view.staff),
    "Download the season's table.",
)
ratings_sheet = sheet(
    "ratings", "league", lambda view: sheets.ratings(view.objects.league, staff=view.staff), "Download the rating list."
)


class ExportView(Download):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, **kwargs: Any) -> HttpResponse:
        """Export the whole tournament. The organiser's export has real names, drafts and the history."""
        tournament = self.objects.tournament
        private = self.role == Role.ORGANISER
        if not private:
            rate_limits.EXPORT.spend(tournament.pk)
        document = export_tournament(tournament, private=private)
        return self.attachment(json.dumps(document, ensure_ascii=False).encode(), tournament.name, "json")


class RawBodyParser(BaseParser):
    """Returns the body as bytes. An export is larger and deeper than any other request, and has its own reader."""

    media_type = "application/json"

    def parse(self, stream: IO[bytes], media_type: str | None = None, parser_context: Any = None) -> Any:
        return stream.read()


class ImportsView(Endpoint):
    parser_classes = [RawBodyParser]
    # Only the last step is idempotent. Wrapping the whole import would be one long transaction, stalling other writers.
    stores_answers = False

    @extend_schema(request=OpenApiTypes.OBJECT, responses={201: TournamentSerializer})
    def post(self, request: Request) -> Response:
        """Create a tournament from an export."""
        require_may_start_events(self.actor)
        data: Any = request.data or b""
        key = request.headers.get("Idempotency-Key")

        def once(reveal: Callable[[], str]) -> str:
            return idempotency.once(self.actor, key, sha256(data).hexdigest(), reveal) if key else reveal()

        return Response(TournamentSerializer(import_tournament(self.actor, data, once)).data, 201)


class RosterView(Endpoint):
    @extend_schema(request=RosterUploadSerializer, responses=RosterRowSerializer(many=True))
    def post(self, request: Request, **kwargs: Any) -> Response:
        """Enter everybody on a roster who is not entered yet. One bad row stops all, and `rows` lists the bad ones."""
        listed, dry_run = self.body(RosterUploadSerializer)
        applicants = [Applicant(person) for person in listed.people]
        tournament = self.objects.tournament
        if dry_run:
            verdicts = PlayerMatcher(tournament).match_all(applicants)
        else:
            verdicts = entries.enter_new(self.actor, tournament, applicants)
        left_out = [{"person": row.person, "kind": "left_out"} for row in listed.left_out if row.person]
        return Response(RosterRowSerializer([*verdicts, *left_out], many=True).data)


class GameLogView(Endpoint):
    writing = Role.REFEREE

    @extend_schema(request=LogUploadSerializer, responses=ConflictResponseSerializer)
    def post(self, request: Request, **kwargs: Any) -> Response:
        """Upload a game's log. If the table has another outcome already, it is kept for the organiser to decide on."""
        match_game = self.objects.game
        conflict = conflicts.upload_log(self.actor, match_game, **self.body(LogUploadSerializer))
        match_game.game.refresh_from_db()
        return Response({"kept": conflict is not None, "seq": match_game.game.seq, "state": match_game.game.snapshot})
