"""Hiding the surnames of a tournament's players, and confirming which part of each name may be shown.

A surname is hidden on the player's record, and so in all their tournaments. Otherwise a profile or a season's table
would lead from the short name on one night to the full name on another.
"""

from collections.abc import Mapping, Sequence

from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Conflict, Refusal
from tournaments.accounts.actor import Actor
from tournaments.actions.locking import editing
from tournaments.actions.registration.players import refresh_pages_of
from tournaments.events.emit import emit
from tournaments.events.setup import ShortNamesConfirmed, SurnamesShown
from tournaments.formats.short_names import guess_first_name, short_forms
from tournaments.models import Entry, Player, Tournament
from tournaments.queries.short_names import hidden_without_need


def hide_surnames(tournament: Tournament, players: Sequence[Player]) -> None:
    """Hide the surnames of players who are being entered, if the tournament asks for that."""
    if tournament.short_names:
        _set_hidden(players, hidden=True)


def follow_setting(tournament: Tournament) -> None:
    """Hide or show the surnames of those who are entered, after `short_names` has changed."""
    if tournament.short_names:
        _set_hidden(list(Player.objects.filter(entries__tournament=tournament)), hidden=True)
    else:
        _set_hidden(hidden_without_need(tournament), hidden=False)


def show_surnames(actor: Actor, tournament: Tournament) -> None:
    """Show the surnames that stayed hidden when their players left a tournament that hid them, or it was deleted."""
    with editing(actor, tournament.pk) as tournament:
        if players := hidden_without_need(tournament):
            _set_hidden(players, hidden=False)
            emit(actor, tournament, SurnamesShown(count=len(players)))


def _set_hidden(players: Sequence[Player], *, hidden: bool) -> None:
    changed = [player for player in players if player.surname_hidden != hidden]
    for player in changed:
        player.surname_hidden = hidden
    Player.objects.filter(pk__in=[player.pk for player in changed]).update(surname_hidden=hidden)
    refresh_pages_of(changed)


def confirm(
    actor: Actor,
    tournament: Tournament,
    first_names: Mapping[str, str] | None = None,
    surname_first: bool | None = None,
) -> None:
    """Store the first names that are given, by entry id.

    With `surname_first`, every other name that is still unconfirmed is read in that order, unless its list had the
    words in another order than the player's record.
    """
    with editing(actor, tournament.pk) as tournament:
        entries = tournament.entries.filter(player__erased=False).select_related("player").in_bulk()
        chosen = {**_read_in_order(list(entries.values()), surname_first), **(first_names or {})}
        changed = []
        for entry_id, first_name in chosen.items():
            if entry_id not in entries:
                raise Refusal("unknown_entry", _("There is no entry with the id %(id)s here."), id=entry_id)
            player = entries[entry_id].player
            _check_part_of_name(player, first_name)
            if player.first_name != first_name:
                player.first_name = first_name
                changed.append(player)
        if changed:
            Player.objects.filter(erased=False).bulk_update(changed, ["first_name"], batch_size=250)
            emit(actor, tournament, ShortNamesConfirmed(count=len(changed)))
            refresh_pages_of(changed)


def _read_in_order(entries: Sequence[Entry], surname_first: bool | None) -> dict[str, str]:
    if surname_first is None:
        return {}
    unconfirmed = [entry for entry in entries if entry.player.short_name_unconfirmed and not entry.name_reordered]
    return {entry.pk: guess_first_name(entry.player.name, surname_first=surname_first) for entry in unconfirmed}


def _check_part_of_name(player: Player, first_name: str) -> None:
    if first_name not in short_forms(player.name):
        message = _("“%(part)s” cannot be the first name of %(name)s.")
        raise Conflict("not_a_first_name", message, part=first_name, name=player.name)
