"""What a stage can be, and how long it takes."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from gameplay.rules.refusal import Refusal
from gameplay.rules.refusal import gettext_noop as _
from tournaments.formats import round_robin
from tournaments.formats.brackets import plans
from tournaments.formats.seating import table_sizes
from tournaments.formats.snake import snake

BRACKETS = ("knockout", "double_elimination")
COUNTED = ("swiss", "mixer")  # the organiser says how many rounds
DEPENDENT_RULES = {"advance", "reset"}  # What they allow depends on the format and the table size.
DEFAULT_ROUNDS = 4
MAX_GROUP = 128
GAME_MINUTES, CHANGEOVER_MINUTES = 10, 5


@dataclass(frozen=True)
class Rules:
    format: str = "swiss"
    table_size: int = 4
    rounds: int | None = None
    players: int | None = None  # the cut into this stage; None: everyone
    advance: int | None = None
    games: int = 1  # in each match
    groups: int = 1
    third_place: bool = False
    reset: bool = False
    seeding: str = ""
    online: bool = False

    def plan(self, players: int) -> plans.Plan:
        if self.format == "double_elimination":
            return plans.double_elimination(players, self.table_size, self.reset)
        return plans.knockout(players, self.table_size, self.advance or 1, self.third_place)

    def grouped(self, seeds: Sequence[str]) -> list[list[str]]:
        return snake(seeds, self.groups)


def revised(rules: Rules, wanted: Mapping[str, Any]) -> Rules:
    """A rule that is not mentioned goes back to its default if it could refuse a new format or table size."""
    new = replace(rules, **wanted)
    if (new.format, new.table_size) == (rules.format, rules.table_size):
        return new
    return replace(new, **{name: getattr(Rules, name) for name in DEPENDENT_RULES - wanted.keys()})


def settled(rules: Rules, *, first: bool) -> Rules:
    """With defaults filled in, and without what the format has no use for."""
    half, double = rules.table_size // 2, rules.format == "double_elimination"
    if double and (rules.table_size == 3 or rules.advance not in (None, half)):
        raise Refusal("bad_stage", _("Double elimination is played at tables of 2, or of 4 with two going on."))
    if rules.format == "knockout" and (rules.advance or 1) > half:
        message = _("At most half of a table can go on: %(most)s from a table of %(size)s.")
        raise Refusal("bad_stage", message, most=half, size=rules.table_size)
    if double and rules.reset and rules.table_size != 2:
        raise Refusal("bad_stage", _("Only a final of two players can be reset."))
    if first and rules.seeding == "standings":
        raise Refusal("bad_stage", _("The first stage has no stage before it to be seeded from."))
    usual_seeding = "standings" if not first else "random" if rules.format in COUNTED else "manual"
    return replace(
        rules,
        rounds=(rules.rounds or DEFAULT_ROUNDS) if rules.format in COUNTED else None,
        advance=(rules.advance or half) if rules.format in BRACKETS else None,
        groups=rules.groups if rules.format == "round_robin" else 1,
        third_place=rules.third_place and rules.format == "knockout",
        reset=rules.reset and double,
        seeding=rules.seeding or usual_seeding,
    )


def check_groups(rules: Rules, players: int) -> None:
    if rules.format == "round_robin" and players < 2 * rules.groups:
        message = _("%(groups)s groups need at least %(least)s players.")
        raise Refusal("too_many_groups", message, groups=rules.groups, least=2 * rules.groups)
    if rules.format == "round_robin" and players > MAX_GROUP * rules.groups:
        raise Refusal("group_too_large", _("A group takes at most %(most)s players. Use more groups."), most=MAX_GROUP)


@dataclass(frozen=True)
class Forecast:
    rules: Rules
    players: int
    tables: tuple[int, ...]  # in each round
    minutes: int

    @property
    def most_tables(self) -> int:
        return max(self.tables, default=0)


def forecast(
    stages: Sequence[Rules], players: int, tables_in_room: int | None = None, round_minutes: int | None = None
) -> Iterator[Forecast]:
    """An upper estimate where the number of games depends on the results."""
    for rules in stages:
        players = min(players, rules.players or players)
        tables = _tables_by_round(rules, players) if players > 1 else ()
        waves = sum(-(-count // (tables_in_room or count)) for count in tables)
        yield Forecast(
            rules,
            players,
            tables,
            waves * ((round_minutes or GAME_MINUTES * rules.games) + CHANGEOVER_MINUTES),
        )


def _tables_by_round(rules: Rules, players: int) -> tuple[int, ...]:
    if rules.format in BRACKETS:
        return tuple(Counter(node.round for node in rules.plan(players)).values())
    sizes = [len(group) for group in snake(range(players), rules.groups) if len(group) > 1] or [players]
    rounds = rules.rounds or round_robin.rounds_estimate(max(sizes), rules.table_size)
    return (sum(len(table_sizes(size, rules.table_size)) for size in sizes),) * rounds
