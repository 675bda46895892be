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
from tournaments.actions import corrections
from tournaments.actions.revisions import revising
from tournaments.events.emit import emit
from tournaments.events.results import (
    DependentsKept,
    DependentsReseated,
    DependentsVoided,
    GameStarted,
    LateCardsKept,
    LateResultKept,
    ResultCorrected,
    ResultRecorded,
    ResultTakenBack,
    VersionKept,
)
from tournaments.events.setup import PagesOutdated
from tournaments.models import MatchGame, Report, Tournament, Version
from tournaments.permissions import Forbidden, Role, acting_referee, require, require_user
from tournaments.queries.records import finishes_json
from tournaments.queries.roll import roll_of
from tournaments.queries.standings import fresh_rows


@dataclass(frozen=True)
class Submission(store.Command):
    reason: str = ""  # needed to change a finished game
    dependents: str = ""  # one of `corrections.CHOICES`, needed where that changes later tables


DEPENDENTS_EVENTS = {"reseat": DependentsReseated, "keep": DependentsKept, "void": DependentsVoided}


def record(actor: Actor, link: MatchGame, submission: Submission) -> Json:
    with holding_game(actor, link) as (link, game):
        if first := store.first_answer(game, submission):
            answer = {"seq": first.seq, "state": state_to_json(first.state)}
        else:
            before = game.state
            affected = append(actor, link, game, submission, by=signature(actor, link.tournament))
            if link.match and before.finished and before.outcome != game.state.outcome and not submission.reason:
                message = _("This table already has a result. Give a reason for correcting it.")
                raise Refusal("reason_required", message)
            corrections.check_choice(affected, submission.dependents, decided=bool(link.match and link.match.finished))
            answer = {"seq": game.seq, "state": game.snapshot}
    _check_counts(link)  # only after the commit: what was sent stays in the void game's log and in the trail
    return answer


@transaction.atomic
def preview(actor: Actor, link: MatchGame, submission: Submission) -> Json:
    """What `record` would do, found by doing it and rolling back."""
    with holding_game(actor, link) as (link, game):
        _check_counts(link)
        assert link.match
        stage = link.match.round.stage
        before = fresh_rows(link.tournament)[stage]
        affected = append(actor, link, game, submission, by=signature(actor, link.tournament))
    # While a bracket's later tables are open again, its ranks mean nothing.
    moves = [] if affected and stage.is_bracket else _moves(link.tournament, before, fresh_rows(link.tournament)[stage])
    transaction.set_rollback(True)
    choices = corrections.choices_for(affected, decided=link.match.finished)
    effects = {"standings": moves, "dependents": affected, "choices": choices}
    return {"seq": game.seq, "state": game.snapshot, "dry_run": True, **effects}


@contextmanager
def holding_game(actor: Actor, link: MatchGame) -> Iterator[tuple[MatchGame, Game]]:
    """Lock the tournament and then the game, for a referee. Only the id of `link` is used."""
    with transaction.atomic():
        tournament = Tournament.objects.select_for_update(no_key=True, of=("self",)).get(games=link.pk)
        require(Role.REFEREE, actor, tournament)
        link = tournament.games.select_related("match", "game").select_for_update(of=("game",)).get(pk=link.pk)
        with revising(tournament):
            yield link, link.game


def _check_counts(link: MatchGame) -> None:
    if link.match_id is None:
        message = _("This table was reseated or withdrawn, so this does not count. It is kept for the organiser.")
        raise Conflict("game_void", message)


def signature(actor: Actor, tournament: Tournament) -> str:
    referee = acting_referee(actor, tournament)
    return referee.pk if referee else require_user(actor).pk


def append(actor: Actor, link: MatchGame, game: Game, submission: Submission, by: str) -> list[Json]:
    """With the tournament and the game locked. Returns the later tables that are affected."""
    tournament, match, before, snapshot = link.tournament, link.match, game.state, game.snapshot
    referee = acting_referee(actor, tournament)
    store.append(game, submission, by)
    if match and match.finished and not before.finished:
        raise Conflict("match_decided", _("This match is already decided, so this game is not needed."))
    if match is None:
        keep_version(actor, link, submission, [], game.state)
        return []
    if not (before.finished or game.state.finished):
        if submission.after == 1:
            emit(actor, tournament, GameStarted(game=link))
        return []
    if referee and before.finished and corrections.later_round_depends_on(link):
        raise _for_the_organiser()
    choice = submission.dependents or "void"  # with none, `record` refuses and `preview` shows the worst
    affected = corrections.carry_on(link, match, snapshot, choice)
    if affected and referee:
        raise _for_the_organiser()
    Report.objects.filter(game=link).delete()
    tournament.calls.filter(match=match, dispute=True).delete()
    was, result = finishes_json(snapshot), finishes_json(game.snapshot)
    event = _result_event(was, result)
    emit(actor, tournament, event(game=link, result=result, was=was, reason=submission.reason))
    if affected:
        spots = [(table["round"], table["spot"]) for table in affected]
        emit(actor, tournament, DEPENDENTS_EVENTS[choice](spots=spots))
    return affected


def _result_event(was: list[Json], result: list[Json]) -> type[ResultRecorded]:
    if not was:
        return ResultRecorded
    return ResultCorrected if result else ResultTakenBack


def keep_version(actor: Actor, link: MatchGame, command: store.Command, events: list[Json], state: State) -> Version:
    """A phone's queue may arrive twice, as a file and by itself. Only its longest form waits for a decision."""
    tournament, referee = link.tournament, acting_referee(actor, link.tournament)
    same_queue = link.versions.filter(command=command.id)
    if known := next((version for version in same_queue if version.events[: len(events)] == events), None):
        return known
    # A void game's own log is its version, which has no events of its own.
    outdated = same_queue if events else link.versions.filter(events=[])
    replaced, _by_model = outdated.filter(status=Version.Status.OPEN).delete()
    kept = {"command": command.id, "after": command.after if events else link.game.seq, "events": events}
    version = link.versions.create(tournament=tournament, referee=referee, snapshot=state_to_json(state), **kept)
    if replaced and not events and not state.finished:
        emit(actor, tournament, LateCardsKept(game=link))
    else:
        event = VersionKept if link.match_id else LateResultKept
        emit(actor, tournament, event(game=link, result=finishes_json(version.snapshot)))
    if tournament.next_round_at:
        emit(actor, tournament, PagesOutdated())  # Every page says that the draw waits.
    return version


def _for_the_organiser() -> Forbidden:
    message = _("A later round depends on this result. Only the organiser can correct it now.")
    return Forbidden("correction_needs_organiser", message)


def _moves(tournament: Tournament, before: list[Json], after: list[Json]) -> list[Json]:
    roll = roll_of(tournament)
    old, new = (
        {row["entry"]: {"rank": row["rank"], "points": row["points"]} for row in rows} for rows in (before, after)
    )
    return [
        {"entry": entry, "label": roll[entry].label, "before": old[entry], "after": now}
        for entry, now in new.items()
        if now != old.get(entry, now)
    ]
