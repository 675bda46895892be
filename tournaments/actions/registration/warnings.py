"""Giving a player a warning, and withdrawing a mistaken one."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext_noop as _

from tournaments.accounts.actor import Actor
from tournaments.accounts.permissions import Forbidden, Role, acting_referee, role_of
from tournaments.actions.locking import editing
from tournaments.actions.registration.entries import editing_entry
from tournaments.events.emit import emit
from tournaments.events.registration import Warned, WarningWithdrawn
from tournaments.models import Entry, PlayerWarning, Tournament

REPEAT_WITHIN = timedelta(minutes=2)


def warn(actor: Actor, entry: Entry, reason: str) -> PlayerWarning:
    """Give a warning. The same reason again within `REPEAT_WITHIN` is taken for a retry, and returns the first."""
    with editing_entry(actor, entry, Role.REFEREE) as entry:
        tournament = entry.tournament
        recent = entry.warnings.filter(withdrawn=False, at__gt=timezone.now() - REPEAT_WITHIN)
        if first := recent.filter(reason=reason).first():
            return first
        warning = tournament.warnings.create(entry=entry, reason=reason, referee=acting_referee(actor, tournament))
        emit(actor, tournament, Warned(players=[entry.pk], reason=reason, warning_id=warning.pk))
        return warning


def may_withdraw(actor: Actor, tournament: Tournament, warning: PlayerWarning) -> bool:
    referee = acting_referee(actor, tournament)
    gave_it = referee is not None and referee.pk == warning.referee_id
    return gave_it or role_of(actor, tournament) >= Role.HEAD_REFEREE


def withdraw(actor: Actor, warning: PlayerWarning) -> None:
    with editing(actor, warning.tournament_id, Role.REFEREE) as tournament:
        if not may_withdraw(actor, tournament, warning):
            message = _("Only the referee who gave this warning, a head referee or the organiser can withdraw it.")
            raise Forbidden("not_your_warning", message)
        if tournament.warnings.filter(pk=warning.pk, withdrawn=False).update(withdrawn=True):
            emit(actor, tournament, WarningWithdrawn(players=[warning.entry_id]))
