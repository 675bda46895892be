"""The two bracket formats: knock-out and double elimination."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from gameplay.rules.refusal import Refusal, Sentence
from gameplay.rules.refusal import gettext_noop as _
from tournaments.formats.brackets import plans
from tournaments.formats.rules import Rules
from tournaments.formats.spec import FormatSpec


def _plan_knockout(rules: Rules, players: int) -> plans.Plan:
    return plans.knockout(players, rules.table_size, rules.advance or 1, rules.third_place)


def _plan_double_elimination(rules: Rules, players: int) -> plans.Plan:
    return plans.double_elimination(players, rules.table_size, rules.reset)


def _check_knockout(rules: Rules) -> None:
    half = rules.table_size // 2
    if (rules.advance or 1) > half:
        message = _("At most half of a table can go on: %(most)s from a table of %(size)s.")
        raise Refusal("bad_stage", message, most=half, size=rules.table_size)


def _check_double_elimination(rules: Rules) -> None:
    if rules.table_size == 3 or rules.advance not in (None, rules.table_size // 2):
        raise Refusal("bad_stage", _("Double elimination is played at tables of 2, or of 4 with two going on."))
    if rules.reset and rules.table_size != 2:
        raise Refusal("bad_stage", _("Only a final of two players can be reset."))


def _tables_by_round(plan: Callable[[Rules, int], plans.Plan], rules: Rules, players: int) -> tuple[int, ...]:
    return tuple(Counter(node.round for node in plan(rules, players)).values())


def _describe(rules: Rules, *, lower_bracket: bool = False) -> list[Sentence]:
    if rules.advance == 1:
        texts = [_("From each table of %(size)s, the winner goes on.")]
    else:
        texts = [_("From each table of %(size)s, the best %(advance)s go on.")]
    if lower_bracket:
        texts.append(
            _(
                "The others drop to the lower bracket, and are out if they lose there. "
                "The two brackets meet in the final."
            )
        )
    if rules.reset:
        texts.append(_("If the lower bracket's player wins the final, it is played once more."))
    if rules.third_place:
        texts.append(_("Those who just miss the final play for the next places."))
    texts.append(_("A shared place goes to the better seed, and a forfeit never goes on."))
    return [Sentence(text, {"size": rules.table_size, "advance": rules.advance}) for text in texts]


KNOCKOUT = FormatSpec(
    name="knockout",
    label=_("Knock-out"),
    options={"advance", "third_place"},
    first_seeding="manual",
    page="bracket",
    describe=_describe,
    tables_by_round=partial(_tables_by_round, _plan_knockout),
    plan=_plan_knockout,
    check_rules=_check_knockout,
    last_rounds=(_("Final"), _("Semi-finals")),
)
DOUBLE_ELIMINATION = FormatSpec(
    name="double_elimination",
    label=_("Double elimination"),
    options={"advance", "reset"},
    first_seeding="manual",
    page="bracket",
    describe=partial(_describe, lower_bracket=True),
    tables_by_round=partial(_tables_by_round, _plan_double_elimination),
    plan=_plan_double_elimination,
    check_rules=_check_double_elimination,
)
