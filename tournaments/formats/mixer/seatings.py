"""Turns rounds of player numbers into the seatings that are published."""

from collections.abc import Sequence
from random import Random

from tournaments.formats.mixer.field import Field, Round
from tournaments.formats.mixer.reveals import balance
from tournaments.formats.seating import Seating


def take_seats(rounds: Sequence[Round], field: Field, random: Random) -> list[Seating]:
    """Shuffle the tables and seats, then put the fuller tables first and even out the first reveals."""
    drawn = [[random.sample(table, len(table)) for table in tables] for tables in rounds]
    for tables in drawn:
        random.shuffle(tables)
        tables.sort(key=len, reverse=True)
    balance([table for tables in drawn for table in tables if len(table) > 1], field.reveals)
    return [_to_seating(tables, field.ids) for tables in drawn]


def _to_seating(tables: Round, ids: Sequence[str]) -> Seating:
    return Seating(
        tables=tuple(tuple(ids[player] for player in table) for table in tables if len(table) > 1),
        byes=tuple(ids[table[0]] for table in tables if len(table) == 1),
    )
