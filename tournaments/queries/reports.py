"""The referee calls and players' reports that wait for staff."""

from dataclasses import dataclass

from tournaments.formats.rooms import Spot
from tournaments.models import Call, Report, Round, Slot, Tournament
from tournaments.queries.audit_log import state_in_words
from tournaments.queries.entries import EntriesById, label_of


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


def calls_of(tournament: Tournament, entries_by_id: EntriesById) -> list[CallView]:
    calls = list(tournament.calls.select_related("match__round"))
    if not calls:
        return []  # Every staff page asks, and even an empty query takes time to build.
    disputed = Report.objects.filter(game__match__in=[call.match for call in calls], disputed=True)
    reports = dict(disputed.values_list("game__match", "snapshot"))
    moved_on = [call.entry_id for call in calls if call.match.finished]
    seats = Slot.objects.filter(entry__in=moved_on, match__finished=False, round__status=Round.Status.PUBLISHED)
    spots = {slot.entry_id: slot.match.spot for slot in seats.select_related("match") if slot.match}
    return [
        CallView(
            call,
            label_of(entries_by_id, call.entry_id),
            state_in_words(reports[call.match_id], entries_by_id) if call.match_id in reports else [],
            spots.get(call.entry_id),
        )
        for call in calls
    ]


def reports_of(tournament: Tournament, entries_by_id: EntriesById) -> list[ReportView]:
    """Players' reports at the tables that are still open, the disputed ones first."""
    reports = Report.objects.filter(game__tournament=tournament, game__match__finished=False).select_related("game")
    return [
        ReportView(report, label_of(entries_by_id, report.entry_id), state_in_words(report.snapshot, entries_by_id))
        for report in reports.order_by("-disputed", "game__round_number", "game__table")
    ]
