"""The interface that every format offers to the rest of the project. `registry` lists the formats."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from gameplay.rules.refusal import Sentence
from gameplay.rules.refusal import gettext_noop as _
from tournaments.formats.brackets.plans import Plan
from tournaments.formats.draw_input import DrawInput, Schedule
from tournaments.formats.rules import Rules
from tournaments.formats.seating import Seating, table_sizes

# The fields of `Rules` that only some formats use.
OPTIONS = {"rounds", "advance", "groups", "third_place", "reset", "minutes", "patience_seconds", "best_games"}


@dataclass(frozen=True, kw_only=True)
class FormatSpec:
    """One format. It has either `draw`, to draw one round at a time, or `plan`, to lay out a whole bracket."""

    name: str  # This is the name that the database and the API use.
    label: str
    options: set[str]  # These are the members of OPTIONS that the format uses.
    first_seeding: Literal["random", "manual"]  # This is the default seeding in a tournament's first stage.
    page: Literal["standings", "schedule", "cross_table", "bracket"]  # What its own public page shows.
    describe: Callable[[Rules], list[Sentence]]  # This explains the rules to the players.
    # This estimates each round's tables for a number of players.
    tables_by_round: Callable[[Rules, int], tuple[int, ...]]
    draw: Callable[[DrawInput], tuple[Seating, Schedule]] | None = None
    plan: Callable[[Rules, int], Plan] | None = None
    # Both checks raise a Refusal: the first for invalid rules, the second for an unsuitable number of players.
    check_rules: Callable[[Rules], None] = lambda rules: None
    check_players: Callable[[Rules, int], None] = lambda rules, players: None
    draws_categories_apart: bool = False  # Whether `draw` follows `Constraints.categories`.
    draws_by_points: bool = False  # Whether a later round's tables follow from the earlier results.
    # If this is set, the number of rounds depends on the field, and a round with no opponent scores nothing.
    until_all_have_met: bool = False
    has_queue: bool = False  # If this is set, its one round lasts for `minutes`, and is seated from a queue.
    last_rounds: tuple[str, ...] = ()  # The names of its last rounds, the very last first.

    def __post_init__(self) -> None:
        assert bool(self.draw) != bool(self.plan), "A format needs exactly one of `draw` and `plan`."

    @property
    def is_bracket(self) -> bool:
        return self.plan is not None

    @property
    def has_rounds(self) -> bool:
        """Whether it is drawn a round at a time, so that a player can sit one out or have a bye."""
        return not (self.is_bracket or self.has_queue)


def tables_in_fixed_rounds(rules: Rules, players: int) -> tuple[int, ...]:
    """Return the number of tables in each round, for a format in which everybody plays all the stage's `rounds`."""
    return (len(table_sizes(players, rules.table_size)),) * (rules.rounds or 0)


def describe_rounds(rules: Rules) -> Sentence:
    if rules.rounds == 1:
        return Sentence(_("One round at tables of %(size)s."), {"size": rules.table_size})
    return Sentence(_("%(rounds)s rounds at tables of %(size)s."), {"rounds": rules.rounds, "size": rules.table_size})
