"""The work of the draw task. The search runs outside any lock; its outcome is stored whole, and once."""

import logging
from dataclasses import dataclass
from fractions import Fraction

from django.db import DatabaseError, transaction
from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Refusal
from tournaments.accounts.actor import SERVICE
from tournaments.actions.door import changed, lock, note
from tournaments.actions.entries import field_of
from tournaments.actions.matches import give_byes, seat_tables
from tournaments.actions.rounds import check_field, check_results_in, open_round
from tournaments.formats import swiss
from tournaments.formats.seating import Seating
from tournaments.models import Match, Round
from tournaments.queries.outlook import outlook_of
from tournaments.queries.records import history_before, points_in

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Brief:
    """Everything that a draw depends on. Points come from the games, never from stored standings."""

    points: dict[str, Fraction]
    history: list[Seating]
    table_size: int
    seed: int


def draw(round_id: int) -> None:
    """Starts over if the field or a result changed during the search."""
    queued = Round.objects.filter(pk=round_id, status=Round.Status.QUEUED).select_related(
        "tournament", "stage"
    )
    while round_ := queued.first():
        try:
            brief = _brief(round_)
            _store(round_, brief, swiss.draw(brief.points, brief.history, brief.table_size, brief.seed))
        except Refusal as refusal:
            _fail(round_, refusal)
        except DatabaseError:
            raise  # the round stays queued, and a tick sends it again
        except Exception:
            logger.exception("The draw of round %s failed", round_id)
            _fail(
                round_, Refusal("draw_failed", _("The draw failed unexpectedly; the server's log says why."))
            )


def _brief(round_: Round) -> Brief:
    check_results_in(outlook_of(round_.tournament))
    field = field_of(round_)
    check_field(field)
    points = points_in(round_.stage, round_.tournament, field)
    return Brief(points, history_before(round_), round_.stage.table_size, round_.seed)


def _still_queued(seen: Round) -> Round | None:
    rounds = lock(seen.tournament_id).rounds
    return rounds.filter(pk=seen.pk, status=Round.Status.QUEUED, seed=seen.seed).first()


@transaction.atomic
def _store(seen: Round, brief: Brief, seating: Seating) -> None:
    round_ = _still_queued(seen)
    if round_ is None or (round_.tournament.revision != seen.tournament.revision and _brief(round_) != brief):
        return
    tables = enumerate(seating.tables, start=1)
    seat_tables(round_, {Match(round=round_, table=number): entries for number, entries in tables})
    give_byes(round_, seating.byes)
    round_.status = Round.Status.DRAFT
    round_.save()
    note(SERVICE, round_.tournament, "drawn", round=round_.number, seed=round_.seed)
    if not round_.hold:
        open_round(SERVICE, round_)
    changed(round_.tournament, scores=not round_.hold)


@transaction.atomic
def _fail(seen: Round, refusal: Refusal) -> None:
    if round_ := _still_queued(seen):
        round_.status, round_.failure = Round.Status.FAILED, vars(refusal.sentence)
        round_.save()
        note(SERVICE, round_.tournament, "draw_failed", round=round_.number)
        changed(round_.tournament, scores=False)
