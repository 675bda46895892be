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

    def grouped(self, seeds: Sequence[str]) -> list[list[str]]:
        return snake(seeds, self.groups)
