"""What waits for staff."""

from dataclasses import dataclass

from tournaments.models import Call, MatchGame, Report, Tournament, Version
from tournaments.queries.roll import Roll, label_of
from tournaments.queries.trail import state_in_words


@dataclass(frozen=True)
class CallView:
    call: Call
    name: str
    reported: list[str]  # the disputed result, if there is one


@dataclass(frozen=True)
class VersionView:
    version: Version
    theirs: list[str]
    standing: list[str]  # what counts now; empty if that table is gone
    usable: bool


def calls_of(tournament: Tournament, roll: Roll) -> list[CallView]:
    calls = list(tournament.calls.select_related("match__round"))
    disputed = Report.objects.filter(game__match__in=[call.match for call in calls], disputed=True)
    reports = dict(disputed.values_list("game__match", "snapshot"))
    return [
        CallView(
            call,
            label_of(roll, call.entry_id),
            state_in_words(reports[call.match_id], roll) if call.match_id in reports else [],
        )
        for call in calls
    ]


def versions_of(tournament: Tournament, roll: Roll) -> list[VersionView]:
    versions = tournament.versions.filter(status=Version.Status.OPEN).select_related("game", "referee")
    return [_view(version, roll) for version in versions[:20]]


def _view(version: Version, roll: Roll) -> VersionView:
    link = version.game
    where = {"round_number": link.round_number, "table": link.table, "number": link.number}
    current = MatchGame.objects.filter(tournament=link.tournament_id, match__isnull=False, **where).first()
    theirs = state_in_words(version.snapshot, roll)
    if current is None:
        return VersionView(version, theirs, [], usable=False)
    usable = version.snapshot["finished"] or (current == link and not current.game.snapshot["finished"])
    return VersionView(version, theirs, state_in_words(current.game.snapshot, roll), usable)
