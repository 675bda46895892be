"""Letting the organiser say whether an entry belongs to a known player or to somebody else."""

from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Conflict
from tournaments.accounts.actor import Actor
from tournaments.actions.open_play import queue, tables
from tournaments.actions.registration import categories, entries, players, waiting_list
from tournaments.actions.rounds.matches import started
from tournaments.events.emit import emit
from tournaments.events.registration import EntryEdited, EntryRemoved, EntrySeparated
from tournaments.models import Entry, Match, Player
from tournaments.queries.progress import progress_of
from tournaments.queries.queue import is_open, open_play_round
from tournaments.queries.stages import is_drawn


def confirm_same_person(actor: Actor, entry: Entry) -> None:
    """Merge a newcomer into the known player whose hidden name they signed up under.

    If both are entered, the entry that got further stays.
    """
    with players.locked_player(entry.player), entries.editing_entry(actor, entry) as entry:
        newcomer, known = entry.player, entry.player.maybe_same_as
        if known is None:
            return
        emit(actor, entry.tournament, EntryEdited(players=[entry.pk]))
        _unseat_second_entry(actor, entry, known)
        duplicate = _duplicate_entry(entry, known)
        if duplicate:
            emit(actor, entry.tournament, EntryRemoved(number=duplicate.number))
            kept = entry.tournament.entries.exclude(pk=duplicate.pk).get(player__in=(known, newcomer))
            duplicate.warnings.update(entry=kept)
            Entry.objects.filter(pk=duplicate.pk).delete()
            entry.tournament.entries.filter(player__in=(known, newcomer), paid=None).update(paid=duplicate.paid)
        if duplicate == entry:  # The phone that the desk has just confirmed must go on working.
            entry.tournament.entries.filter(player=known).update(key=entry.key, verified=True)
        players.merge(actor, known, newcomer.pk)
        waiting_list.fill(entry.tournament)


def _unseat_second_entry(actor: Actor, entry: Entry, known: Player) -> None:
    """Make one of two entries in open play removable, if its only seat is at a table that has not begun.

    Open play seats an arrival before the desk can answer. The other entry joins the queue, and so may get that seat.
    """
    round_ = open_play_round(progress_of(entry.tournament))
    earlier = entry.tournament.entries.filter(player=known).first()
    if not (round_ and earlier):
        return
    if is_open(round_) and earlier.coming and entry.active and not entry.on_break:
        queue.join(actor, earlier)
    if not (is_drawn(entry) and is_drawn(earlier)):
        return
    for each in (entry, earlier):
        matches = list(Match.objects.filter(slots__entry=each))
        if len(matches) == 1 and matches[0].round_id == round_.pk and not started(matches):
            tables.replace_no_show(actor, matches[0], each.pk)
            return


def _duplicate_entry(entry: Entry, known: Player) -> Entry | None:
    both = [*entry.tournament.entries.filter(player=known), entry]
    if len(both) == 1:
        return None
    duplicate = min(both, key=lambda each: (is_drawn(each), each.active, each.coming))
    if is_drawn(duplicate):
        raise Conflict("both_entered", _("Both are in a draw. Drop one of them, and choose “Somebody else”."))
    if all(each.paid for each in both):
        raise Conflict("entry_paid", _("This player has paid. Take that back under Check-in first."))
    return duplicate


def confirm_namesake(actor: Actor, entry: Entry) -> None:
    """Record that a newcomer only shares a known player's hidden name.

    They keep their alias until the desk changes it.
    """
    with entries.editing_entry(actor, entry) as entry:
        if Player.objects.filter(pk=entry.player_id).exclude(maybe_same_as=None).update(maybe_same_as=None):
            emit(actor, entry.tournament, EntrySeparated(players=[entry.pk]))


def separate(actor: Actor, entry: Entry, **details: str) -> None:
    """Give an entry a new record, and leave the old one as it is in its other tournaments."""
    with players.locked_player(entry.player), entries.editing_entry(actor, entry) as entry:
        shared = entry.player_id
        categories.assign(entry.tournament, {entry: details.pop("category", entry.category)})
        hidden = entry.player.surname_hidden
        entry.player = Player.objects.create(**entry.tournament.directory, **details, surname_hidden=hidden)
        entry.verified, entry.past_club = True, None
        entry.save(update_fields=["player", "verified", "past_club"])
        players.delete_unused([shared])
        emit(actor, entry.tournament, EntrySeparated(players=[entry.pk]))
