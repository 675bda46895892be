"""The next round of a Swiss, a mixer or a round robin."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from hashlib import sha256

from gameplay.rules.refusal import Refusal
from gameplay.rules.refusal import gettext_noop as _
from tournaments.formats import mixer, round_robin, swiss
from tournaments.formats.seating import Constraints, Seating, table_sizes
from tournaments.formats.snake import snake
from tournaments.formats.stages import Rules


@dataclass(frozen=True)
class Schedule:
    """A stage's rounds, past and planned. The plan holds while its terms do and its rounds are played as planned."""

    terms: str = ""
    rounds: tuple[Seating, ...] = ()


@dataclass(frozen=True)
class Brief:
    """Everything that a draw depends on."""

    rules: Rules
    seeds: Sequence[str]  # the stage's players, best first
    points: Mapping[str, Fraction]  # of those who are to be seated
    awarded_byes: Sequence[str]
    history: Sequence[Seating]  # earlier stages too: people remember whom they have met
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


def draw(brief: Brief) -> tuple[Seating, Schedule]:
    """The round, and the schedule to keep for the next one."""
    if brief.rules.format == "swiss":
        points = brief.points if brief.played or brief.rules.seeding == "random" else _by_seed(brief)
        later_rounds = max((brief.rules.rounds or 0) - brief.played - 1, 0)
        seating = swiss.draw(points, brief.history, brief.rules.table_size, brief.seed, brief.constraints, later_rounds)
        schedule = Schedule()
    else:
        schedule = brief.schedule if _still_holds(brief) else Schedule(terms_of(brief), _plan(brief))
        seating = schedule.rounds[brief.played]
    return replace(seating, byes=(*seating.byes, *brief.awarded_byes)), schedule


def _by_seed(brief: Brief) -> dict[str, Fraction]:
    """Made-up points, equal within each table of a snake, so that the best seeds start apart."""
    sizes = table_sizes(len(brief.field), brief.rules.table_size)
    tables = [*snake(brief.field[: sum(sizes)], len(sizes)), brief.field[sum(sizes) :]]
    ordered = sorted(tables, key=len, reverse=True)
    return {entry: Fraction(-number) for number, table in enumerate(ordered) for entry in table}


def terms_of(brief: Brief) -> str:
    apart = sorted(map(sorted, brief.constraints.apart))
    rules = brief.rules.table_size, brief.rules.rounds
    return sha256(repr((rules, brief.field, apart, sorted(brief.constraints.pins.items()))).encode()).hexdigest()


def _still_holds(brief: Brief) -> bool:
    planned = brief.schedule.rounds
    as_planned = all(
        set(done.tables) == set(plan.tables) for done, plan in zip(brief.stage_history, planned, strict=False)
    )
    return brief.schedule.terms == terms_of(brief) and len(planned) > brief.played and as_planned


def _plan(brief: Brief) -> tuple[Seating, ...]:
    rules = brief.rules
    if rules.format == "mixer":
        left = (rules.rounds or 0) - brief.played
        ahead = mixer.schedule(brief.field, left, rules.table_size, brief.seed, brief.history, brief.constraints)
    else:
        groups = [[entry for entry in group if entry in brief.points] for group in rules.grouped(brief.seeds)]
        ahead = round_robin.schedule(groups, rules.table_size, brief.seed, brief.stage_history)
    if not ahead:
        raise Refusal("all_have_met", _("Everybody in this round has met. Only those who sit out have games left."))
    return (*brief.stage_history, *ahead)
