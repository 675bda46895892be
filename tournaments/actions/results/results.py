"""Logging a table's events. The log and all that follows from it commit together."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext_noop as _

from gameplay import store
from gameplay.models import Game
from gameplay.rules.codec import Json, state_to_json
from gameplay.rules.refusal import Conflict, Refusal
from gameplay.rules.state import State
from tournaments.accounts.actor import Actor
from tournaments.accounts.permissions import Forbidden, Role, acting_referee, require, require_user
from tournaments.actions.results import corrections
from tournaments.actions.revisions import revising
from tournaments.events.emit import emit
from tournaments.events.results import (
    ConflictKept,
    DependentsKept,
    DependentsReseated,
    DependentsVoided,
    GameStarted,
    LateCardsKept,
    LateResultKept,
    ResultCorrected,
    ResultRecorded,
    ResultTakenBack,
)
from tournaments.events.setup import PagesOutdated
from tournaments.models import ConflictingSubmission, MatchGame, Report, Tournament
from tournaments.queries.entries import load_entries
from tournaments.queries.results import finishes_json
from tournaments.queries.standings import StoredRow, fresh_rows


@dataclass(frozen=True)
class Submission(store.Command):
    reason: str = ""  # It is required to change a finished game.
    dependents: str = ""  # One of `corrections.CHOICES`. It is required if later tables would change.


DEPENDENTS_EVENTS = {"reseat": DependentsReseated, "keep": DependentsKept, "void": DependentsVoided}


def record(actor: Actor, match_game: MatchGame, submission: Submission) -> Json:
    """Add a submission to a game's log, and return the game's new state. A retry gets the first answer again."""
    with locked_game(actor, match_game) as (match_game, game):
        if first := store.find_duplicate(game, submission):
            answer = {"seq": first.seq, "state": state_to_json(first.state)}
        else:
            before = game.state
            affected = append(actor, match_game, game, submission, by=author_id(actor, match_game.tournament))
            if match_game.match and before.finished and before.outcome != game.state.outcome and not submission.reason:
                message = _("This table already has a result. Give a reason for correcting it.")
                raise Refusal("reason_required", message)
            corrections.check_choice(
                affected, submission.dependents, decided=bool(match_game.match and match_game.match.finished)
            )
            answer = {"seq": game.seq, "state": game.snapshot}
    # This refuses only after the commit, so what was sent stays in the void game's log and in the audit log.
    _check_not_void(match_game)
    return answer


@transaction.atomic
def preview(actor: Actor, match_game: MatchGame, submission: Submission) -> Json:
    """Return what `record` would do, by doing it and rolling back."""
    with locked_game(actor, match_game) as (match_game, game):
        _check_not_void(match_game)
        assert match_game.match
        stage = match_game.match.round.stage
        before = fresh_rows(match_game.tournament)[stage]
        affected = append(actor, match_game, game, submission, by=author_id(actor, match_game.tournament))
    # While a bracket's later tables are open again, its ranks mean nothing.
    if affected and stage.is_bracket:
        moves = []
    else:
        moves = _standings_changes(match_game.tournament, before, fresh_rows(match_game.tournament)[stage])
    transaction.set_rollback(True)
    choices = corrections.choices_for(affected, decided=match_game.match.finished)
    effects = {"standings": moves, "dependents": affected, "choices": choices}
    return {"seq": game.seq, "state": game.snapshot, "dry_run": True, **effects}


@contextmanager
def locked_game(actor: Actor, match_game: MatchGame) -> Iterator[tuple[MatchGame, Game]]:
    """Lock the tournament and then the game, for a referee. Only the id of `match_game` is used."""
    with transaction.atomic():
        tournament = Tournament.objects.select_for_update(no_key=True, of=("self",)).get(games=match_game.pk)
        require(Role.REFEREE, actor, tournament)
        match_game = (
            tournament.games.select_related("match", "game").select_for_update(of=("game",)).get(pk=match_game.pk)
        )
        with revising(tournament):
            yield match_game, match_game.game


def _check_not_void(match_game: MatchGame) -> None:
    if match_game.match_id is None:
        message = _("This table was reseated or withdrawn, so this does not count. It is kept for the organiser.")
        raise Conflict("game_void", message)


def author_id(actor: Actor, tournament: Tournament) -> str:
    referee = acting_referee(actor, tournament)
    return referee.pk if referee else require_user(actor).pk


def append(actor: Actor, match_game: MatchGame, game: Game, submission: Submission, by: str) -> list[Json]:
    """Append to a game's log and apply all that follows. Returns the later tables that are affected.

    The caller holds the locks of the tournament and the game.
    """
    tournament, match, before, snapshot = match_game.tournament, match_game.match, game.state, game.snapshot
    referee = acting_referee(actor, tournament)
    ordinary_referee = referee is not None and not referee.head
    store.append(game, submission, by)
    if match and match.finished and not before.finished:
        raise Conflict("match_decided", _("This match is already decided, so this game is not needed."))
    if match is None:
        save_conflict(actor, match_game, submission, [], game.state)
        return []
    if not (before.finished or game.state.finished):
        if submission.after == 1:
            emit(actor, tournament, GameStarted(game=match_game))
        return []
    if ordinary_referee and before.finished and corrections.later_round_depends_on(match_game):
        raise _needs_organiser()
    # If no choice was given, `record` refuses and `preview` shows the worst case.
    choice = submission.dependents or "void"
    affected = corrections.apply_outcome(match_game, match, snapshot, choice)
    if affected and ordinary_referee:
        raise _needs_organiser()
    Report.objects.filter(game=match_game).delete()
    tournament.calls.filter(match=match, dispute=True, passed_up=False).delete()
    was, result = finishes_json(snapshot), finishes_json(game.snapshot)
    event = _result_event(was, result)
    emit(actor, tournament, event(game=match_game, result=result, was=was, reason=submission.reason))
    if affected:
        spots = [(table["round"], table["spot"]) for table in affected]
        emit(actor, tournament, DEPENDENTS_EVENTS[choice](spots=spots))
    return affected


def _result_event(was: list[Json], result: list[Json]) -> type[ResultRecorded]:
    if not was:
        return ResultRecorded
    return ResultCorrected if result else ResultTakenBack


def save_conflict(
    actor: Actor, match_game: MatchGame, command: store.Command, events: list[Json], state: State
) -> ConflictingSubmission:
    """Store a conflicting submission for the organiser to decide on.

    A phone's events may arrive twice, as a file and from the phone. The copy with more events replaces the other.
    """
    tournament, referee = match_game.tournament, acting_referee(actor, match_game.tournament)
    same_queue = match_game.versions.filter(command=command.id)
    if known := next((version for version in same_queue if version.events[: len(events)] == events), None):
        return known
    # A void game's conflict has no events, because they are in that game's log.
    outdated = same_queue if events else match_game.versions.filter(events=[])
    replaced, _by_model = outdated.filter(status=ConflictingSubmission.Status.OPEN).delete()
    kept = {"command": command.id, "after": command.after if events else match_game.game.seq, "events": events}
    version = match_game.versions.create(tournament=tournament, referee=referee, snapshot=state_to_json(state), **kept)
    if replaced and not events and not state.finished:
        emit(actor, tournament, LateCardsKept(game=match_game))
    else:
        event = ConflictKept if match_game.match_id else LateResultKept
        emit(actor, tournament, event(game=match_game, result=finishes_json(version.snapshot)))
    if tournament.next_round_at:
        emit(actor, tournament, PagesOutdated())  # Every page says that the draw waits.
    return version


def _needs_organiser() -> Forbidden:
    message = _("A later round depends on this result. Only the organiser can correct it now.")
    return Forbidden("correction_needs_organiser", message)


def _standings_changes(tournament: Tournament, before: list[StoredRow], after: list[StoredRow]) -> list[Json]:
    entries_by_id = load_entries(tournament)
    old, new = (
        {row["entry"]: {"rank": row["rank"], "points": row["points"]} for row in rows} for rows in (before, after)
    )
    return [
        {"entry": entry, "label": entries_by_id[entry].label, "before": old[entry], "after": now}
        for entry, now in new.items()
        if now != old.get(entry, now)
    ]
