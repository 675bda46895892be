"""Replaces the ids in an imported file with new ones, while the file is read."""

from collections import defaultdict

from gameplay.ids import new_id
from tournaments.exchange.archive.faults import check_distinct, twice, unknown
from tournaments.exchange.archive.readers import like

label = like(r"[\w-]{1,40}", "a1b2c3")


class NewIds:
    """Maps a file's ids to new ones. Each method is a `Reader` that takes an old id and returns the new one."""

    def __init__(self, entries: list[str]) -> None:
        check_distinct(entries, "entries")
        # The new ids sort in the same order as the old ones, because the id decides between equal lots.
        self._entries = dict(zip(sorted(entries), sorted(new_id() for _ in entries), strict=True))
        self._people = defaultdict(new_id, self._entries)
        self._games: dict[str, str] = {}

    def entry(self, value: object) -> str:
        return _find(self._entries, value)

    def anybody(self, value: object) -> str:
        """Map any person's id. Game logs and the audit log also name staff, and entries that were removed."""
        return "" if value == "" else self._people[label(value)]

    def new_game(self, value: object) -> str:
        if (old := label(value)) in self._games:
            raise twice()
        return self._games.setdefault(old, new_id())

    def game(self, value: object) -> str:
        return _find(self._games, value)


def _find(ids: dict[str, str], value: object) -> str:
    if (old := label(value)) not in ids:
        raise unknown()
    return ids[old]
