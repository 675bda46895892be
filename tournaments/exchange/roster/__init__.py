"""Reading a list of players: plain names, or rows copied or saved from a spreadsheet. See docs/files.md."""

from tournaments.exchange.roster.cells import Row, Table
from tournaments.exchange.roster.people import Column, Roster, columns_of, read_table
from tournaments.exchange.roster.text import pasted_table, read_roster, write_roster

__all__ = [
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
