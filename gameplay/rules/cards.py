"""Cards, and a stand-in for the printed deck, whose mix of bullets is not published."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import cycle, product

from gameplay.rules.seats import DIRECTIONS, Direction

STACK = 32


class Colour(StrEnum):
    RED = "red"
    YELLOW = "yellow"
    GREEN = "green"
    BLUE = "blue"


@dataclass(frozen=True)
class Card:
    grip: Colour
    left: Colour
    across: Colour
    right: Colour

    @property
    def live(self) -> tuple[Direction, ...]:
        bullets = zip(DIRECTIONS, (self.left, self.across, self.right), strict=True)
        return tuple(direction for direction, colour in bullets if colour == self.grip)


def stand_in_deck(players: int) -> list[Card]:
    """Build a deck with one grip colour for each player.

    Each colour has all 8 patterns of live bullets 4 times, and the colours of the dead bullets are spread evenly.
    """
    deck = []
    for grip in tuple(Colour)[:players]:
        dead = cycle(colour for colour in Colour if colour != grip)
        for pattern in 4 * list(product((False, True), repeat=3)):
            deck.append(Card(grip, *(grip if live else next(dead) for live in pattern)))
    return deck
