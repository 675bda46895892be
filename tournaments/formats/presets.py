"""Ready-made tournaments, fitted to the number of players and the time available."""

from dataclasses import dataclass
from math import ceil, log2

from tournaments.formats.forecast import Forecast, forecast
from tournaments.formats.limits import MAX_CLOCK_MINUTES
from tournaments.formats.rules import Rules
from tournaments.formats.stages import with_defaults

ONE_GROUP_UP_TO, GROUP_SIZE = 16, 8
SMALL_FIELD, LARGE_FIELD = 9, 24


@dataclass(frozen=True)
class PresetCriteria:
    players: int
    minutes: int
    table_size: int = 4
    tables_in_room: int | None = None
    rounds: int | None = None  # of a Swiss or a mixer, if the organiser has a number in mind


@dataclass(frozen=True)
class Preset:
    stages: tuple[Forecast, ...]

    @property
    def rounds(self) -> int:
        return sum(len(stage.tables) for stage in self.stages)

    @property
    def tables(self) -> int:
        return max(stage.most_tables for stage in self.stages)

    @property
    def minutes(self) -> int:
        return sum(stage.minutes for stage in self.stages)


def presets(criteria: PresetCriteria) -> dict[str, Preset]:
    players, size = criteria.players, criteria.table_size

    def preset(*stages: Rules) -> Preset:
        rules = [with_defaults(stage, first=index == 0) for index, stage in enumerate(stages)]
        return Preset(tuple(forecast(rules, players, criteria.tables_in_room)))

    def rounds_within(minutes: int) -> int:
        fitting = minutes // preset(Rules("swiss", size, rounds=1)).minutes
        return criteria.rounds or max(1, min(fitting, _enough_rounds(players)))

    playoff = Rules("knockout", size, players=_playoff_size(players, size))
    qualifying = rounds_within(criteria.minutes - preset(playoff).minutes)
    groups = 1 if players <= ONE_GROUP_UP_TO else ceil(players / GROUP_SIZE)
    after_groups = [playoff] if groups > 1 else []
    offered = {
        "swiss": preset(Rules("swiss", size, rounds_within(criteria.minutes))),
        "championship": preset(Rules("swiss", size, max(qualifying, 1 if criteria.rounds else 3)), playoff),
        "mixer": preset(Rules("mixer", size, rounds_within(criteria.minutes))),
        "school": preset(Rules("swiss", size, rounds_within(criteria.minutes))),
        "round_robin": preset(Rules("round_robin", size, groups=groups, seeding="random"), *after_groups),
        "knockout": preset(Rules("knockout", size, seeding="random")),
        "double_elimination": preset(
            Rules("double_elimination", 4 if size == 4 else 2, reset=size < 4, seeding="random")
        ),
        "open_play": preset(Rules("open_play", size, minutes=min(criteria.minutes, MAX_CLOCK_MINUTES))),
    }
    return {name: each for name, each in offered.items() if name != "championship" or players > size}


def suggestion(criteria: PresetCriteria, offered: dict[str, Preset]) -> str:
    """Name the most thorough preset that fits the time. Swiss is the default, because it keeps everybody playing."""
    fits = {name for name, preset in offered.items() if preset.minutes <= criteria.minutes}
    if "round_robin" in fits and criteria.table_size < criteria.players <= SMALL_FIELD:
        return "round_robin"
    if "championship" in fits and criteria.players >= LARGE_FIELD:
        return "championship"
    return "swiss"


def _enough_rounds(players: int) -> int:
    return max(4, ceil(log2(players)))


def _playoff_size(players: int, table_size: int) -> int:
    """Return the playoff's size: a full bracket for at most a quarter of the field, or else just a final."""
    brackets = (3, 9) if table_size == 3 else (2, 4, 8, 16)
    return max(size for size in brackets if size <= max(table_size, players / 4))
