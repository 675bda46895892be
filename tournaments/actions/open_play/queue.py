"""Joining and leaving the queue, following it, and closing it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils import timezone
from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Conflict
from tournaments.accounts.actor import SERVICE, Actor
from tournaments.accounts.permissions import Role, holds_entry, require
from tournaments.actions.locking import editing_round, locked_tournament
from tournaments.actions.open_play.seating import seat_waiting
from tournaments.actions.rounds.matches import update_status
from tournaments.actions.rounds.rounds import update_countdown
from tournaments.actions.setup import timetable
from tournaments.events.emit import emit
from tournaments.events.queue import JoinedQueue, LeftQueue, QueueClosed
from tournaments.events.registration import CheckedIn
from tournaments.models import Entry, Round
from tournaments.queries.progress import progress_of
from tournaments.queries.queue import is_open, open_play_round


def join(actor: Actor, entry: Entry) -> None:
    """Put a player in the queue. That also checks them in, since they are evidently here."""
    with _editing_own(actor, entry) as entry:
        _check_may_join(entry)
        if entry.status == Entry.Status.EXPECTED:
            entry.status = Entry.Status.ACTIVE
            emit(actor, entry.tournament, CheckedIn(players=[entry.pk]))
        if entry.on_break:
            entry.on_break, entry.queued_at = False, None
            emit(actor, entry.tournament, JoinedQueue(players=[entry.pk]))
        entry.save()


def leave(actor: Actor, entry: Entry) -> None:
    """Keep a player out of the queue. A table that they have now is still theirs."""
    with _editing_own(actor, entry) as entry:
        if not entry.on_break:
            entry.on_break = True
            entry.save()
            emit(actor, entry.tournament, LeftQueue(players=[entry.pk]))


@contextmanager
def _editing_own(actor: Actor, entry: Entry) -> Iterator[Entry]:
    """Lock the tournament for this player or for staff, and yield a fresh copy of the entry."""
    with locked_tournament(entry.tournament_id) as tournament:
        entry = tournament.entries.get(pk=entry.pk)
        if not holds_entry(actor, entry):
            require(Role.REFEREE, actor, tournament)
        if not progress_of(tournament).stage.spec.has_queue:
            raise no_queue()
        yield entry


def no_queue() -> Conflict:
    return Conflict("no_queue", _("Only open play has a queue."))


def queue_closed() -> Conflict:
    return Conflict("queue_closed", _("Time is up, so no more tables are seated."))


def _check_may_join(entry: Entry) -> None:
    round_ = open_play_round(progress_of(entry.tournament))
    if round_ and not is_open(round_):
        raise queue_closed()
    if not entry.coming:
        raise Conflict("no_place", _("You have no place at the moment. Ask at the desk."))
    if round_ and round_.stage.closed and entry.pk not in round_.stage.seeds:
        raise Conflict("not_playing", _("Only a player who is in this stage and has not dropped can be seated."))


def follow(tournament_id: str) -> None:
    """Seat the tables that are due, or close the queue if time is up."""
    with locked_tournament(tournament_id) as tournament:
        if tournament.seating_at is None:
            return
        round_ = open_play_round(progress_of(tournament))
        if round_ is None:  # It has been taken back.
            tournament.seating_at = None
            tournament.save(update_fields=["seating_at"])
        elif is_open(round_):
            seat_waiting(round_)
        else:
            _close(SERVICE, round_)


def close(actor: Actor, round_: Round) -> None:
    """End open play before its time. The tables in play finish."""
    with editing_round(actor, round_) as round_:
        if not (round_.stage.spec.has_queue and round_.public):
            raise no_queue()
        if is_open(round_):
            round_.clock_starts_at, round_.clock_ends_at, round_.clock_paused_with = None, timezone.now(), None
            _close(actor, round_)


def _close(actor: Actor, round_: Round) -> None:
    tournament = round_.tournament
    round_.overtime = True
    round_.save()
    update_status(round_)
    tournament.seating_at = None
    timetable.close(tournament)
    update_countdown(tournament, start=True)
    emit(actor, tournament, QueueClosed())
