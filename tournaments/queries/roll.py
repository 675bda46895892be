"""A tournament's entries, each with the label that tells it from a namesake."""

import time
from collections.abc import Iterable, Mapping

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from gameplay.rules.refusal import Sentence
from gameplay.wording import say
from tournaments.caching import VersionedCache
from tournaments.formats.names import labels
from tournaments.models import Entry, Round, Tournament
from tournaments.queries.directory import directory_of

Roll = Mapping[str, Entry]

KEPT_SECONDS = 60  # A namesake who joins the league changes a label, but not the tournament's revision.
_recent: VersionedCache[Roll] = VersionedCache(16)


def roll_of(tournament: Tournament) -> dict[str, Entry]:
    entries = list(tournament.entries.select_related("player"))
    shown = labels([(entry.number, entry.player.shown) for entry in entries])
    known = directory_of(tournament) if tournament.league_id else {}  # there, a label is the same every night
    for entry, label in zip(entries, shown, strict=True):
        entry.label = known[entry.player_id].label if entry.player_id in known else label
    return {entry.pk: entry for entry in entries}


def cached_roll_of(tournament: Tournament) -> Roll:
    """For live pages, inside a snapshot. Threads share these entries, so nothing may change them."""
    key = tournament.pk, get_language()
    return _recent.get_or_compute(key, roll_version(tournament), lambda: roll_of(tournament))


def roll_version(tournament: Tournament) -> tuple[int, float]:
    return tournament.staff_revision, time.monotonic() // KEPT_SECONDS


def label_of(roll: Roll, entry_id: str) -> str:
    return roll[entry_id].label if entry_id in roll else _("a removed player")


def listed(roll: Roll, entry_ids: Iterable[str], most: int = 6) -> str:
    names = [label_of(roll, entry_id) for entry_id in entry_ids]
    if len(names) <= most:
        return " / ".join(names)
    return _("%(names)s and %(count)s more") % {"names": " / ".join(names[:3]), "count": len(names) - 3}


def say_with_names(sentence: Sentence, roll: Roll) -> str:
    """The core and the audit trail know people only by id, in values called `players` and `others`."""
    values = dict(sentence.values)
    for key in ("players", "others"):
        if isinstance(ids := values.get(key), list | tuple):
            values[key] = listed(roll, ids)
    return say(Sentence(sentence.template, values))


def failure_of(round_: Round, roll: Roll) -> str:
    return say_with_names(Sentence(**round_.failure), roll) if round_.failure else ""
