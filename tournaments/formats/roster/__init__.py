"""Reading a list of players: plain names, or rows copied or saved from a spreadsheet. See docs/files.md."""

from tournaments.formats.roster.people import MAX_LENGTH, MAX_PLAYERS
from tournaments.formats.roster.text import read_roster, write_roster

__all__ = ["MAX_LENGTH", "MAX_PLAYERS", "read_roster", "write_roster"]
