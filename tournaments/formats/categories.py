"""Categories, such as age groups: their spelling, their order, and which of them share tables."""

import re
from collections.abc import Iterable, Mapping, Sequence

from tournaments.formats.names import fold

DASHES = str.maketrans("–—−", "---")
AGE = re.compile(r"(\d{1,3})(\.0)?(ετων|χρονων|years?(old)?)?")
RANGE = re.compile(r"(?P<low>\d{1,3})(-(?P<high>\d{1,3})|\+)\D*")


def category_key(name: str) -> str:
    """Return what identifies a category, so that "9 – 10" is "9-10", and "JUNIORS" is "Juniors"."""
    return "".join(fold(name).translate(DASHES).split())


def category_for(given: str, listed: Sequence[str], in_use: Iterable[str] = ()) -> str:
    """Return the category that somebody who is given as `given` belongs to.

    It takes the spelling that the organiser has listed or that is already in use, and an age goes to the first listed
    range that holds it, such as "9-10" or "13+".
    """
    key = category_key(given)
    same = (name for name in listed if category_key(name) == key)
    ranges = (name for name in listed if _holds(category_key(name), key))
    used = (name for name in in_use if category_key(name) == key)
    return next(same, None) or next(ranges, None) or next(used, given)


def _holds(range_key: str, age_key: str) -> bool:
    limits, age = RANGE.fullmatch(range_key), AGE.fullmatch(age_key)
    return bool(limits and age and int(limits["low"]) <= int(age[1]) <= int(limits["high"] or age[1]))


def natural_order(name: str) -> tuple[bool, list[str | int]]:
    """Return a sort key that puts "9" before "10" and "U8" before "U12". An empty name comes last."""
    parts = re.split(r"([0-9]+)", category_key(name))
    return not name, [int(part) if index % 2 else part for index, part in enumerate(parts)]


def in_order(names: Iterable[str], listed: Sequence[str] = ()) -> list[str]:
    """Return each name once: first those that the organiser has listed, in that order, and then the others."""
    found = set(names)
    others = sorted(found.difference(listed), key=lambda name: (natural_order(name), name))
    return [*(name for name in listed if name in found), *others]


def pools(field: Sequence[str], categories: Sequence[frozenset[str]]) -> list[list[str]]:
    """Split the field into the players who are drawn together, keeping its order within each pool.

    Somebody who is alone in a category has come to play, so joins the smaller of the categories next to it.
    """
    number_of: Mapping[str, int] = {player: number for number, group in enumerate(categories) for player in group}
    members: dict[int, list[str]] = {}
    for player in field:
        members.setdefault(number_of.get(player, len(categories)), []).append(player)
    found = [members[number] for number in sorted(members)]
    while len(found) > 1 and (alone := next((at for at, pool in enumerate(found) if len(pool) == 1), None)) is not None:
        (player,) = found.pop(alone)
        min(found[max(alone - 1, 0) : alone + 1], key=len).append(player)
    return found
