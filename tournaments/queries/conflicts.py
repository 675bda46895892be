"""The conflicting submissions that wait for the organiser's choice."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournaments.models import ConflictingSubmission, Match, MatchGame, Report, Round, Tournament
from tournaments.queries import audit_log
from tournaments.queries.audit_log import state_in_words
from tournaments.queries.entries import EntriesById, label_of
from tournaments.queries.progress import progress_of
from tournaments.queries.queue import round_to_add_to, stand_in_for


@dataclass(frozen=True)
class ConflictView:
    """A conflicting submission in words (`theirs`), next to what the game's log says (`standing`)."""

    version: ConflictingSubmission
    author: str
    report: Report | None  # If it is a player's report that nobody confirmed.
    theirs: list[str]
    standing: list[str]  # What counts now. It is empty if that table is gone.
    standing_author: str
    obstacle: str  # Why it cannot be used, if it cannot.
    adds_game: bool  # In open play, a void game's version counts as a game of its own.
    reseats: bool


def conflicts_of(tournament: Tournament, entries_by_id: EntriesById) -> list[ConflictView]:
    versions = tournament.versions.filter(status=ConflictingSubmission.Status.OPEN).select_related("game", "referee")
    return [_view(version, tournament, entries_by_id) for version in versions[:20]]


def _view(version: ConflictingSubmission, tournament: Tournament, entries_by_id: EntriesById) -> ConflictView:
    match_game = version.game
    where = {"round_number": match_game.round_number, "table": match_game.table, "number": match_game.number}
    current = tournament.games.filter(match__isnull=False, **where).first()
    void, open_play = match_game.match_id is None, progress_of(tournament).is_open_play(match_game.round_number)
    adds_game = void and open_play and stand_in_for(match_game) is None
    report = next((each for each in Report.objects.filter(game=match_game) if version.events == [each.event]), None)
    return ConflictView(
        version,
        _author(version, report, entries_by_id),
        report,
        state_in_words(version.snapshot, entries_by_id),
        state_in_words(current.game.snapshot, entries_by_id) if current else [],
        _entered_by(current, entries_by_id) if current else "",
        _obstacle_to_adding(version) if adds_game else _obstacle(version, current, entries_by_id),
        adds_game,
        reseats=void and not open_play,
    )


def _author(version: ConflictingSubmission, report: Report | None, entries_by_id: EntriesById) -> str:
    if version.referee:
        return version.referee.name
    return label_of(entries_by_id, report.entry_id) if report else _("the desk or a file")


def _entered_by(match_game: MatchGame, entries_by_id: EntriesById) -> str:
    lines = match_game.tournament.audit.filter(action__in=("result", "corrected"), details__game=match_game.pk)
    line = lines.first() if match_game.game.snapshot["finished"] else None
    return audit_log.who(line, entries_by_id) if line else ""


def _obstacle_to_adding(version: ConflictingSubmission) -> str:
    if not version.snapshot["finished"]:
        return _("That version has no result, so it cannot replace this one.")
    if round_to_add_to(version.game) is None:
        return _("That table cannot be seated as it was, so this version cannot count.")
    return ""


def _obstacle(version: ConflictingSubmission, current: MatchGame | None, entries_by_id: EntriesById) -> str:
    if current is None or current.match is None:
        return _("That table is not in play, so this version cannot count.")
    same_game, has_result = current == version.game, current.game.snapshot["finished"]
    if not version.snapshot["finished"] and (has_result or not same_game):
        return _("That version has no result, so it cannot replace this one.")
    if current.match.finished and not has_result:
        return _("This match is already decided, so this game is not needed.")
    played = set(version.snapshot["players"].values())
    if not _can_seat(played, set(current.game.snapshot["players"].values()), current.match, entries_by_id):
        return _("That table cannot be seated as it was, so this version cannot count.")
    return ""


def _can_seat(wanted: set[str], seated: set[str], match: Match, entries_by_id: EntriesById) -> bool:
    """Return whether a table can be given the wanted players.

    Only active players can be moved, and only between tables that have not started.
    """
    if wanted == seated:
        return True
    if not all(entry in entries_by_id and entries_by_id[entry].active for entry in wanted - seated):
        return False
    round_ = match.round
    rounds = round_.tournament.rounds.filter(stage=round_.stage_id) if round_.stage.is_bracket else [round_]
    involved = MatchGame.objects.filter(match__round__in=rounds, match__slots__entry__in=wanted ^ seated)
    if round_.stage.is_bracket and len(wanted) != len(seated):  # Only this table changes, and no seed.
        involved = match.games.all()
    started = involved.filter(game__seq__gt=1).exists() or match.games.filter(game__seq__gt=1).exists()
    return round_.status == Round.Status.PUBLISHED and not started
