"""What the rest of the product may ask of a format. `registry` lists the formats."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from gameplay.rules.refusal import Sentence
from gameplay.rules.refusal import gettext_noop as _
from tournaments.formats.brackets.plans import Plan
from tournaments.formats.draw_input import DrawInput, Schedule
from tournaments.formats.rules import Rules
from tournaments.formats.seating import Seating, table_sizes

OPTIONS = {"rounds", "advance", "groups", "third_place", "reset"}  # The fields of `Rules` that only some formats use.


@dataclass(frozen=True, kw_only=True)
class FormatSpec:
    """One format. It has either `draw`, to draw one round at a time, or `plan`, to lay out a whole bracket."""

    name: str  # As the database and the API spell it.
    label: str
    options: set[str]  # Those of OPTIONS that it uses.
    first_seeding: Literal["random", "manual"]  # The default, in a tournament's first stage.
    page: Literal["standings", "schedule", "cross_table", "bracket"]  # What its own public page shows.
    describe: Callable[[Rules], list[Sentence]]  # Its rules, for the players.
    tables_by_round: Callable[[Rules, int], tuple[int, ...]]  # For this many players. An estimate will do.
    draw: Callable[[DrawInput], tuple[Seating, Schedule]] | None = None
    plan: Callable[[Rules, int], Plan] | None = None
    check_rules: Callable[[Rules], None] = lambda rules: None  # It raises a Refusal.
    check_players: Callable[[Rules, int], None] = lambda rules, players: None  # So does this, for a number of players.
    draws_by_points: bool = False  # Whether a later round's tables follow from the earlier results.
    until_all_have_met: bool = False  # Then its length follows the field, and a round with no opponent scores nothing.
    last_rounds: tuple[str, ...] = ()  # The names of its last rounds, the very last first.

    def __post_init__(self) -> None:
        assert bool(self.draw) != bool(self.plan), "A format needs exactly one of `draw` and `plan`."

    @property
    def is_bracket(self) -> bool:
        return self.plan is not None


def tables_in_fixed_rounds(rules: Rules, players: int) -> tuple[int, ...]:
    """For a format in which everybody plays in each of the stage's `rounds`."""
    return (len(table_sizes(players, rules.table_size)),) * (rules.rounds or 0)


def describe_rounds(rules: Rules) -> Sentence:
    if rules.rounds == 1:
        return Sentence(_("One round at tables of %(size)s."), {"size": rules.table_size})
    return Sentence(_("%(rounds)s rounds at tables of %(size)s."), {"rounds": rules.rounds, "size": rules.table_size})
