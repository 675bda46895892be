"""Emitting an event, which is the only way for an action to report what it has done."""

from tournaments.accounts.actor import Actor
from tournaments.accounts.permissions import acting_entry, acting_referee, organises
from tournaments.events import mail, push
from tournaments.events.base import Event
from tournaments.models import AuditEntry, Tournament


def emit(actor: Actor, tournament: Tournament, event: Event) -> None:
    """Log an event, queue its mail and pushes, and add it to the revision that `actions.revisions.revising` is making.

    All of it is stored in the action's transaction, so an action that rolls back has told nobody.
    """
    tournament.emitted.append(event)
    if event.action:
        _log(actor, tournament, event)
    mail.queue_for(tournament, event)
    push.queue_for(tournament, event)


def _log(actor: Actor, tournament: Tournament, event: Event) -> None:
    referee = acting_referee(actor, tournament)
    user = actor.user if organises(actor, tournament) else None
    player = None if user or referee else acting_entry(actor, tournament)
    AuditEntry.objects.create(
        tournament=tournament,
        action=event.action,
        reason=event.reason,
        details=event.details(),
        user=user,
        referee=referee,
        by_head_referee=referee is not None and referee.head,
        player=player.pk if player else "",
    )
