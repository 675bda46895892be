"""Logging a table's events. The log and all that follows from it commit together."""

from dataclasses import asdict, dataclass

from django.db import transaction
from django.utils.translation import gettext_noop as _

from gameplay import store
from gameplay.models import Game
from gameplay.rules.codec import Json, state_to_json
from gameplay.rules.play import Play
from gameplay.rules.refusal import Conflict, Refusal
from tournaments.accounts.actor import Actor
from tournaments.actions.door import changed, lock, note
from tournaments.actions.matches import update_status
from tournaments.actions.rounds import count_down_if_finished
from tournaments.models import Match, MatchGame, Round, Tournament
from tournaments.permissions import Forbidden, Role, organises, referee_at, require
from tournaments.queries.records import placing_of
from tournaments.queries.roll import roll_of
from tournaments.queries.standings import fresh_rows, overall


@dataclass(frozen=True)
class Submission(store.Command):
    reason: str = ""  # needed to change a finished game


def record(actor: Actor, link: MatchGame, submission: Submission) -> Json:
    with transaction.atomic():
        link, game = _lock(actor, link)
        play = store.first_answer(game, submission) or _append(actor, link, game, submission)
    # Refused only after the commit: what was sent stays in the void game's log and in the audit trail.
    if link.match_id is None:
        message = _(
            "This table was reseated or withdrawn, so this does not count. It is kept for the organiser."
        )
        raise Conflict("game_void", message)
    return {"seq": play.seq, "state": state_to_json(play.state)}


@transaction.atomic
def preview(actor: Actor, link: MatchGame, submission: Submission) -> Json:
    """What `record` would do, found by doing it and rolling back."""
    link, game = _lock(actor, link)
    before = overall(fresh_rows(link.tournament))
    play = _append(actor, link, game, submission, rehearsal=True)
    moves = _moves(link.tournament, before, overall(fresh_rows(link.tournament)))
    transaction.set_rollback(True)
    return {"seq": play.seq, "state": state_to_json(play.state), "dry_run": True, "standings": moves}


def _lock(actor: Actor, link: MatchGame) -> tuple[MatchGame, Game]:
    tournament = lock(link.tournament_id)
    require(Role.REFEREE, actor, tournament)
    return tournament.games.get(pk=link.pk), store.lock(link.pk)


def _append(
    actor: Actor, link: MatchGame, game: Game, submission: Submission, *, rehearsal: bool = False
) -> Play:
    tournament = link.tournament
    was, outcome = _finishes(game), game.state.outcome
    play = store.append(game, submission, _signature(actor, tournament))
    if play.state.outcome == outcome:
        return play
    details = {"round": link.round_number, "table": link.table, "game": game.pk, "result": _finishes(game)}
    if link.match is None:
        note(actor, tournament, "late_result", submission.reason, **details)
        changed(tournament, scores=False)
        return play
    if was:
        _check_correction(actor, link, submission.reason or rehearsal)
    action = ("corrected" if play.state.finished else "result_taken_back") if was else "result"
    note(actor, tournament, action, submission.reason, was=was, **details)
    _carry_on(tournament, link.match, finished=play.state.finished)
    return play


def _signature(actor: Actor, tournament: Tournament) -> str:
    referee = None if organises(actor, tournament) else referee_at(actor, tournament)
    return referee.pk if referee else tournament.organiser_id


def _finishes(game: Game) -> list[Json]:
    return [asdict(finish) for finish in placing_of(game.snapshot)] if game.snapshot["finished"] else []


def later_round_depends_on(link: MatchGame) -> bool:
    return link.tournament.rounds.filter(number__gt=link.round_number, status__in=Round.PUBLIC).exists()


def _check_correction(actor: Actor, link: MatchGame, explained: object) -> None:
    if not organises(actor, link.tournament) and later_round_depends_on(link):
        message = _("A later round depends on this result. Only the organiser can correct it now.")
        raise Forbidden("correction_needs_organiser", message)
    if not explained:
        raise Refusal(
            "reason_required", _("This table already has a result. Give a reason for correcting it.")
        )


def _carry_on(tournament: Tournament, match: Match, *, finished: bool) -> None:
    match.finished = finished
    match.save(update_fields=["finished"])
    round_ = tournament.rounds.get(pk=match.round_id)
    update_status(round_)
    count_down_if_finished(round_)
    changed(tournament, scores=True)


def _moves(tournament: Tournament, before: list[Json], after: list[Json]) -> list[Json]:
    roll = roll_of(tournament)
    old, new = (
        {row["entry"]: {"rank": row["rank"], "points": row["points"]} for row in rows}
        for rows in (before, after)
    )
    return [
        {"entry": entry, "label": roll[entry].label, "before": old[entry], "after": now}
        for entry, now in new.items()
        if now != old[entry]
    ]
