"""The desk says whose an entry is: that of a player who is known already, or somebody else's."""

from tournaments.accounts.actor import Actor
from tournaments.actions import entries, players
from tournaments.events.emit import emit
from tournaments.events.registration import EntryEdited, EntrySeparated
from tournaments.models import Entry, Player


def confirm_same_person(actor: Actor, entry: Entry) -> None:
    """Somebody who signed up under a hidden name is its owner. If that player is entered too, this entry goes."""
    with players.holding(entry.player), entries.editing_entry(actor, entry) as entry:
        newcomer, known = entry.player, entry.player.maybe_same_as
        if known is None:
            return
        if entry.tournament.entries.filter(player=known).exists():
            entries.remove(actor, entry)
        else:
            emit(actor, entry.tournament, EntryEdited(players=[entry.pk]))
        if Player.objects.filter(pk=newcomer.pk).exists():  # Outside a league, it went with its only entry.
            players.merge(actor, known, newcomer.pk)


def confirm_namesake(actor: Actor, entry: Entry) -> None:
    """Somebody who signed up under a hidden name only shares it. They keep their alias until the desk changes it."""
    with entries.editing_entry(actor, entry) as entry:
        if Player.objects.filter(pk=entry.player_id).exclude(maybe_same_as=None).update(maybe_same_as=None):
            emit(actor, entry.tournament, EntrySeparated(players=[entry.pk]))


def separate(actor: Actor, entry: Entry, **details: str) -> None:
    """Give an entry a new record, and leave the old one as it is in its other tournaments."""
    with players.holding(entry.player), entries.editing_entry(actor, entry) as entry:
        shared = entry.player_id
        entry.player = Player.objects.create(**entry.tournament.directory, **details)
        entry.verified = True
        entry.save(update_fields=["player", "verified"])
        players.forget_strays([shared])
        emit(actor, entry.tournament, EntrySeparated(players=[entry.pk]))
