"""Events about a round: its draw, its seats and its clock."""

from dataclasses import dataclass

from tournaments.events.base import Audience, Event, PlayerEvent, PlayerRoundEvent, RoundEvent


@dataclass(frozen=True, kw_only=True)
class DrawScheduled(Event):
    action = "scheduled"
    changes_scores = False

    time: str


class DrawUnscheduled(Event):
    action = "unscheduled"
    changes_scores = False


class DrawRequested(RoundEvent):
    action = "requested"
    audience = Audience.STAFF
    changes_scores = False


@dataclass(frozen=True, kw_only=True)
class Drawn(RoundEvent):
    action = "drawn"
    audience = Audience.STAFF
    changes_scores = False

    seed: int


class DrawFailed(RoundEvent):
    action = "draw_failed"
    audience = Audience.STAFF
    changes_scores = False


class DrawDiscarded(RoundEvent):
    action = "discarded"
    audience = Audience.STAFF
    changes_scores = False


class RoundPublished(RoundEvent):
    action = "published"


class RoundWithdrawn(RoundEvent):
    action = "withdrawn"


class RoundFinished(RoundEvent):
    """The round's last result is in."""

    audience = Audience.STAFF


class TablesSeated(PlayerEvent):
    """A result has sent these players on to a later table of the bracket, or given them a bye."""

    audience = Audience.STAFF


@dataclass(frozen=True, kw_only=True)
class TablesAdded(RoundEvent):
    """A published round has new tables, for whatever reason. The event that gives the reason refreshes the pages."""

    audience = Audience.PLAYERS
    changes_scores = False

    matches: list[str]


@dataclass(frozen=True, kw_only=True)
class GamesVoided(Event):
    """Tables were reseated or removed. The event that gives the reason refreshes the pages."""

    audience = Audience.PLAYERS
    changes_scores = False

    games: list[str]


class TableFreed(PlayerEvent):
    """A game has ended at the table for which these players of a later wave are waiting."""

    audience = Audience.PLAYERS
    changes_scores = False


class Swapped(PlayerRoundEvent):
    action = "swapped"


@dataclass(frozen=True, kw_only=True)
class Seated(PlayerRoundEvent):
    action = "seated"

    table: int


class Unseated(PlayerRoundEvent):
    action = "unseated"


@dataclass(frozen=True, kw_only=True)
class ClockEvent(RoundEvent):
    changes_scores = False

    minutes: int


class ClockStarted(ClockEvent):
    action = "clock_started"


class ClockPaused(ClockEvent):
    action = "clock_paused"


class ClockResumed(ClockEvent):
    action = "clock_resumed"


class ClockExtended(ClockEvent):
    action = "clock_extended"


class ClockRemoved(ClockEvent):
    action = "clock_removed"


@dataclass(frozen=True, kw_only=True)
class TimeRanOut(RoundEvent):
    action = "overtime"
    changes_scores = False

    tables: str
