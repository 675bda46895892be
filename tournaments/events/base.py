"""What every event has in common."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import ClassVar

from gameplay.rules.codec import Json
from tournaments.models import MatchGame


class Audience(IntEnum):
    """Whose pages must show an event at once. Other pages may lag by a few seconds in a large tournament."""

    PLAYERS = 0  # Only the players whom the event names. Such an event changes no entry.
    STAFF = 1  # Those players, the desk and the referees.
    EVERYBODY = 2  # Every page, which includes the personal page of every player.


@dataclass(frozen=True, kw_only=True)
class Event:
    """Something that happened in a tournament. The defaults are the safe ones: it may have changed anything."""

    action: ClassVar[str] = ""  # Its stored name in the audit log. An event with none is not logged.
    audience: ClassVar[Audience] = Audience.EVERYBODY
    changes_scores: ClassVar[bool] = True  # Whether the standings or the tournament's status may have changed.

    reason: str = ""

    def details(self) -> Json:
        """Return what the audit log stores. People are named by entry id, so that a name can be changed or erased."""
        return {name: value for name, value in vars(self).items() if name != "reason"}

    def entry_ids(self) -> Iterable[str]:
        """The entries whose personal pages it changes."""
        return ()


@dataclass(frozen=True, kw_only=True)
class PlayerEvent(Event):
    players: list[str]

    def entry_ids(self) -> Iterable[str]:
        return self.players


@dataclass(frozen=True, kw_only=True)
class PlayerRoundEvent(PlayerEvent):
    round: int


@dataclass(frozen=True, kw_only=True)
class RoundEvent(Event):
    round: int


@dataclass(frozen=True, kw_only=True)
class TableEvent(Event):
    """An event at one game, which concerns everybody who sits there."""

    audience = Audience.STAFF
    changes_scores = False

    game: MatchGame

    def details(self) -> Json:
        return {**super().details(), **self.game.where}

    def entry_ids(self) -> Iterable[str]:
        return list(self.game.game.snapshot["players"].values())
