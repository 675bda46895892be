"""A round's clock. When it runs out, open tables are flagged; only a result closes a table."""

from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Conflict
from tournaments.accounts.actor import SERVICE, Actor
from tournaments.actions.locking import editing_round, locked_tournament
from tournaments.events.emit import emit
from tournaments.events.queue import QueueReopened
from tournaments.events.rounds import ClockExtended, ClockPaused, ClockRemoved, ClockResumed, ClockStarted, TimeRanOut
from tournaments.models import Round
from tournaments.queries.progress import progress_of

OPERATIONS = {
    "start": ClockStarted,
    "pause": ClockPaused,
    "resume": ClockResumed,
    "extend": ClockExtended,
    "remove": ClockRemoved,
}


def start_clock(round_: Round, minutes: int | None, *, paused: bool = False, after_seconds: int = 0) -> None:
    left = timedelta(minutes=minutes) if minutes else None
    _set_clock(round_, left, running=not paused, wait=timedelta(seconds=after_seconds))


def start_alongside(round_: Round) -> None:
    """Start the clock of a bracket's later round, with the tournament's round time.

    If there is none but another round in play has a clock, it gets the minutes that the desk last started one with.
    """
    tournament = round_.tournament
    others = list(tournament.rounds.filter(status=Round.Status.PUBLISHED).exclude(pk=round_.pk))
    minutes = tournament.round_minutes
    if not minutes and any(other.time_left is not None for other in others):
        minutes = tournament.audit.filter(action=ClockStarted.action).values_list("details__minutes", flat=True).first()
    if minutes:
        paused = any(other.clock_paused_with is not None for other in others)
        start_clock(round_, minutes, paused=paused, after_seconds=tournament.sit_down_seconds)
        round_.save()


def operate(actor: Actor, round_: Round, operation: str, minutes: int = 0) -> None:
    """Apply one of `OPERATIONS` to a round's clock."""
    with editing_round(actor, round_) as round_:
        _operate(actor, round_, operation, minutes)


def operate_all(actor: Actor, round_: Round, operation: str, minutes: int = 0) -> None:
    """Like `operate`, but in a bracket for every round in play. It is refused only if every clock refuses."""
    with editing_round(actor, round_) as round_:
        in_play = round_.tournament.rounds.filter(status=Round.Status.PUBLISHED, stage=round_.stage_id)
        rounds = list(in_play) if round_.stage.is_bracket and in_play else [round_]
        refusals = []
        for each in rounds:
            try:
                _operate(actor, each, operation, minutes)
            except Conflict as refusal:
                refusals.append(refusal)
        if len(refusals) == len(rounds):
            raise refusals[0]


def _operate(actor: Actor, round_: Round, operation: str, minutes: int) -> None:
    left = round_.time_left
    if round_.stage.spec.has_queue and round_.overtime and operation in ("start", "extend", "remove"):
        _reopen_queue(actor, round_)
    if round_.status != Round.Status.PUBLISHED:
        raise Conflict("round_not_in_play", _("Only a round in play has a clock."))
    if operation in ("start", "remove"):
        start_clock(round_, minutes if operation == "start" else None)
    elif left is None:
        raise Conflict("no_clock", _("This round has no clock. Start one first."))
    elif operation == "extend":
        running = round_.clock_ends_at is not None
        _set_clock(round_, left + timedelta(minutes=minutes), running=running, wait=round_.time_to_sit_down)
    elif left:
        _set_clock(round_, left, running=operation == "resume")
    else:
        raise Conflict("time_is_up", _("Time is up. Extend the clock to play on."))
    round_.save()
    emit(actor, round_.tournament, OPERATIONS[operation](round=round_.number, minutes=minutes))


def _reopen_queue(actor: Actor, round_: Round) -> None:
    tournament = round_.tournament
    if round_ != progress_of(tournament).last_drawn:
        raise Conflict("stage_over", _("This stage is over, and the next has begun."))
    round_.status = Round.Status.PUBLISHED
    tournament.seating_at, tournament.next_round_at = timezone.now(), None
    emit(actor, tournament, QueueReopened())


def _set_clock(round_: Round, left: timedelta | None, *, running: bool, wait: timedelta = timedelta(0)) -> None:
    start = timezone.now() + wait
    round_.clock_ends_at = start + left if left and running else None
    round_.clock_starts_at = start if wait and round_.clock_ends_at else None
    round_.clock_paused_with = None if running else left
    round_.overtime = False


def run_out(by: datetime) -> QuerySet[Round]:
    """Return the rounds whose time is up by that moment, and which are not flagged as overtime yet.

    Open play is left out, since closing its queue flags it.
    """
    running = Round.objects.filter(status=Round.Status.PUBLISHED, overtime=False, tournament__seating_at=None)
    return running.filter(clock_ends_at__lte=by)


def flag_overtime(tournament_id: str) -> None:
    with locked_tournament(tournament_id) as tournament:
        for round_ in run_out(timezone.now()).filter(tournament=tournament):
            round_.overtime = True
            round_.save()
            tables = ", ".join(str(match.spot) for match in round_.matches.filter(finished=False))
            emit(SERVICE, tournament, TimeRanOut(round=round_.number, tables=tables))
