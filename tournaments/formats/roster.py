"""Reading a list of players: plain names, or rows copied or saved from a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from itertools import islice

from gameplay.rules.refusal import Refusal
from gameplay.rules.refusal import gettext_noop as _
from tournaments.formats.names import Person, fold, tidy

MAX_PLAYERS = 5000
MAX_LENGTH = {"name": 80, "email": 254, "club": 80}
SEPARATORS = "\t;,|"
HEADER_WITHIN = 10  # rows; a title may stand above it
HEADINGS = {
    "name": "name, names, full name, player, players, player name, participant, "
    "όνομα, ονοματεπώνυμο, παίκτης, παίκτες, παίχτης, όνομα παίκτη",
    "first": "first name, given name, μικρό όνομα",
    "last": "last name, surname, family name, επώνυμο, επίθετο",
    "email": "email, mail, email address, ηλεκτρονικό ταχυδρομείο, διεύθυνση email",
    "club": "club, team, σύλλογος, ομάδα, λέσχη",
}
DECORATION = re.compile(r"[-=_*~ ]*|```\w*")
EMAIL = re.compile(r"[^@\s,;]+@[^@\s,;]+\.[^@\s,;]+")

Rows = Iterator[tuple[int, list[str]]]  # each with its line number


def read_roster(text: str) -> list[Person]:
    text = text.removeprefix("\ufeff")
    people = list(islice(_under_header(text) or _without_header(text), MAX_PLAYERS + 1))
    if not people:
        raise Refusal("empty_roster", _("There are no names here. Put one player on each line."))
    if len(people) > MAX_PLAYERS:
        raise Refusal("too_many_players", _("A tournament takes at most %(limit)s players."), limit=MAX_PLAYERS)
    return people


def write_roster(people: list[Person]) -> str:
    """Text that reads back as these people."""
    if not any(person.email or person.club for person in people):
        return "\n".join(person.name for person in people)
    text = io.StringIO()
    rows = [("name", "email", "club"), *((person.name, person.email, person.club) for person in people)]
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def _letters(heading: str) -> str:
    return "".join(filter(str.isalpha, fold(heading)))


COLUMNS = {_letters(word): column for column, words in HEADINGS.items() for word in words.split(",")}


def _rows(text: str, separator: str) -> Rows:
    """The rows that are not empty, nor a line that was drawn in a chat message."""
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            cells = [tidy(cell) for cell in row]
            if not DECORATION.fullmatch("".join(cells)):
                yield reader.line_num, cells
    except csv.Error:
        raise Refusal("bad_row", _("Line %(line)s is too long to be a player."), line=reader.line_num) from None


def _columns(cells: list[str]) -> dict[str, int]:
    """Which column holds what; empty if this row is no header."""
    found = {COLUMNS[word]: at for at, cell in reversed(list(enumerate(cells))) if (word := _letters(cell)) in COLUMNS}
    return found if found.keys() & {"name", "first", "last"} else {}


def _under_header(text: str) -> Iterator[Person] | None:
    candidates = [
        (len(columns), separator, line, columns, len(cells))
        for separator in SEPARATORS
        for line, cells in islice(_rows(text, separator), HEADER_WITHIN)
        if (columns := _columns(cells))
    ]
    if not candidates:
        return None
    _count, separator, header_line, columns, width = max(candidates, key=lambda found: (found[0], found[4]))
    rows = ((line, cells) for line, cells in _rows(text, separator) if line > header_line)
    return (_from_columns(line, cells, columns, width) for line, cells in rows if _columns(cells) != columns)


def _from_columns(line: int, cells: list[str], columns: Mapping[str, int], width: int) -> Person:
    if any(cells[width:]):
        message = _("Line %(line)s has more columns than the header. Put quotes around a name with a comma.")
        raise Refusal("bad_row", message, line=line)
    cell = {column: cells[at] for column, at in columns.items() if at < len(cells)}
    # Beside a surname, "name" is the first name, unless it holds the surname already.
    given, last = cell.get("name") or cell.get("first", ""), cell.get("last", "")
    name = given if "name" in cell and f" {last} " in f" {given} " != f" {last} " else f"{given} {last}".strip()
    return _checked(line, Person(name, cell.get("email", ""), cell.get("club", "")))


def _without_header(text: str) -> Iterator[Person]:
    """Name, then e-mail and club in any order. A comma is part of a name unless an address shows columns."""
    separator = next((mark for mark in "\t;" if mark in text), "," if "@" in text else "\t")
    for line, cells in _rows(text, separator):
        emails = [cell for cell in cells if "@" in cell]
        words = [cell for cell in cells if cell and cell not in emails and not cell.rstrip(".").isdigit()]
        if len(cells) == 1 and not emails:
            words = cells
        if len(emails) > 1 or len(words) > 2:
            message = _("Line %(line)s has too many columns to guess. Add a header: name, email, club.")
            raise Refusal("bad_row", message, line=line)
        name, club = [*words, "", ""][:2]
        yield _checked(line, Person(name, "".join(emails), club))


def _checked(line: int, person: Person) -> Person:
    if not person.name:
        raise Refusal("bad_row", _("Line %(line)s has no name."), line=line)
    for part, limit in MAX_LENGTH.items():
        if len(value := getattr(person, part)) > limit:
            message = _("Line %(line)s: “%(text)s…” is longer than %(limit)s characters.")
            raise Refusal("bad_row", message, line=line, text=value[:20], limit=limit)
    if person.email and not EMAIL.fullmatch(person.email):
        raise Refusal("bad_row", _("Line %(line)s: “%(text)s” is not an e-mail address."), line=line, text=person.email)
    return person
