"""Turning the stream overlay on and off, and choosing the table that it follows."""

from tournaments.accounts.actor import Actor
from tournaments.actions.locking import editing
from tournaments.events.emit import emit
from tournaments.events.streams import StreamKeyRenewed, StreamStarted, StreamStopped, TableFeatured
from tournaments.models import Stream, Tournament
from tournaments.models.defaults import new_secret


def feature(actor: Actor, tournament: Tournament, table: int | None) -> Stream:
    """Have the overlay follow a table, or none. This turns the overlay on if it is off."""
    with editing(actor, tournament.pk) as tournament:
        stream, created = Stream.objects.update_or_create(tournament=tournament, defaults={"table": table})
        emit(actor, tournament, StreamStarted() if created else TableFeatured())
        return stream


def renew_key(actor: Actor, tournament: Tournament) -> None:
    with editing(actor, tournament.pk) as tournament:
        replace_key(actor, tournament)


def replace_key(actor: Actor, tournament: Tournament) -> None:
    """Give the overlay a new address, if it is on, which ends the old one. The caller holds the tournament's lock."""
    if Stream.objects.filter(tournament=tournament).update(key=new_secret()):
        emit(actor, tournament, StreamKeyRenewed())


def stop(actor: Actor, tournament: Tournament) -> None:
    with editing(actor, tournament.pk) as tournament:
        if Stream.objects.filter(tournament=tournament).delete()[0]:
            emit(actor, tournament, StreamStopped())
