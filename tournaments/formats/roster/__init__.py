"""Reading a list of players: plain names, or rows copied or saved from a spreadsheet. See docs/files.md."""

from tournaments.formats.roster.cells import Row, Table
from tournaments.formats.roster.people import MAX_LENGTH, MAX_PLAYERS, Column, Roster, columns_of, read_table
from tournaments.formats.roster.text import pasted_table, read_roster, write_roster

__all__ = [
    "MAX_LENGTH",
    "MAX_PLAYERS",
    "Column",
    "Roster",
    "Row",
    "Table",
    "columns_of",
    "pasted_table",
    "read_roster",
    "read_table",
    "write_roster",
]
