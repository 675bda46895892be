"""Drawing a round, which a background task does.

The search runs outside any lock, and its outcome is stored whole, and only once.
"""

import logging
from dataclasses import asdict

from django.db import DatabaseError
from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Refusal
from gameplay.snapshots import snapshot
from tournaments.accounts.actor import SERVICE
from tournaments.actions.locking import locked_tournament
from tournaments.actions.rounds import brackets
from tournaments.actions.rounds.matches import new_matches, seat_tables, set_byes
from tournaments.actions.rounds.rounds import check_player_count, check_results_in, mark_published
from tournaments.events.emit import emit
from tournaments.events.rounds import DrawFailed, Drawn
from tournaments.formats import stages
from tournaments.formats.draw_input import DrawInput, Schedule
from tournaments.formats.seating import Seating
from tournaments.formats.stages import bracket_plan
from tournaments.models import Round, Tournament
from tournaments.queries.progress import progress_of
from tournaments.queries.results import history_before, points_in
from tournaments.queries.stages import constraints_of, due_in, leavers, schedule_of, seeds_for

logger = logging.getLogger(__name__)


def draw(round_id: int) -> None:
    """Draw a queued round. It starts over if the players or a result changed during the search."""
    queued = Round.objects.filter(pk=round_id, status=Round.Status.QUEUED).select_related("tournament", "stage")
    searched, drawn = None, None
    while round_ := queued.first():
        try:
            with snapshot():
                draw_input = _draw_input(round_)
            if draw_input != searched:
                drawn = None if round_.stage.is_bracket else stages.draw(draw_input)
                searched = draw_input
            _store(round_, draw_input, drawn)
        except Refusal as refusal:
            _fail(round_, refusal)
        except DatabaseError:
            raise  # The round stays queued, and the periodic tick sends it again.
        except Exception:
            logger.exception("The draw of round %s failed", round_id)
            _fail(round_, Refusal("draw_failed", _("The draw failed unexpectedly; the server's log says why.")))


def _draw_input(round_: Round) -> DrawInput:
    """Collect what the draw needs. Points and the cut come from the games, never from stored standings."""
    stage, tournament = round_.stage, round_.tournament
    progress = progress_of(tournament)
    check_results_in(progress)
    seeds = seeds_for(round_)
    due = due_in(round_, seeds)
    byes = [entry.pk for entry in due if round_.number in entry.byes and stage.spec.has_rounds]
    field = [entry.pk for entry in due if entry.pk not in byes]
    check_player_count(round_, seeds, len(field))
    return DrawInput(
        stage.rules,
        seeds,
        points_in(stage, tournament, field),
        byes,
        history_before(round_),
        progress.played_in(stage),
        constraints_of(tournament),
        schedule_of(stage),
        round_.seed,
    )


def _still_queued(tournament: Tournament, seen: Round) -> Round | None:
    return tournament.rounds.filter(pk=seen.pk, status=Round.Status.QUEUED, seed=seen.seed).first()


def _store(seen: Round, draw_input: DrawInput, drawn: tuple[Seating, Schedule] | None) -> None:
    """Store the draw, unless its input may have changed.

    Comparing the input itself is slow, so `draw` does that without the lock.
    """
    with locked_tournament(seen.tournament_id) as tournament:
        round_ = _still_queued(tournament, seen)
        if round_ and _inputs_version(tournament) == _inputs_version(seen.tournament):
            _seat(round_, draw_input, drawn)


def _inputs_version(tournament: Tournament) -> tuple[int, int]:
    return tournament.scores_revision, tournament.everybody_revision


def _seat(round_: Round, draw_input: DrawInput, drawn: tuple[Seating, Schedule] | None) -> None:
    stage, tournament = round_.stage, round_.tournament
    round_.status = Round.Status.DRAFT
    round_.save()
    if not draw_input.played:
        stage.seeds = draw_input.seeds
        stage.cut = sorted(draw_input.seeds)
        stage.passed_over = sorted(leavers(tournament))
        stage.decisions = {}
    if drawn:
        seating, schedule = drawn
        stage.schedule, stage.length = asdict(schedule), len(schedule.rounds) or None
        seat_tables(round_, new_matches(round_, dict(enumerate(seating.tables, start=1))))
        set_byes(round_, seating.byes)
    else:
        stage.length = bracket_plan(draw_input.rules, len(draw_input.seeds))[-1].round
        brackets.advance(stage, tournament)
    stage.save()
    emit(SERVICE, tournament, Drawn(round=round_.number, seed=round_.seed))
    if not round_.hold:
        mark_published(SERVICE, round_)


def _fail(seen: Round, refusal: Refusal) -> None:
    with locked_tournament(seen.tournament_id) as tournament:
        if round_ := _still_queued(tournament, seen):
            round_.status, round_.failure = Round.Status.FAILED, vars(refusal.sentence)
            round_.save()
            emit(SERVICE, tournament, DrawFailed(round=round_.number))
