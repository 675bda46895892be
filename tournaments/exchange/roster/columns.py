"""Works out what each column of a roster holds, from the header or else from the cells."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from gameplay.rules.refusal import Refusal
from gameplay.rules.refusal import gettext_noop as _
from tournaments.exchange.roster.cells import (
    MAX_COLUMNS,
    Row,
    is_nothing,
    is_remark,
    is_words,
    looks_like_email,
    mostly,
)
from tournaments.exchange.roster.headings import NAMES, Header, asks_club, asks_name, may_ask_email
from tournaments.formats.names import Person, fold

SAMPLE = 200  # rows that show what a column holds
# What an organiser can say that a column holds.
KINDS = ("name", "first", "last", "email", "club", "grade", "category", "alias", "status")
ADDRESS_AFTER_NAME = re.compile(r"(.*?)[-–:, ]{0,2}[ <(]([^\s<>()]+@[^\s<>()]+)[>)]?")


@dataclass(frozen=True)
class HeaderColumns:
    """The columns of a roster with a header, by kind. Where a kind has several, the first that is filled counts."""

    columns: dict[str, list[int]]
    width: int

    def person(self, row: Row) -> Person:
        if any(row.cells[self.width :]):
            raise Refusal(
                "bad_row", _("there are more columns than in the header. Put quotes around a name with a comma.")
            )
        email, alias, category = (next(self._given(row, kind), "") for kind in ("email", "alias", "category"))
        name = self._name(row)
        return Person(name or alias, email, self._club(row), alias if name else "", _whole(category))

    def status(self, row: Row) -> str:
        return next(self._cells(row, "status"), "")

    def kinds(self, rows: Sequence[Row]) -> dict[int, str]:
        """Return what each filled column was taken for, as one of KINDS."""
        found = {column: kind for kind, columns in self.columns.items() for column in columns}
        filled = {column: kind for column, kind in found.items() if any(row.at(column) for row in rows)}
        plain = {"full": "name", "player": "name", "team": "club", "nickname": "name"}
        if {"full", "name", "player", "first", "last"}.intersection(filled.values()):
            plain["nickname"] = ""
        return {column: plain.get(kind, kind) for column, kind in filled.items()}

    def _cells(self, row: Row, *kinds: str) -> Iterator[str]:
        return (cell for kind in kinds for column in self.columns.get(kind, ()) if (cell := row.at(column)))

    def _given(self, row: Row, *kinds: str) -> Iterator[str]:
        return (cell for cell in self._cells(row, *kinds) if not is_nothing(cell))

    def _club(self, row: Row) -> str:
        """Return the club or class. The year "Δ" and the class "1" make "Δ1", but "Δ" and "Δ1" do too."""
        club, grade = next(self._given(row, "club", "team"), ""), next(self._given(row, "grade"), "")
        if grade and (len(club) == 1 or club.isdecimal()):
            return f"{grade}-{club}" if grade[-1].isdecimal() == club.isdecimal() else f"{grade}{club}"
        return club or grade

    def _name(self, row: Row) -> str:
        full, name, player, first, last, nickname, _alias = (next(self._cells(row, kind), "") for kind in NAMES)
        if full or (first and last):
            return full or f"{first} {last}"
        # Beside a surname, "name" is the first name, unless it holds the surname already.
        given = name or player or first
        whole = f" {fold(last)} " in f" {fold(given)} " and fold(given) != fold(last)
        return (given if whole else f"{given} {last}".strip()) or nickname


def _whole(cell: str) -> str:
    """Return the age 9 as "9", although a spreadsheet may have written it as "9.0"."""
    return re.sub(r"^(\d+)[.,]0+$", r"\1", cell)


def by_header(header: Header, rows: Sequence[Row]) -> HeaderColumns:
    rows = rows[:SAMPLE]
    columns = _by_kind(header.kinds)
    _drop_numberings(columns, rows)
    _read_as_a_school(columns, rows)

    def asking(asks: Callable[[str], bool], looks: Callable[[str], bool]) -> list[int]:
        unknown = (column for column, kind in enumerate(header.kinds) if not kind)
        return [column for column in unknown if asks(header.row.at(column)) and mostly(looks, rows, column)]

    # A form adds an empty "Name" of its own when it is answered without signing in.
    named = (column for kind in ("full", "name", "player", "first") for column in columns.get(kind, ()))
    if not any(row.at(column) for column in named for row in rows):
        columns.setdefault("name", []).extend(asking(asks_name, is_words))
    columns.setdefault("email", asking(may_ask_email, looks_like_email)[:1])
    columns.setdefault("club", asking(asks_club, is_words)[:1])
    return HeaderColumns(columns, len(header.row.cells))


def assigned_columns(kinds: Sequence[str]) -> HeaderColumns:
    """Return the columns as the organiser has assigned them."""
    if not {"name", "first", "last"}.intersection(kinds):
        raise Refusal("no_name_column", _("Say which column holds the names."))
    return HeaderColumns(_by_kind(kinds), MAX_COLUMNS)


def _by_kind(kinds: Sequence[str | None]) -> dict[str, list[int]]:
    columns: dict[str, list[int]] = {}
    for column, kind in enumerate(kinds):
        if kind:
            columns.setdefault(kind, []).append(column)
    return columns


def _drop_numberings(columns: dict[str, list[int]], rows: Sequence[Row]) -> None:
    """Ignore a "Player" column beside the names, or a "Team" column beside the club, that holds no words.

    Such a column holds numbers, or a yes or no.
    """
    named = [kind for kind in NAMES if kind in columns]
    wordless = [kind for kind in named if not any(mostly(is_words, rows, column) for column in columns[kind])]
    if "player" in wordless and len(named) > 1:
        del columns["player"]
    if "club" in columns and not any(mostly(is_words, rows, column) for column in columns.get("team", ())):
        columns.pop("team", None)


def _read_as_a_school(columns: dict[str, list[int]], rows: Sequence[Row]) -> None:
    """Take a class for the club, unless a column tells several clubs or schools apart.

    Categories are public, so an age is taken for one only beside a class, where it is not just a form's question.
    """
    classes, grades, ages = (columns.pop(kind, []) for kind in ("class", "grade", "age"))
    if not any(row.at(column) for column in classes + grades for row in rows):
        return
    columns.setdefault("category", ages)
    clubs = {fold(row.at(column)) for column in columns.get("club", []) + columns.get("team", []) for row in rows}
    if len(clubs - {""}) < 2:
        columns.update(club=classes, grade=grades, team=[])


def check_names(header: Header, columns: dict[str, list[int]], rows: Sequence[Row]) -> None:
    if rows and not any(columns.get(kind) for kind in NAMES):
        raise Refusal("no_name_column", _("No column is headed as the players' names. Head one with “Name”."))
    for kind in NAMES:
        filled_columns = [column for column in columns.get(kind, ()) if any(row.at(column) for row in rows)]
        if any(len({fold(row.at(column)) for column in filled_columns} - {""}) > 1 for row in rows):
            message = _("Both “%(one)s” and “%(other)s” hold names. Keep one column of names, or rename the other.")
            raise Refusal(
                "unclear_columns", message, one=header.row.at(filled_columns[0]), other=header.row.at(filled_columns[1])
            )


@dataclass(frozen=True)
class GuessedColumns:
    """The columns of a roster without a header.

    The name comes first, then the e-mail address and the club in either order. Numbers, dates and phones are ignored.
    """

    name: int
    email: int | None
    others: list[int]
    width: int

    def person(self, row: Row) -> Person:
        # In typed text, a row that leaves out its address is shorter, and its club moves up.
        email = self.email if len(row.cells) >= self.width else None
        given = [(column, cell) for column in self.others if not is_nothing(cell := row.at(column))]
        emails = [cell for column, cell in given if column == email or looks_like_email(cell)]
        clubs = [cell for _column, cell in given if cell not in emails and _may_be_club(cell)]
        name = row.at(self.name)
        if looks_like_email(name) and (both := ADDRESS_AFTER_NAME.fullmatch(name)):
            name, emails = both[1], [both[2], *emails]
        if len(emails) > 1 or len(clubs) > 1:
            raise Refusal("bad_row", _("there are too many columns to guess. Add a header: name, email, club."))
        return Person(name, "".join(emails), "".join(clubs))

    def status(self, row: Row) -> str:
        return ""

    def kinds(self, rows: Sequence[Row]) -> dict[int, str]:
        found = {column: "club" for column in self.others if mostly(_may_be_club, rows, column)}
        if self.email is not None:
            found[self.email] = "email"
        return {**found, self.name: "name"}


def by_content(rows: Sequence[Row]) -> GuessedColumns:
    width = min(max((len(row.cells) for row in rows), default=0), MAX_COLUMNS)
    used = [column for column in range(width) if any(row.at(column) for row in rows)]
    rows = rows[:SAMPLE]
    worded = [column for column in used if mostly(_holds_words, rows, column)]
    name = next(iter(worded or used), 0)
    others = [column for column in used if column != name]
    email = next((column for column in others if mostly(looks_like_email, rows, column)), None)
    return GuessedColumns(
        name, email, others, max((len(row.cells) for row in rows if any(map(looks_like_email, row.cells))), default=0)
    )


def _may_be_club(cell: str) -> bool:
    return is_words(cell) and not is_remark(cell)


def _holds_words(cell: str) -> bool:
    return is_words(cell) or (looks_like_email(cell) and bool(ADDRESS_AFTER_NAME.fullmatch(cell)))


def check_not_surnames(columns: GuessedColumns, rows: Sequence[Row]) -> None:
    """Refuse a roster whose second column could hold either surnames or clubs.

    That is so when the names are single words, and the column beside them is always filled and seldom repeats.
    """
    worded = [column for column in columns.others if mostly(_holds_words, rows, column)]
    if worded != [columns.name + 1] or columns.email == columns.name + 1:
        return
    pairs = [(row.at(columns.name), row.at(columns.name + 1)) for row in rows]
    one_word = sum(" " not in name for name, _beside in pairs)
    neighbours = [beside for _name, beside in pairs]
    if 2 * one_word > len(pairs) and all(neighbours) and 2 * len(set(neighbours)) > len(neighbours):
        message = _("Is “%(text)s” part of a name, or a club? Add a header, such as “Name, Surname” or “Name, Club”.")
        raise Refusal("unclear_columns", message, text=neighbours[0][:40])
