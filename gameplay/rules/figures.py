"""Statistics on how each player played, taken from a game's log."""

from collections.abc import Sequence
from dataclasses import dataclass

from gameplay.rules.events import Duel, Penalty, Retract, Reveal
from gameplay.rules.log import Step
from gameplay.rules.seats import Seat


@dataclass(frozen=True)
class Figures:
    reveals: int
    duels: int
    duels_won: int
    penalties: int


def standing_steps(steps: Sequence[Step]) -> list[Step]:
    """Return the steps that still stand, leaving out the undos and what they undid."""
    kept, seq = [], len(steps)
    while seq:
        step = steps[seq - 1]
        if isinstance(step.event, Retract):
            seq = step.event.to
        else:
            kept.append(step)
            seq -= 1
    return kept[::-1]


def figures_of(seat: Seat, steps: Sequence[Step]) -> Figures:
    reveals = [step for step in steps if isinstance(step.event, Reveal)]
    return Figures(
        reveals=sum(isinstance(step.event, Reveal) and step.event.seat == seat for step in reveals),
        duels=sum(seat in step.play.state.duel for step in reveals),
        duels_won=sum(step.event == Duel(seat) for step in steps),
        penalties=sum(isinstance(step.event, Penalty) and step.event.seat == seat for step in steps),
    )
