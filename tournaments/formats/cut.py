"""Whether a player is sure to make a cut, sure to miss it, or neither.

The verdicts look at points alone, and allow every rival their best and worst at once. They can therefore come later
than they might, but no result can prove one wrong.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

CutStatus = Literal["through", "still_in", "out"]


@dataclass(frozen=True)
class Contender:
    entry: str
    points: Fraction
    most: Fraction  # The points that they would end on if they won every remaining round.
    active: bool = True  # One who has left takes nobody's place, but may still come back.


def during_stage(contenders: Sequence[Contender], places: int, latecomer_most: Fraction) -> dict[str, CutStatus]:
    """Judge the active contenders. `latecomer_most` is what somebody who enters now could still earn."""
    ceilings = sorted(each.most for each in contenders)
    # With no points and no game, a player is listed below even a negative score, so 0 is not certain to be ahead.
    floors = sorted(each.points for each in contenders if each.active and each.points > 0)

    def status(own: Contender) -> CutStatus:
        could_catch_up = len(ceilings) - bisect_left(ceilings, own.points) - 1
        out_of_reach = len(floors) - bisect_right(floors, own.most)
        if could_catch_up < places and own.points > latecomer_most:
            return "through"
        return "out" if out_of_reach >= places else "still_in"

    return {each.entry: status(each) for each in contenders if each.active}


def after_stage(ranked: Sequence[Contender], places: int) -> dict[str, CutStatus]:
    """Judge the active contenders by their final order. One who moves up for a leaver is not sure of the place yet."""
    active = [each.entry for each in ranked if each.active]
    statuses: dict[str, CutStatus] = dict.fromkeys(active, "out")
    for entry in active[:places]:
        statuses[entry] = "still_in"
    for each in ranked[:places]:
        if each.active:
            statuses[each.entry] = "through"
    return statuses
