"""Erasing a person. Logs and results name only entries, so they stay whole."""

import re

from tournaments import receipts
from tournaments.accounts.actor import SERVICE, Actor
from tournaments.actions import entries, players
from tournaments.actions.locking import holding
from tournaments.events.emit import emit
from tournaments.events.registration import Dropped
from tournaments.events.setup import PagesOutdated
from tournaments.formats.names import fold
from tournaments.models import AuditEntry, Entry, Letter, Player, User
from tournaments.models.defaults import new_secret
from tournaments.permissions import require_self_or_organiser


def erase(actor: Actor, player: Player) -> None:
    """An account that is good for nothing else goes too."""
    with players.holding(player) as player:
        require_self_or_organiser(actor, player)
        own = list(player.entries.order_by("tournament"))
        addresses = [player.email, *(entry.email for entry in own)]
        _blot_reasons(player, addresses)
        Letter.objects.filter(to__in=addresses).delete()
        receipts.forget_mentions(player.pk, player.name, *addresses)
        for entry in own:
            _leave(entry)
        blank = dict.fromkeys(("name", "email", "club", "alias"), "")
        Player.objects.filter(pk=player.pk).update(**blank, account=None, erased=True)
        User.objects.filter(pk=player.account_id, is_organiser=False, records=None).delete()
        Player.objects.filter(pk=player.pk, entries=None).delete()


def _leave(entry: Entry) -> None:
    """They give up any place that they hold, and their personal link stops working."""
    with holding(entry.tournament_id) as tournament:
        entry = tournament.entries.get(pk=entry.pk)
        entry.email, entry.key = "", new_secret()
        entry.save(update_fields=["email", "key"])
        emit(SERVICE, tournament, PagesOutdated())
        if not entries.drawn(entry):
            entries.strike(SERVICE, entry)
        elif entry.active and tournament.status != tournament.Status.FINISHED:
            entries.set_status(SERVICE, entry, Entry.Status.DROPPED, Dropped)


def _blot_reasons(player: Player, addresses: list[str]) -> None:
    """Staff type their reasons freely, names included."""
    words = {word for word in re.findall(r"\w+", fold(f"{player.name} {player.alias}")) if len(word) > 2}
    words |= set(map(fold, addresses))
    for line in AuditEntry.objects.filter(tournament__entries__player=player).exclude(reason=""):
        line.reason = re.sub(
            r"[\w.+-]+@[\w.-]*\w|\w+", lambda word: "…" if fold(word[0]) in words else word[0], line.reason
        )
        line.save(update_fields=["reason"])
