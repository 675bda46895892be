"""Bots. They take as long as people do, and sometimes grab when they should not."""

from dataclasses import dataclass
from random import Random

from gameplay.rules.seats import Seat
from gameplay.rules.state import State

SPREAD = 0.22  # This is the standard deviation of the logarithm of a reaction time.
HASTE = 0.8  # A mistaken grab takes this share of the usual reaction time.


@dataclass(frozen=True)
class Bot:
    reaction: int  # the median
    mistakes: float  # the chance on each card

    def pause(self, random: Random) -> int:
        """Return how long the bot waits before it reveals or chooses."""
        return random.randint(300, 700)

    def grab(self, seat: Seat, state: State, random: Random) -> tuple[int, bool] | None:
        """Return the bot's reaction time and whether it uses the wrong hand, or None if it does not grab."""
        reaction, mistaken = self.reaction * random.lognormvariate(0, SPREAD), random.random() < self.mistakes
        if seat in state.duel:
            return round(reaction), mistaken and len(state.players) == 2
        return (round(reaction * HASTE), False) if mistaken else None


BOTS = {1: Bot(1350, 0.05), 2: Bot(950, 0.03), 3: Bot(650, 0.015)}
