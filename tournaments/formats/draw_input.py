"""The input of a round's draw, and the schedule that is kept between draws."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from tournaments.formats.rules import Rules
from tournaments.formats.seating import Constraints, Seating


@dataclass(frozen=True)
class Schedule:
    """A stage's rounds, past and planned.

    `terms` is a hash of the draw's inputs. The plan holds while that is unchanged and the rounds are played as planned.
    """

    terms: str = ""
    rounds: tuple[Seating, ...] = ()


@dataclass(frozen=True)
class DrawInput:
    """Everything that a draw depends on."""

    rules: Rules
    seeds: Sequence[str]  # the stage's players, best first
    points: Mapping[str, Fraction]  # This has only the players who are to be seated.
    awarded_byes: Sequence[str]
    history: Sequence[Seating]  # This includes earlier stages, because people remember whom they have met.
    played: int  # how many of those rounds are this stage's
    constraints: Constraints
    schedule: Schedule
    seed: int

    @property
    def field(self) -> list[str]:
        return [entry for entry in self.seeds if entry in self.points]

    @property
    def stage_history(self) -> tuple[Seating, ...]:
        return tuple(self.history[len(self.history) - self.played :])
