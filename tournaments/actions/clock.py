"""A round's clock. When it runs out, open tables are flagged; only a result closes a table."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Conflict
from tournaments.accounts.actor import SERVICE, Actor
from tournaments.actions.door import changed, editing_round, lock, note
from tournaments.models import Round

# Each operation, and its name in the audit trail.
OPERATIONS = {
    "start": "clock_started",
    "pause": "clock_paused",
    "resume": "clock_resumed",
    "extend": "clock_extended",
    "remove": "clock_removed",
}


def wind(round_: Round, minutes: int | None) -> None:
    _set(round_, timedelta(minutes=minutes) if minutes else None, running=True)


def operate(actor: Actor, round_: Round, operation: str, minutes: int = 0) -> None:
    with editing_round(actor, round_, scores=False) as round_:
        left = round_.time_left
        if round_.status != Round.Status.PUBLISHED:
            raise Conflict("round_not_in_play", _("Only a round in play has a clock."))
        if operation in ("start", "remove"):
            wind(round_, minutes if operation == "start" else None)
        elif left is None:
            raise Conflict("no_clock", _("This round has no clock. Start one first."))
        elif operation == "extend":
            _set(round_, left + timedelta(minutes=minutes), running=round_.clock_ends_at is not None)
        elif left:
            _set(round_, left, running=operation == "resume")
        else:
            raise Conflict("time_is_up", _("Time is up. Extend the clock to play on."))
        round_.save()
        note(actor, round_.tournament, OPERATIONS[operation], round=round_.number, minutes=minutes)


def _set(round_: Round, left: timedelta | None, *, running: bool) -> None:
    round_.clock_ends_at = timezone.now() + left if left and running else None
    round_.clock_paused_with = None if running else left
    round_.overtime = False


def run_out() -> QuerySet[Round]:
    return Round.objects.filter(status=Round.Status.PUBLISHED, overtime=False, clock_ends_at__lte=timezone.now())


@transaction.atomic
def flag_overtime(tournament_id: str) -> None:
    tournament = lock(tournament_id)
    for round_ in run_out().filter(tournament=tournament):
        round_.overtime = True
        round_.save()
        tables = ", ".join(str(match.spot) for match in round_.matches.filter(finished=False))
        note(SERVICE, tournament, "overtime", round=round_.number, tables=tables)
        changed(tournament, scores=False)
