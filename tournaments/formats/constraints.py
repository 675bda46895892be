"""The organiser's constraints: whether they can hold, and where a seating breaks them."""

from collections.abc import Collection, Iterable, Sequence
from itertools import combinations

from gameplay.rules.refusal import Refusal
from gameplay.rules.refusal import gettext_noop as _
from tournaments.formats.seating import Constraints, Seating, Table


def among(constraints: Constraints, field: Iterable[str]) -> Constraints:
    """Return the constraints without the players who are not in the field."""
    players = frozenset(field)
    groups = (group & players for group in constraints.apart)
    return Constraints(
        apart=tuple(group for group in groups if len(group) > 1),
        pins={player: number for player, number in constraints.pins.items() if player in players},
    )


def pinned_tables(constraints: Constraints) -> dict[int, Table]:
    """Map each table number to the players pinned there, the fullest table first."""
    tables: dict[int, Table] = {}
    for player, number in sorted(constraints.pins.items()):
        tables[number] = (*tables.get(number, ()), player)
    return dict(sorted(tables.items(), key=lambda item: (-len(item[1]), item[0])))


def together(seating: Seating, constraints: Constraints) -> tuple[tuple[str, str], ...]:
    """Return the pairs who share a table although they should be kept apart."""
    return tuple(
        (one, other)
        for table in seating.tables
        for one, other in combinations(sorted(table), 2)
        if any(one in group and other in group for group in constraints.apart)
    )


def misplaced(seating: Seating, constraints: Constraints) -> tuple[str, ...]:
    """Return the pinned players who sit at another table than their own."""
    return tuple(
        player
        for number, table in enumerate(seating.tables, 1)
        for player in table
        if constraints.pins.get(player, number) != number
    )


def numbered(tables: Sequence[Table], constraints: Constraints) -> tuple[Table, ...]:
    """Order the tables so that each one with a pinned player has that number. The others keep their order."""
    pins = constraints.pins
    pinned = {pins[player]: table for table in tables for player in table if player in pins}
    others = (table for table in tables if pins.keys().isdisjoint(table))
    return tuple(pinned.get(number) or next(others) for number in range(1, len(tables) + 1))


def check(constraints: Constraints, sizes: Sequence[int], byes: int = 0) -> None:
    """Raise a Refusal for constraints that are plainly impossible.

    The constraints must name only players in the field, and `sizes` must be largest first.
    """
    pinned = pinned_tables(constraints)
    for number, players in pinned.items():
        _check_table_exists(number, players, len(sizes))
    for (number, players), seats in zip(pinned.items(), sizes, strict=False):
        _check_pins_fit(number, players, seats)
        _check_pins_may_meet(number, players, constraints)
    for group in constraints.apart:
        _check_enough_tables(group, len(sizes), byes)


def unmet(constraints: Constraints) -> Refusal:
    """Build the refusal for constraints that pass `check` but for which no draw was found."""
    return Refusal(
        "constraints_unmet",
        _("No draw was found that meets every constraint on %(players)s. Remove one and draw again."),
        players=tuple(sorted(set(constraints.pins).union(*constraints.apart))),
    )


def _check_table_exists(number: int, players: Table, tables: int) -> None:
    if not 1 <= number <= tables:
        raise Refusal(
            "no_such_table",
            _("%(players)s cannot sit at table %(table)s: the last table of this round is %(last)s."),
            players=players,
            table=number,
            last=tables,
        )


def _check_pins_fit(number: int, players: Table, seats: int) -> None:
    if len(players) > seats:
        raise Refusal(
            "too_many_pinned",
            _("%(players)s are pinned to table %(table)s, which has only %(seats)s seats this round."),
            players=players,
            table=number,
            seats=seats,
        )


def _check_pins_may_meet(number: int, players: Table, constraints: Constraints) -> None:
    if pairs := together(Seating((players,)), constraints):
        raise Refusal(
            "pinned_but_apart",
            _("%(players)s must be kept apart, but both are pinned to table %(table)s."),
            players=pairs[0],
            table=number,
        )


def _check_enough_tables(group: Collection[str], tables: int, byes: int) -> None:
    if len(group) > tables + byes:
        raise Refusal(
            "too_many_apart",
            _("This round has too few tables to keep %(players)s apart."),
            players=tuple(sorted(group)),
        )
