"""A tournament's capacity, and its waiting list. Callers hold the tournament's lock."""

from django.db.models import QuerySet

from tournaments.accounts.actor import SERVICE, Actor
from tournaments.events.emit import emit
from tournaments.events.registration import Promoted
from tournaments.formats.limits import MAX_PLAYERS
from tournaments.models import Entry, Tournament

Status = Entry.Status


def free_places(tournament: Tournament) -> int:
    """Return the number of free places."""
    return max((tournament.capacity or MAX_PLAYERS) - _entries_with_a_place(tournament).count(), 0)


def statuses(tournament: Tournament, count: int, *, present: bool) -> list[str]:
    """Return the statuses for the next `count` entries.

    Players who are `present` at the desk may exceed the capacity.
    """
    if present:
        return [Status.ACTIVE] * count
    anybody_waiting = tournament.entries.filter(status=Status.WAITING).exists()
    placed = 0 if anybody_waiting else min(free_places(tournament), count)
    return [_admitted_status(tournament)] * placed + [Status.WAITING] * (count - placed)


def _admitted_status(tournament: Tournament) -> str:
    return Status.EXPECTED if tournament.check_in else Status.ACTIVE


def fill(tournament: Tournament) -> None:
    """Give free places to the waiting list, in order of sign-up. It does nothing once play has begun."""
    if tournament.begun or tournament.cancelled:
        return
    if first_in_line := list(tournament.entries.filter(status=Status.WAITING)[: free_places(tournament)]):
        promote(SERVICE, tournament, first_in_line)


def promote(actor: Actor, tournament: Tournament, entries: list[Entry]) -> None:
    ids = [entry.pk for entry in entries]
    tournament.entries.filter(pk__in=ids).update(status=_admitted_status(tournament))
    emit(actor, tournament, Promoted(players=ids))


def follow_check_in(tournament: Tournament) -> None:
    """Update the entries' statuses after check-in is turned on or off, unless play has begun."""
    if not tournament.begun:
        tournament.rounds.all().delete()  # Any draft was drawn for a different set of players.
        _entries_with_a_place(tournament).update(status=_admitted_status(tournament))


def _entries_with_a_place(tournament: Tournament) -> QuerySet[Entry]:
    return tournament.entries.filter(status__in=(Status.ACTIVE, Status.EXPECTED))
