"""Noting who has paid the fee. The money itself changes hands at the desk."""

from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Conflict
from tournaments.accounts.actor import Actor
from tournaments.accounts.permissions import Role, require
from tournaments.actions.locking import locked_tournament
from tournaments.events.emit import emit
from tournaments.events.registration import Paid, PaymentTakenBack
from tournaments.models import Entry


def mark_paid(actor: Actor, entry: Entry) -> None:
    with locked_tournament(entry.tournament_id) as tournament:
        require(Role.REFEREE, actor, tournament)
        fee = tournament.details.fee
        if not fee:
            raise Conflict("no_fee", _("This tournament has no fee."))
        if tournament.entries.filter(pk=entry.pk, paid=None).update(paid=fee):
            emit(actor, tournament, Paid(players=[entry.pk], amount=str(fee)))


def mark_unpaid(actor: Actor, entry: Entry) -> None:
    with locked_tournament(entry.tournament_id) as tournament:
        require(Role.REFEREE, actor, tournament)
        amount = tournament.entries.get(pk=entry.pk).paid
        if amount is not None:
            tournament.entries.filter(pk=entry.pk).update(paid=None)
            emit(actor, tournament, PaymentTakenBack(players=[entry.pk], amount=str(amount)))
