"""A game at one moment."""

from collections.abc import Mapping
from dataclasses import dataclass

from gameplay.rules.events import Ending, Verdict
from gameplay.rules.seats import Seat


@dataclass(frozen=True)
class State:
    players: Mapping[Seat, str]  # in clockwise order
    stacks: Mapping[Seat, int]  # the last known counts
    next: Seat | None = None
    revealer: Seat | None = None  # This seat revealed the card that can still be grabbed.
    duel: tuple[Seat, ...] = ()
    choice: tuple[Seat, ...] = ()
    verdict: Verdict | None = None  # After a grab, this must be the next event.
    places: Mapping[Seat, int] | None = None
    forfeits: tuple[Seat, ...] = ()
    ending: Ending | None = None  # This is None during play, and when the game ended with its last card logged.
    counted: bool = True  # false after a result that gave no counts

    @property
    def finished(self) -> bool:
        return self.places is not None

    @property
    def cards_left(self) -> Mapping[Seat, int] | None:
        return self.stacks if self.counted else None

    @property
    def outcome(self) -> object:
        """The part of a finished game that a tournament scores. Equal outcomes score alike."""
        return (self.places, self.cards_left, self.forfeits) if self.finished else None
