"""A tournament's capacity, and its waiting list. Callers hold the tournament's lock."""

from django.db.models import QuerySet

from tournaments.accounts.actor import SERVICE, Actor
from tournaments.events.emit import emit
from tournaments.events.registration import Promoted
from tournaments.formats.limits import MAX_PLAYERS
from tournaments.models import Entry, Tournament

Status = Entry.Status


def free(tournament: Tournament) -> int:
    return max((tournament.capacity or MAX_PLAYERS) - _holders(tournament).count(), 0)


def statuses(tournament: Tournament, count: int, *, present: bool) -> list[str]:
    """For the next `count` entries. Staff who have somebody in front of them can go past the capacity."""
    if present:
        return [Status.ACTIVE] * count
    queue = tournament.entries.filter(status=Status.WAITING).exists()
    placed = 0 if queue else min(free(tournament), count)
    return [_on_admission(tournament)] * placed + [Status.WAITING] * (count - placed)


def _on_admission(tournament: Tournament) -> str:
    return Status.EXPECTED if tournament.check_in else Status.ACTIVE


def fill(tournament: Tournament) -> None:
    """Free places go to the waiting list, in order of sign-up, until play begins."""
    if tournament.begun or tournament.cancelled:
        return
    if first_in_line := list(tournament.entries.filter(status=Status.WAITING)[: free(tournament)]):
        promote(SERVICE, tournament, first_in_line)


def promote(actor: Actor, tournament: Tournament, entries: list[Entry]) -> None:
    ids = [entry.pk for entry in entries]
    tournament.entries.filter(pk__in=ids).update(status=_on_admission(tournament))
    emit(actor, tournament, Promoted(players=ids))


def follow_check_in(tournament: Tournament) -> None:
    """When check-in is turned on or off. Once play has begun, everybody stays as they are."""
    if not tournament.begun:
        tournament.rounds.all().delete()  # a draft is for another field
        _holders(tournament).update(status=_on_admission(tournament))


def _holders(tournament: Tournament) -> QuerySet[Entry]:
    return tournament.entries.filter(status__in=(Status.ACTIVE, Status.EXPECTED))
