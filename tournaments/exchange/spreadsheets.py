"""Reads rosters from uploaded files, and writes CSV and XLSX files. See docs/files.md."""

import csv
import io
import math
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from openpyxl import Workbook, load_workbook
from openpyxl.cell import Cell, WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from gameplay.files import check_size, decode
from gameplay.rules.refusal import Refusal
from gameplay.rules.refusal import gettext_noop as _
from tournaments.exchange.roster.cells import MAX_COLUMNS, MAX_ROWS, Row, Table
from tournaments.exchange.roster.headings import find_header, sounds_like_title
from tournaments.exchange.roster.people import read_table
from tournaments.exchange.roster.text import guarded, rows_of
from tournaments.formats.names import Person
from tournaments.runtime.write_priority import yield_to_writes

Value = str | int | float | None

MAX_UNPACKED_BYTES = 20 * 1024 * 1024
MAX_PARTS = 1000
MAX_TAGS = 1_000_000  # parsing takes time by the tag, not by the byte
MAX_CELLS = 2_000_000  # of all sheets, with the empty ones between
ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
OTHER_FORMATS = {
    rb"%PDF-": "PDF",
    rb"\{\\rtf": "RTF",
    rb"\x89PNG": "PNG",
    rb"\xff\xd8\xff": "JPEG",
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|html|table|\?xml)": "HTML/XML",
    rb'(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*"': "JSON",
}
OTHER_ARCHIVES = {
    "content.xml": "OpenDocument (.ods)",
    "word/document.xml": "Word",
    "xl/workbook.bin": "XLSB",
    "Index/Document.iwa": "Numbers",
}
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
NARROWEST, WIDEST, LONGEST_TITLE = 6, 50, 31

# openpyxl warns of styles and extensions that it would lose on saving, and we save nothing that we read.
warnings.filterwarnings("ignore", category=UserWarning, module=r"openpyxl\.")


@dataclass(frozen=True)
class Sheet:
    title: str
    active: bool
    rows: list[Row]


def read_roster_file(data: bytes) -> list[Person]:
    return read_table(file_table(data)).people


def file_table(data: bytes) -> Table:
    """Read a CSV, TSV, plain text or XLSX file. The content decides which it is, since a file's name is often wrong."""
    check_size(data)
    if data.startswith(ZIP):
        return Table.of(_roster_rows(_sheets(data)), by_line=False)
    _check_format(data)
    return Table.of(rows_of(decode(data), by_line=False), by_line=False)


