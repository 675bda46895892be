"""Erasing a person. Logs and results name only entries, so they stay whole."""

import re

from django.db.models import Q

from tournaments import receipts
from tournaments.accounts.actor import SERVICE, Actor
from tournaments.actions import entries, players
from tournaments.actions.locking import holding
from tournaments.events.emit import emit
from tournaments.events.registration import Dropped
from tournaments.events.setup import PagesOutdated
from tournaments.formats.names import in_latin, inflections
from tournaments.models import AuditEntry, Entry, Letter, Player, Tournament, User
from tournaments.models.defaults import new_secret
from tournaments.permissions import require_self_or_organiser

ADDRESS_OR_WORD = re.compile(r"[\w.+-]+@[\w.-]*\w|\w+")


def erase(actor: Actor, player: Player) -> None:
    """An account that is good for nothing else goes too."""
    with players.holding(player) as player:
        require_self_or_organiser(actor, player)
        own = list(player.entries.order_by("tournament"))
        addresses = [player.email, *(entry.email for entry in own)]
        _redact_staff_text(player, addresses)
        Letter.objects.filter(to__in=addresses).delete()
        receipts.forget_mentions(player.pk, *player.names, *addresses)
        for entry in own:
            _leave(entry)
        blank = dict.fromkeys(("name", "email", "club", "alias"), "")
        Player.objects.filter(pk=player.pk).update(
            **blank, other_names=[], maybe_same_as=None, account=None, erased=True
        )
        Player.objects.filter(maybe_same_as=player).update(maybe_same_as=None)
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


def _redact_staff_text(player: Player, addresses: list[str]) -> None:
    """Staff type reasons and announcements freely, with names in any case and either alphabet."""
    name_words = re.findall(r"\w{3,}", " ".join([*player.names, player.alias]))
    words = {form for word in name_words for form in inflections(word) if len(form) > 2}
    words |= set(map(in_latin, addresses))
    tournaments = Tournament.objects.filter(entries__player=player)
    for tournament_id in tournaments.exclude(announcement="").order_by("pk").values_list("pk", flat=True):
        with holding(tournament_id) as tournament:
            tournament.announcement = _redacted(tournament.announcement, words)
            tournament.save(update_fields=["announcement"])
    lines = AuditEntry.objects.filter(tournament__in=tournaments)
    for line in lines.filter(~Q(reason="") | Q(action="configured")):
        line.reason = _redacted(line.reason, words)
        if announcement := line.details.get("settings", {}).get("announcement"):
            line.details["settings"]["announcement"] = _redacted(announcement, words)
        line.save(update_fields=["reason", "details"])


def _redacted(text: str, words: set[str]) -> str:
    return ADDRESS_OR_WORD.sub(lambda found: "…" if in_latin(found[0]) in words else found[0], text)
