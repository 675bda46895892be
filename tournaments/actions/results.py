"""Logging a table's events. The log and all that follows from it commit together."""

from dataclasses import asdict, dataclass

from django.db import transaction
from django.utils.translation import gettext_noop as _

from gameplay import store
from gameplay.models import Game
from gameplay.rules.codec import Json, state_to_json
from gameplay.rules.refusal import Conflict, Refusal
from tournaments.accounts.actor import Actor
from tournaments.actions import corrections
from tournaments.actions.door import changed, lock, note
from tournaments.models import MatchGame, Tournament
from tournaments.permissions import Forbidden, Role, acting_referee, require
from tournaments.queries.records import placing_of
from tournaments.queries.roll import roll_of
from tournaments.queries.standings import fresh_rows


@dataclass(frozen=True)
class Submission(store.Command):
    reason: str = ""  # needed to change a finished game
    dependents: str = ""  # one of `corrections.CHOICES`, needed where that changes later tables


def record(actor: Actor, link: MatchGame, submission: Submission) -> Json:
    with transaction.atomic():
        link, game = _lock(actor, link)
        if first := store.first_answer(game, submission):
            answer = {"seq": first.seq, "state": state_to_json(first.state)}
        else:
            before = game.state
            affected = _append(actor, link, game, submission)
            if link.match and before.finished and before.outcome != game.state.outcome and not submission.reason:
                message = _("This table already has a result. Give a reason for correcting it.")
                raise Refusal("reason_required", message)
            if before.finished:
                corrections.check_choice(affected, submission.dependents)
            answer = {"seq": game.seq, "state": game.snapshot}
    _check_counts(link)  # only after the commit: what was sent stays in the void game's log and in the trail
    return answer


@transaction.atomic
def preview(actor: Actor, link: MatchGame, submission: Submission) -> Json:
    """What `record` would do, found by doing it and rolling back."""
    link, game = _lock(actor, link)
    _check_counts(link)
    before = fresh_rows(link.tournament)[None]
    affected = _append(actor, link, game, submission)
    moves = _moves(link.tournament, before, fresh_rows(link.tournament)[None])
    transaction.set_rollback(True)
    effects = {"standings": moves, "dependents": affected, "choices": corrections.choices_for(affected)}
    return {"seq": game.seq, "state": game.snapshot, "dry_run": True, **effects}


def _lock(actor: Actor, link: MatchGame) -> tuple[MatchGame, Game]:
    tournament = lock(link.tournament_id)
    require(Role.REFEREE, actor, tournament)
    return tournament.games.select_related("match").get(pk=link.pk), store.lock(link.pk)


def _check_counts(link: MatchGame) -> None:
    if link.match_id is None:
        message = _("This table was reseated or withdrawn, so this does not count. It is kept for the organiser.")
        raise Conflict("game_void", message)


def _append(actor: Actor, link: MatchGame, game: Game, submission: Submission) -> list[Json]:
    """Returns the later tables that are affected."""
    tournament, match, before, snapshot = link.tournament, link.match, game.state, game.snapshot
    referee = acting_referee(actor, tournament)
    store.append(game, submission, by=referee.pk if referee else tournament.organiser_id)
    if match and match.finished and not before.finished:
        raise Conflict("match_decided", _("This match is already decided, so this game is not needed."))
    if not (before.finished or game.state.finished):
        return []
    if referee and before.finished and corrections.later_round_depends_on(link):
        raise _for_the_organiser()
    # A first result can meet seated tables only where they were kept when an earlier one was taken back.
    choice = submission.dependents or ("void" if before.finished else "keep")
    affected = corrections.carry_on(link, match, snapshot, choice) if match else []
    if affected and referee and choice != "keep":
        raise _for_the_organiser()
    was, result = ([asdict(finish) for finish in placing_of(each)] for each in (snapshot, game.snapshot))
    action = "late_result" if not match else "result" if not was else "corrected" if result else "result_taken_back"
    where = {"round": link.round_number, "table": link.spot}
    note(actor, tournament, action, submission.reason, game=game.pk, result=result, was=was, **where)
    if affected:
        tables = ", ".join(f"{table['round']}.{table['spot']}" for table in affected)
        note(actor, tournament, f"dependents_{choice}", tables=tables)
    changed(tournament, scores=match is not None)
    return affected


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
        if now != old[entry]
    ]