def _check_format(data: bytes) -> None:
    if data.startswith(OLD_OFFICE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise Refusal("encrypted_file", _("The workbook has a password. Save a copy without one."))
        raise _other_format("Office 97–2003 (.xls)")
    for start, name in OTHER_FORMATS.items():
        if re.match(start, data[:1000]):
            raise _other_format(name)


def _other_format(name: str) -> Refusal:
    message = _("%(format)s files cannot be read. Save the list as XLSX or CSV, or paste the names.")
    return Refusal("unknown_file_format", message, format=name)


def _too_large() -> Refusal:
    message = _(
        "The workbook is too large: the limits are %(rows)s rows, %(columns)s columns and 20 MB unpacked. "
        "Copy the players to a new one."
    )
    return Refusal("file_too_large", message, rows=MAX_ROWS, columns=MAX_COLUMNS)


def _sheets(data: bytes) -> list[Sheet]:
    try:
        with closing(load_workbook(_unpacked(data), read_only=True, data_only=True, keep_links=False)) as book:
            return list(_visible_sheets(book))
    except Refusal:
        raise
    except Exception as error:  # zipfile, the XML parser and openpyxl each fail in many ways of their own
        raise Refusal("damaged_file", _("The file is damaged. Open it, and save it again as XLSX or CSV.")) from error


def _unpacked(data: bytes) -> io.BytesIO:
    """Copy the archive without compression, so that a part that lies about its size cannot swell in openpyxl."""
    plain, tags = io.BytesIO(), 0
    with ZipFile(io.BytesIO(data)) as archive, ZipFile(plain, "w") as copy:
        _check_archive(archive)
        for part in {part.filename: part for part in archive.infolist()}.values():
            with archive.open(part) as file:
                content = file.read(part.file_size)
            tags += content.count(b"<")
            if tags > MAX_TAGS:
                raise _too_large()
            copy.writestr(part.filename, content)
    return plain


def _check_archive(archive: ZipFile) -> None:
    parts, names = archive.infolist(), set(archive.namelist())
    for marker_file, name in OTHER_ARCHIVES.items():
        if marker_file in names:
            raise _other_format(name)
    if "[Content_Types].xml" not in names or {part.compress_type for part in parts} - {ZIP_STORED, ZIP_DEFLATED}:
        raise _other_format("ZIP")
    if len(parts) > MAX_PARTS or sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
        raise _too_large()


def _visible_sheets(book: Any) -> Iterator[Sheet]:
    cells = 0
    for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
        sheet.reset_dimensions()  # programs write wrong ones, which would cut the list short
        rows = []
        for number, values in enumerate(sheet.iter_rows(values_only=True), start=1):
            cells += len(values) + 1
            if cells > MAX_CELLS:
                raise _too_large()
            if values.count(None) < len(values):
                rows.append(_row(number, values))
        yield Sheet(sheet.title, sheet is book.active, [row for row in rows if not row.blank])


def _row(number: int, values: Sequence[object]) -> Row:
    if number > MAX_ROWS or any(value is not None for value in values[MAX_COLUMNS:]):
        raise _too_large()
    texts = ("" if value is None else str(value) for value in values[:MAX_COLUMNS])
    return Row.of(number, (text.replace("_x000D_", " ") for text in texts))  # Excel's escape for a carriage return


def _roster_rows(sheets: list[Sheet]) -> list[Row]:
    """Return the rows of the sheet that most likely holds the roster.

    It prefers a sheet with a header, then one whose title suggests players, and then the one that was left open.
    """

    def likelihood(sheet: Sheet) -> tuple[bool, ...]:
        header = find_header(sheet.rows)
        headed = header is not None and header.row is not sheet.rows[-1]
        return headed, len(sheet.rows) > 1, sounds_like_title(sheet.title), sheet.active

    rows = max((sheet for sheet in sheets if sheet.rows), key=likelihood, default=Sheet("", False, [])).rows
    if split := _split_column(rows):
        return split
    # Pad the rows to one width, so that a note beside the table is not refused as an extra column, as it is in text.
    width = max((len(row.cells) for row in rows), default=0)
    return [Row(row.number, [row.at(column) for column in range(width)]) for row in rows]


def _split_column(rows: list[Row]) -> list[Row] | None:
    """Split a sheet whose only column holds whole CSV lines, or return None if it is not such a sheet.

    Excel leaves a line in one cell when it expects the other separator.
    """
    if not rows or any(len(row.filled) > 1 for row in rows):
        return None
    lines = {row.number: row.filled[0] for row in rows}
    split = list(rows_of("\n".join(lines.get(number + 1, "") for number in range(max(lines))), by_line=True))
    header = find_header(split)
    return split if header and len(header.row.filled) > 1 else None


def write_csv(rows: Iterable[Sequence[Value]], greek: bool = False) -> bytes:
    """Return a CSV file for Excel, which needs a byte-order mark, and in Greek semicolons and decimal commas."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if greek else ",")
    writer.writerows([_csv_cell(_storable(value), greek) for value in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _csv_cell(value: Value, greek: bool) -> Value:
    if isinstance(value, float):
        return f"{value:z.15g}".replace(".", "," if greek else ".")
    return guarded(value) if isinstance(value, str) else value


def _storable(value: Value) -> Value:
    if isinstance(value, float) and not math.isfinite(value):
        return None
    return NOT_IN_XML.sub("", value) if isinstance(value, str) else value


def write_xlsx(rows: Iterable[Sequence[Value]], title: str) -> bytes:
    table = [[_storable(value) for value in row] for row in rows]
    book = Workbook(write_only=True)
    sheet = book.create_sheet(_sheet_title(title))
    sheet.freeze_panes = "A2"
    for number, column in enumerate(zip_longest(*table), start=1):
        sheet.column_dimensions[get_column_letter(number)].width = _width(column)
    for number, row in enumerate(table):
        yield_to_writes()
        sheet.append([_xlsx_cell(sheet, value, bold=number == 0) for value in row])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _xlsx_cell(sheet: Any, value: Value, bold: bool) -> Cell:
    cell = WriteOnlyCell(sheet, None if value == "" else value)
    if isinstance(value, str) and value:
        cell.data_type = "s"  # or openpyxl takes "=1+1" for a formula
        if guarded(value) != value:
            cell.quotePrefix = True  # and so would Excel, once the cell is edited
    if bold:
        cell.font = Font(name="Calibri", size=11, bold=True)
    return cell


def _width(column: Sequence[Value]) -> int:
    shown = (f"{value:g}" if isinstance(value, float) else str(value or "") for value in column)
    return max(NARROWEST, min(max(map(len, shown)) + 3, WIDEST))


def _sheet_title(title: str) -> str:
    """Return a title that Excel accepts. It forbids some marks and "History", and counts the length in UTF-16."""
    plain = " ".join(re.sub(r"[\\/*?:\[\]]", " ", NOT_IN_XML.sub("", title)).split())
    short = plain.encode("utf-16-le")[: 2 * LONGEST_TITLE].decode("utf-16-le", errors="ignore").strip("' ")
    return f"{short} 1" if short.casefold() == "history" else short or "Sheet1"
