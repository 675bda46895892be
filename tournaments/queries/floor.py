"""What waits for staff."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournaments.formats.rooms import Spot
from tournaments.models import Call, Match, MatchGame, Report, Round, Slot, Tournament, Version
from tournaments.queries import trail
from tournaments.queries.roll import Roll, label_of
from tournaments.queries.trail import state_in_words


@dataclass(frozen=True)
class CallView:
    call: Call
    name: str
    reported: list[str]  # the disputed result, if there is one
    now_at: Spot | None  # The caller's table, if they have moved on to another since.


@dataclass(frozen=True)
class ReportView:
    report: Report
    name: str
    reported: list[str]


@dataclass(frozen=True)
class VersionView:
    version: Version
    author: str
    report: Report | None  # If it is a player's report that nobody confirmed.
    theirs: list[str]
    standing: list[str]  # what counts now; empty if that table is gone
    standing_author: str
    obstacle: str  # Why it cannot be used, if it cannot.


def calls_of(tournament: Tournament, roll: Roll) -> list[CallView]:
    calls = list(tournament.calls.select_related("match__round"))
    disputed = Report.objects.filter(game__match__in=[call.match for call in calls], disputed=True)
    reports = dict(disputed.values_list("game__match", "snapshot"))
    moved_on = [call.entry_id for call in calls if call.match.finished]
    seats = Slot.objects.filter(entry__in=moved_on, match__finished=False, round__status=Round.Status.PUBLISHED)
    spots = {slot.entry_id: slot.match.spot for slot in seats.select_related("match") if slot.match}
    return [
        CallView(
            call,
            label_of(roll, call.entry_id),
            state_in_words(reports[call.match_id], roll) if call.match_id in reports else [],
            spots.get(call.entry_id),
        )
        for call in calls
    ]


def reports_of(tournament: Tournament, roll: Roll) -> list[ReportView]:
    """Players' reports at the tables that are still open, the disputed ones first."""
    reports = Report.objects.filter(game__tournament=tournament, game__match__finished=False).select_related("game")
    return [
        ReportView(report, label_of(roll, report.entry_id), state_in_words(report.snapshot, roll))
        for report in reports.order_by("-disputed", "game__round_number", "game__table")
    ]


def versions_of(tournament: Tournament, roll: Roll) -> list[VersionView]:
    versions = tournament.versions.filter(status=Version.Status.OPEN).select_related("game", "referee")
    return [_view(version, tournament, roll) for version in versions[:20]]


def _view(version: Version, tournament: Tournament, roll: Roll) -> VersionView:
    link = version.game
    where = {"round_number": link.round_number, "table": link.table, "number": link.number}
    current = tournament.games.filter(match__isnull=False, **where).first()
    report = next((each for each in Report.objects.filter(game=link) if version.events == [each.event]), None)
    return VersionView(
        version,
        _author(version, report, roll),
        report,
        state_in_words(version.snapshot, roll),
        state_in_words(current.game.snapshot, roll) if current else [],
        _entered_by(current, roll) if current else "",
        _obstacle(version, current, roll),
    )


def _author(version: Version, report: Report | None, roll: Roll) -> str:
    if version.referee:
        return version.referee.name
    return label_of(roll, report.entry_id) if report else _("the desk or a file")


def _entered_by(link: MatchGame, roll: Roll) -> str:
    lines = link.tournament.audit.filter(action__in=("result", "corrected"), details__game=link.pk)
    line = lines.first() if link.game.snapshot["finished"] else None
    return trail.who(line, roll) if line else ""


def _obstacle(version: Version, current: MatchGame | None, roll: Roll) -> str:
    if current is None or current.match is None:
        return _("That table is not in play, so this version cannot count.")
    same_game, has_result = current == version.game, current.game.snapshot["finished"]
    if not version.snapshot["finished"] and (has_result or not same_game):
        return _("That version has no result, so it cannot replace this one.")
    if current.match.finished and not has_result:
        return _("This match is already decided, so this game is not needed.")
    played = set(version.snapshot["players"].values())
    if not _can_seat(played, set(current.game.snapshot["players"].values()), current.match, roll):
        return _("That table cannot be seated as it was, so this version cannot count.")
    return ""


def _can_seat(wanted: set[str], seated: set[str], match: Match, roll: Roll) -> bool:
    """Players can be moved only while they are in play, and between tables that have not started."""
    if wanted == seated:
        return True
    if not all(entry in roll and roll[entry].active for entry in wanted - seated):
        return False
    round_ = match.round
    rounds = round_.tournament.rounds.filter(stage=round_.stage_id) if round_.stage.is_bracket else [round_]
    involved = MatchGame.objects.filter(match__round__in=rounds, match__slots__entry__in=wanted ^ seated)
    if round_.stage.is_bracket and len(wanted) != len(seated):  # Only this table changes, and no seed.
        involved = match.games.all()
    started = involved.filter(game__seq__gt=1).exists() or match.games.filter(game__seq__gt=1).exists()
    return round_.status == Round.Status.PUBLISHED and not started
