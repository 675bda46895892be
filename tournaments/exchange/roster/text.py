"""A roster as text: finding its separator, and splitting it into rows."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from gameplay.rules.refusal import Refusal
from tournaments.exchange.roster.cells import BULLET, Row, Table, looks_like_email
from tournaments.exchange.roster.headings import HEADER_WITHIN, find_header
from tournaments.exchange.roster.people import read_table
from tournaments.formats.names import Person

SEPARATORS = "\t;,|"
DECLARED = re.compile(r'"?sep=(.)"?[;,\t ]*\n', re.IGNORECASE)  # Excel's own first line
FORMULA = re.compile(r"'*(\s*[-=+@]|[\t\r])")


def pasted_table(text: str) -> Table:
    """Split pasted text into a table, whose errors are reported by line number."""
    return Table.of(rows_of(text, by_line=True), by_line=True)


def read_roster(text: str) -> list[Person]:
    return read_table(pasted_table(text)).people


def write_roster(people: list[Person]) -> str:
    """Return text that reads back as these people. It is just their names, if that is enough."""
    names = "\n".join(person.name for person in people)
    with suppress(Refusal):
        if not people or read_roster(names) == people:
            return names
    text = io.StringIO()
    parts = ["name", "email", "club"]
    parts += [part for part in ("alias", "category") if any(getattr(person, part) for person in people)]
    rows = [parts, *([getattr(person, part) for part in parts] for person in people)]
    csv.writer(text, lineterminator="\n").writerows(map(guarded, row) for row in rows)
    return text.getvalue()


def guarded(cell: str) -> str:
    """Prefix an apostrophe to a cell that a spreadsheet would run as a formula. Reading takes it off again."""
    return f"'{cell}" if FORMULA.match(cell) else cell


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def rows_of(text: str, by_line: bool) -> Iterator[Row]:
    """Yield the text's non-empty rows, numbered by line if `by_line`, and otherwise as a spreadsheet would."""
    lines = re.sub("\r\n?|[\u2028\u2029\x85]", "\n", text.lstrip("\ufeff")).split("\n")
    lines = [BULLET.sub("", line) + "\n" for line in lines]
    if declared := DECLARED.fullmatch(lines[0]):
        # That line counts as a line of text, but Excel does not show it as a row.
        rest = ["\n", *lines[1:]] if by_line else lines[1:]
        return _rows(rest, declared[1], by_line)
    return _rows(lines, _separator(lines), by_line)


def _separator(lines: Sequence[str]) -> str:
    lines = list(islice(filter(str.strip, lines), 1000))
    tops = {mark: list(islice(_rows(lines, mark, True), HEADER_WITHIN)) for mark in SEPARATORS}
    strengths = {mark: header.strength for mark, rows in tops.items() if (header := find_header(rows))}
    if strengths:
        return max(strengths, key=lambda mark: strengths[mark])
    splits = {mark: sum(len(row.cells) > 1 for row in rows) for mark, rows in tops.items()}
    likely = [mark for mark in SEPARATORS if _separates(mark, tops[mark])]
    return max(likely, key=lambda mark: splits[mark], default="\t")


def _separates(mark: str, rows: Sequence[Row]) -> bool:
    """Return whether `mark` separates the columns.

    A comma or bar in only a few lines is part of a name ("Tom Baker, Jr."), unless it sets off an e-mail address.
    """
    split = [row for row in rows if len(row.cells) > 1]
    if mark in "\t;" or any(looks_like_email(cell) and " " not in cell for row in split for cell in row.cells):
        return bool(split)
    return 2 * len(split) > len(rows) and sum(len(row.cells) for row in split) > 2


def _rows(lines: Sequence[str], separator: str, by_line: bool) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = count = 0
    while line < len(lines):
        count += 1
        number = line + 1 if by_line else count
        try:
            cells = next(reader)
        except csv.Error:
            if reader.line_num > line + 1 or lines[line].count('"') % 2:
                yield replace(Row.of(number, [lines[line]]), open_quote=True)
                return  # where the next row starts is anybody's guess
            cells = _typed_cells(lines[line], separator)
        line = reader.line_num
        if any(cells) and not (row := Row.of(number, map(_unguarded, cells))).blank:
            yield row


def _typed_cells(line: str, separator: str) -> list[str]:
    """Split a hand-typed line that is not valid CSV.

    It may have spaces after a closing quote, or a name like `"Big" Tom`.
    """
    tight = re.sub(f'" +(?=[{re.escape(separator)}\n])', '"', line)
    try:
        return next(csv.reader([tight], delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return line.split(separator)
