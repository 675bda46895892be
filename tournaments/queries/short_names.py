"""The preview in which an organiser confirms players' short names."""

from dataclasses import dataclass

from tournaments.formats.short_names import guess_first_name, short_forms, words_of
from tournaments.models import Entry, Player, Tournament
from tournaments.queries.directory import alphabetical
from tournaments.queries.entries import EntriesById


@dataclass(frozen=True)
class PreviewRow:
    entry: Entry
    forms: dict[str, str]  # Each possible first name, with the short name that it gives.
    first_name: str  # The one that is confirmed, or else proposed.
    unusual: bool  # The name was reordered or does not have two words, so the order may not find the first name.


def unconfirmed_entries(entries_by_id: EntriesById) -> list[Entry]:
    return [entry for entry in entries_by_id.values() if entry.player.short_name_unconfirmed]


def latest_list(tournament: Tournament, entries_by_id: EntriesById) -> set[str]:
    """Return the entries that one choice of order is for, since each list can have an order of its own.

    That is the latest list with a name to confirm or, if all are confirmed, the latest of all. Those who were entered
    one at a time count as the earliest list. Known players whose record has the other order follow their list.
    """
    hidden = {pk for pk, entry in entries_by_id.items() if entry.player.surname_hidden and not entry.player.erased}
    wanted = {entry.pk for entry in unconfirmed_entries(entries_by_id)} or hidden
    for details in tournament.audit.filter(action="entered").values_list("details", flat=True):
        if len(details["players"]) > 1 and (listed := wanted.intersection(details["players"])):
            wanted = listed
            break
    return {pk for pk in wanted if not entries_by_id[pk].name_reordered} or wanted


def preview(
    entries_by_id: EntriesById, surname_first: bool | None, among: set[str] | None = None
) -> tuple[list[PreviewRow], list[PreviewRow]]:
    """Return the rows to confirm, with unusual names first, and the rows that were confirmed before.

    The order applies to the unconfirmed names. If there are none, an order that is given applies to all. With `among`,
    only those entries are proposed.
    """
    hidden = [entry for entry in entries_by_id.values() if entry.player.surname_hidden and not entry.player.erased]
    hidden = alphabetical(hidden, lambda entry: entry.player.name)
    open_entries = [entry for entry in hidden if entry.player.short_name_unconfirmed]
    if not open_entries and surname_first is not None:
        open_entries = hidden
    if among is not None:
        open_entries = [entry for entry in open_entries if entry.pk in among]
    proposed = {entry.pk: _row(entry, _proposal(entry.player.name, surname_first)) for entry in open_entries}
    others = [entry for entry in hidden if entry.pk not in proposed]
    confirmed = [_row(entry, entry.player.first_name) for entry in others if not entry.player.short_name_unconfirmed]
    return sorted(proposed.values(), key=lambda row: not row.unusual), confirmed


def _proposal(name: str, surname_first: bool | None) -> str:
    """Propose nothing until an order is chosen, or one hasty click could publish every surname."""
    return "" if surname_first is None else guess_first_name(name, surname_first=surname_first)


def _row(entry: Entry, first_name: str) -> PreviewRow:
    name = entry.player.name
    return PreviewRow(entry, short_forms(name), first_name, unusual=entry.name_reordered or len(words_of(name)) != 2)


def hidden_without_need(tournament: Tournament) -> list[Player]:
    """Return this tournament's players whose surname is hidden, although none of their tournaments asks for that.

    The tournament's own setting may not be saved yet, so it is read from the object.
    """
    if tournament.short_names:
        return []
    elsewhere = Entry.objects.filter(tournament__short_names=True).exclude(tournament=tournament)
    hidden = Player.objects.filter(entries__tournament=tournament, surname_hidden=True)
    return list(hidden.exclude(pk__in=elsewhere.values("player")))
