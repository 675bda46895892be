"""A tournament's entries, each with the label that tells it from a namesake."""

import time
from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import replace

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from gameplay.messages import say
from gameplay.rules.refusal import Sentence
from tournaments.formats.names import Person, labels
from tournaments.models import Entry, Round, Tournament
from tournaments.queries.directory import directory_of
from tournaments.runtime.caching import VersionedCache

EntriesById = Mapping[str, Entry]

KEPT_SECONDS = 60  # A namesake who joins the league changes a label, but not the tournament's revision.
_recent: VersionedCache[EntriesById] = VersionedCache(16)


def load_entries(tournament: Tournament) -> dict[str, Entry]:
    entries = list(tournament.entries.select_related("player"))
    shown = labels([(entry.number, _as_entered(entry, entry.player.shown)) for entry in entries])
    any_hidden = any(entry.player.surname_hidden for entry in entries)
    for_staff = ((entry.number, _as_entered(entry, entry.player.shown_to_staff)) for entry in entries)
    full = labels(list(for_staff)) if any_hidden else shown
    # In a league, a player has the same label every night.
    known = directory_of(tournament) if tournament.league_id else {}
    for entry, label, full_label in zip(entries, shown, full, strict=True):
        player = known.get(entry.player_id)
        entry.label = entry.public_label = player.label if player else label
        entry.full_label = player.full_label if player else full_label
    return {entry.pk: entry for entry in entries}


def _as_entered(entry: Entry, person: Person) -> Person:
    return person if entry.past_club is None else replace(person, club=entry.shown_club)


def with_surnames(entries_by_id: EntriesById) -> EntriesById:
    """Return the entries as the staff see them. Those with a hidden surname are copies, as a cache may hold them."""
    return {pk: _with_surname(entry) if entry.player.surname_hidden else entry for pk, entry in entries_by_id.items()}


def _with_surname(entry: Entry) -> Entry:
    entry = copy(entry)
    entry.player = copy(entry.player)
    entry.label, entry.player.for_staff = entry.full_label, True
    return entry


def shows_hidden_surnames(entries_by_id: EntriesById) -> bool:
    """Whether these entries are for the staff alone. A cache of anything made from them must have this in its key."""
    return any(entry.player.for_staff for entry in entries_by_id.values())


def cached_entries(tournament: Tournament) -> EntriesById:
    """Like `load_entries`, but cached for live pages.

    Call it inside a snapshot. Threads share these entries, so nothing may change them.
    """
    key = tournament.pk, get_language()
    return _recent.get_or_compute(key, entries_version(tournament), lambda: load_entries(tournament))


def entries_version(tournament: Tournament) -> tuple[int, float]:
    return tournament.staff_revision, time.monotonic() // KEPT_SECONDS


def label_of(entries_by_id: EntriesById, entry_id: str) -> str:
    return entries_by_id[entry_id].label if entry_id in entries_by_id else _("a removed player")


def listed(entries_by_id: EntriesById, entry_ids: Iterable[str], most: int = 6) -> str:
    names = [label_of(entries_by_id, entry_id) for entry_id in entry_ids]
    if len(names) <= most:
        return " / ".join(names)
    return _("%(names)s and %(count)s more") % {"names": " / ".join(names[:3]), "count": len(names) - 3}


def say_with_names(sentence: Sentence, entries_by_id: EntriesById) -> str:
    """Translate a sentence, with names in place of the entry ids in its `players` and `others` values.

    The pure core and the audit log know people only by id.
    """
    values = dict(sentence.values)
    for key in ("players", "others"):
        if isinstance(ids := values.get(key), list | tuple):
            values[key] = listed(entries_by_id, ids)
    return say(Sentence(sentence.template, values))


def failure_of(round_: Round, entries_by_id: EntriesById) -> str:
    return say_with_names(Sentence(**round_.failure), entries_by_id) if round_.failure else ""
