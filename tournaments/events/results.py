"""Events at a table, and what follows from its result."""

from collections.abc import Iterable
from dataclasses import dataclass

from gameplay.rules.codec import Json
from tournaments.events.base import Audience, Event, RoundEvent, TableEvent


class GameStarted(TableEvent):
    """The game's first card is logged."""

    audience = Audience.PLAYERS


@dataclass(frozen=True, kw_only=True)
class ResultRecorded(TableEvent):
    action = "result"
    audience = Audience.PLAYERS
    changes_scores = True

    result: list[Json]
    was: list[Json]


class ResultCorrected(ResultRecorded):
    action = "corrected"
    audience = Audience.EVERYBODY


class ResultTakenBack(ResultRecorded):
    action = "result_taken_back"
    audience = Audience.EVERYBODY


@dataclass(frozen=True, kw_only=True)
class DependentsEvent(Event):
    """The organiser has decided what happens to the later tables that a correction affects."""

    spots: list[tuple[int, str]]


class DependentsReseated(DependentsEvent):
    action = "dependents_reseat"


class DependentsKept(DependentsEvent):
    action = "dependents_keep"


class DependentsVoided(DependentsEvent):
    action = "dependents_void"


class StandingsComputed(Event):
    """The stored standings have caught up with the results."""

    audience = Audience.PLAYERS
    changes_scores = False


@dataclass(frozen=True, kw_only=True)
class PodiumMoved(Event):
    """A new release's rules have changed a finished tournament's first places, from `others` to `players`."""

    action = "podium_moved"
    changes_scores = False

    players: list[str]
    others: list[str]


@dataclass(frozen=True, kw_only=True)
class ConflictEvent(TableEvent):
    """An event about a conflicting submission, which is a version of a game that differs from its log."""

    result: list[Json]


class ConflictKept(ConflictEvent):
    action = "version"


class LateResultKept(ConflictEvent):
    action = "late_result"


class LateCardsKept(TableEvent):
    """More cards have come for a void game. The audit log has a line for the first of them, and for a result."""

    audience = Audience.PLAYERS


@dataclass(frozen=True, kw_only=True)
class ReportKept(ConflictEvent):
    """A player's report was still waiting when its table was reseated or withdrawn."""

    action = "report_kept"

    players: list[str]


class GameStopped(TableEvent):
    """The game was in play when its table was reseated or withdrawn."""

    action = "game_stopped"


class ConflictUsed(ConflictEvent):
    action = "version_used"
    changes_scores = True


class ConflictSetAside(ConflictEvent):
    action = "version_set_aside"


class LogCompleted(TableEvent):
    action = "log_completed"


class ResultReported(TableEvent):
    """A player has entered a result, which waits for a second player to confirm it."""

    audience = Audience.PLAYERS


@dataclass(frozen=True, kw_only=True)
class ReportConfirmed(TableEvent):
    action = "confirmed"
    audience = Audience.PLAYERS

    players: list[str]
    others: list[str]


@dataclass(frozen=True, kw_only=True)
class RefereeCalled(TableEvent):
    action = "called"

    players: list[str]


class ReportDisputed(RefereeCalled):
    action = "disputed"


@dataclass(frozen=True, kw_only=True)
class CallEvent(RoundEvent):
    """Staff have dealt with a table's call."""

    audience = Audience.STAFF
    changes_scores = False

    table: str
    seated: list[str]

    def details(self) -> Json:
        return {"round": self.round, "table": self.table}

    def entry_ids(self) -> Iterable[str]:
        return self.seated


class CallAnswered(CallEvent):
    action = "answered"


class CallPassedUp(CallEvent):
    action = "passed_up"


class ReadinessChanged(TableEvent):
    """A player has come to an online table that waits to start, or has left it."""

    audience = Audience.PLAYERS

    def entry_ids(self) -> Iterable[str]:
        return ()


class MarkedOnline(TableEvent):
    action = "online"


class MarkedOffline(TableEvent):
    action = "offline"
