"""What can happen in a game. docs/game-log.md is the reference."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from gameplay.rules.cards import Card
from gameplay.rules.seats import Direction, Seat

FORMAT = 1


class Mistake(StrEnum):
    NO_DUEL = "no_duel"
    NOT_IN_DUEL = "not_in_duel"
    WRONG_HAND = "wrong_hand"


class Ending(StrEnum):
    REPORTED = "reported"
    TIME = "time"


@dataclass(frozen=True)
class Start:
    format: int
    players: Mapping[Seat, str]
    first: Seat


@dataclass(frozen=True)
class Reveal:
    seat: Seat
    card: Card | None = None
    live: tuple[Direction, ...] | None = None


@dataclass(frozen=True)
class Grab:
    seat: Seat
    wrong_hand: bool = False


@dataclass(frozen=True)
class Duel:
    winner: Seat


@dataclass(frozen=True)
class Penalty:
    seat: Seat
    reason: Mistake


@dataclass(frozen=True)
class Choice:
    next: Seat


@dataclass(frozen=True)
class Recount:
    cards_left: Mapping[Seat, int]
    next: Seat


@dataclass(frozen=True)
class Result:
    reason: Ending
    cards_left: Mapping[Seat, int] | None = None
    places: Mapping[Seat, int] | None = None
    forfeits: tuple[Seat, ...] = ()


@dataclass(frozen=True)
class Retract:
    to: int


Verdict = Duel | Penalty  # written by the engine alone
Observation = Reveal | Grab | Choice | Recount | Result | Retract  # sent by whoever watches the table
Event = Start | Verdict | Observation
