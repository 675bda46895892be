"""From rounds of numbers to the seatings that are published."""

from collections.abc import Sequence
from random import Random

from tournaments.formats.mixer.field import Field, Round
from tournaments.formats.mixer.reveals import balance
from tournaments.formats.seating import Seating


def take_seats(rounds: Sequence[Round], field: Field, random: Random) -> list[Seating]:
    """Tables and seats by lot, but the fuller tables first and the first reveals even."""
    drawn = [[random.sample(table, len(table)) for table in tables] for tables in rounds]
    for tables in drawn:
        random.shuffle(tables)
        tables.sort(key=len, reverse=True)
    balance([table for tables in drawn for table in tables if len(table) > 1], field.reveals)
    return [_named(tables, field.ids) for tables in drawn]


def _named(tables: Round, ids: Sequence[str]) -> Seating:
    return Seating(
        tables=tuple(tuple(ids[player] for player in table) for table in tables if len(table) > 1),
        byes=tuple(ids[table[0]] for table in tables if len(table) == 1),
    )
