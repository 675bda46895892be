"""A stage's rules, whatever its format."""

from collections.abc import Sequence
from dataclasses import dataclass

from tournaments.formats.snake import snake


@dataclass(frozen=True)
class Rules:
    format: str = "swiss"
    table_size: int = 4
    rounds: int | None = None
    players: int | None = None  # This many players make the cut into the stage. None means everyone.
    advance: int | None = None
    games: int = 1  # in each match
    groups: int = 1
    third_place: bool = False
    reset: bool = False
    seeding: str = ""
    online: bool = False
    minutes: int | None = None  # Open play seats new tables for this long.
    patience_seconds: int | None = None  # In open play, a free table waits at most this long for fresher opponents.
    best_games: int | None = None  # Open play adds up this many of a player's games. None ranks by the average.

    def grouped(self, seeds: Sequence[str]) -> list[list[str]]:
        return snake(seeds, self.groups)
