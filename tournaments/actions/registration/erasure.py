"""Erasing a person. Logs and results name only entries, so they stay whole."""

import re
from collections.abc import Callable
from functools import partial

from django.db.models import Q

from tournaments.accounts.actor import SERVICE, Actor
from tournaments.accounts.permissions import require_self_or_organiser
from tournaments.actions import idempotency
from tournaments.actions.locking import locked_tournament
from tournaments.actions.registration import entries, players
from tournaments.events.emit import emit
from tournaments.events.leagues import RecordErased, log_league_event
from tournaments.events.registration import Dropped
from tournaments.events.setup import PagesOutdated
from tournaments.formats.names import in_latin, inflections
from tournaments.models import AuditEntry, CircuitLink, Entry, OutgoingEmail, Player, User
from tournaments.models.defaults import new_secret
from tournaments.queries.stages import is_drawn

ADDRESS_OR_WORD = re.compile(r"[\w.+-]+@[\w.-]*\w|\w+")


def erase(actor: Actor, player: Player) -> None:
    """Erase a player's personal data.

    Their account is deleted too, unless it is an organiser's or has other records.
    """
    with players.locked_player(player) as player:
        require_self_or_organiser(actor, player)
        remove_personal_data(actor, player)


def remove_personal_data(actor: Actor, player: Player) -> None:
    """Erase a player whom the caller has locked, and has the right to erase."""
    if not player.erased:
        log_league_event(actor, player.league_id, RecordErased(player=player))
    own = list(player.entries.order_by("tournament"))
    addresses = [player.email, *(entry.email for entry in own)]
    redact = partial(_redacted, _name_words(player, addresses), player.alias)
    _redact_history(player, redact)
    OutgoingEmail.objects.filter(to__in=addresses).delete()
    idempotency.forget_mentions(player.pk, *player.names, *addresses)
    for entry in own:
        _leave_tournament(entry, redact)
    blank = dict.fromkeys(("name", "email", "club", "alias", "first_name"), "")
    Player.objects.filter(pk=player.pk).update(**blank, other_names=[], maybe_same_as=None, account=None, erased=True)
    Player.objects.filter(maybe_same_as=player).update(maybe_same_as=None)
    CircuitLink.objects.filter(Q(one=player) | Q(other=player)).delete()
    User.objects.filter(pk=player.account_id, is_organiser=False, records=None).delete()
    Player.objects.filter(pk=player.pk, entries=None).delete()


def _leave_tournament(entry: Entry, redact: Callable[[str], str]) -> None:
    """Give up any place that an erased player holds in one tournament, and invalidate their personal link."""
    with locked_tournament(entry.tournament_id) as tournament:
        entry = tournament.entries.get(pk=entry.pk)
        entry.email, entry.past_club, entry.key = "", None, new_secret()
        entry.save(update_fields=["email", "past_club", "key"])
        entry.push_subscriptions.all().delete()
        entry.warnings.all().delete()
        for warning in tournament.warnings.all():
            warning.reason = redact(warning.reason)
            warning.save(update_fields=["reason"])
        tournament.announcement = redact(tournament.announcement)
        tournament.save(update_fields=["announcement"])
        emit(SERVICE, tournament, PagesOutdated())
        if not is_drawn(entry):
            entries.delete_entry(SERVICE, entry)
        elif entry.active and tournament.status != tournament.Status.FINISHED:
            entries.set_status(SERVICE, entry, Entry.Status.DROPPED, Dropped)


def _name_words(player: Player, addresses: list[str]) -> set[str]:
    """Return every form of the player's names and addresses that has to be redacted.

    Staff type reasons and announcements freely, with names in any grammatical case and either alphabet.
    """
    words = re.findall(r"\w{3,}", " ".join(player.names))
    return {form for word in words for form in inflections(word) if len(form) > 2} | set(map(in_latin, addresses))


def _redacted(words: set[str], alias: str, text: str) -> str:
    """Replace these words and the alias by "…".

    An alias is matched only as a whole, since it is often made of ordinary words.
    """
    if alias:
        text = re.sub(rf"(?<!\w){re.escape(alias)}(?!\w)", "…", text, flags=re.IGNORECASE)
    return ADDRESS_OR_WORD.sub(lambda found: "…" if in_latin(found[0]) in words else found[0], text)


def _redact_history(player: Player, redact: Callable[[str], str]) -> None:
    lines = AuditEntry.objects.filter(tournament__entries__player=player)
    for line in lines.filter(~Q(reason="") | Q(action="configured")):
        line.reason = redact(line.reason)
        if announcement := line.details.get("settings", {}).get("announcement"):
            line.details["settings"]["announcement"] = redact(announcement)
        line.save(update_fields=["reason", "details"])
