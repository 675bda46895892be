"""What a place at a table is worth."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

# Table size → the points for first place, second place, and so on.
Scale = Mapping[int, Sequence[Fraction]]

PRESETS: dict[str, Mapping[str, Sequence[float]]] = {
    "places": {"4": (3, 2, 1, 0), "3": (3, 1.5, 0), "2": (3, 0)},  # every size averages 1.5
    "winner": {"4": (3, 0, 0, 0), "3": (3, 0, 0), "2": (3, 0)},
}


@dataclass(frozen=True)
class Finish:
    """How one player did at one table."""

    entry: str
    place: int
    forfeit: bool = False
    cards_left: tuple[int, ...] = ()  # one count for each game that has counts


Placing = tuple[Finish, ...]  # everyone at the table


def scale_of(points: str | Mapping[str, Sequence[float]]) -> Scale:
    """Return a preset's scale, or the organiser's own. Decimals are taken as written, so 0.1 is exactly a tenth."""
    table = PRESETS[points] if isinstance(points, str) else points
    return {int(size): [Fraction(str(value)) for value in values] for size, values in table.items()}


def points_for(finish: Finish, placing: Placing, scale: Scale) -> Fraction:
    """Return the points for a finish. Players who share a place share the points of the places that they cover."""
    if finish.forfeit:
        return Fraction(0)
    sharing = _count_sharing_place(finish, placing)
    covered = scale[len(placing)][finish.place - 1 : finish.place - 1 + sharing]
    return covered[0] if sharing == 1 else sum(covered, Fraction(0)) / sharing


def win_share(finish: Finish, placing: Placing) -> Fraction:
    if finish.place != 1 or finish.forfeit:
        return Fraction(0)
    return Fraction(1, _count_sharing_place(finish, placing))


def _count_sharing_place(finish: Finish, placing: Placing) -> int:
    return sum(other.place == finish.place for other in placing)
