"""Events about the queue of open play."""

from dataclasses import dataclass

from tournaments.events.base import Audience, Event, PlayerEvent


class JoinedQueue(PlayerEvent):
    action = "queue_joined"
    audience = Audience.STAFF
    changes_scores = False


class LeftQueue(PlayerEvent):
    action = "queue_left"
    audience = Audience.STAFF
    changes_scores = False


class QueueClosed(Event):
    """No more tables are seated. Those in play finish."""

    action = "queue_closed"


class QueueReopened(Event):
    action = "queue_reopened"


@dataclass(frozen=True, kw_only=True)
class SatDown(PlayerEvent):
    """Staff have added a game among people who chose each other."""

    action = "sat_down"
    audience = Audience.STAFF

    table: int


@dataclass(frozen=True, kw_only=True)
class NoShow(PlayerEvent):
    action = "no_show"
    audience = Audience.STAFF

    table: int


@dataclass(frozen=True, kw_only=True)
class GameCancelled(PlayerEvent):
    """A table with no result was removed, and its players are back in the queue."""

    action = "game_cancelled"
    audience = Audience.STAFF

    table: int
