import csv
import io
import json
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from gameplay.rules.refusal import Refusal
from tests.support.clients import PEOPLE, ROSTER
from tournaments.exchange.spreadsheets import read_roster_file, write_csv, write_xlsx
from tournaments.formats.names import Person, tidy

EVERYONE = [Person(**person) for person in PEOPLE]
TABLE = list(csv.reader(ROSTER.splitlines()))
SHEET = "xl/worksheets/sheet1.xml"
FORMULAS = ["=1+1", "+30", "-Bo-", "@anna", "\t=1"]


def workbook(hidden=(), active=0, **sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.active = active
    book.save(file := io.BytesIO())
    return file.getvalue()


def zipped(parts):
    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def altered(old, new):
    with ZipFile(io.BytesIO(workbook(A=TABLE))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert old in parts[SHEET]
    return zipped({**parts, SHEET: parts[SHEET].replace(old, new, 1)})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1253", "utf-16"])
def test_text_reads_the_same_in_any_usual_encoding(encoding):
    assert read_roster_file(ROSTER.replace("\n", "\r\n").encode(encoding)) == EVERYONE


WORKBOOKS = {
    "clean": lambda: workbook(A=TABLE),
    "no header": lambda: workbook(A=TABLE[1:]),
    "title and margins": lambda: workbook(A=[["Friday"], [], *([None, *row] for row in TABLE)]),
    "a note beside": lambda: workbook(A=[TABLE[0], [*TABLE[1], None, "paid"], *TABLE[2:]]),
    "after a cover": lambda: workbook(Cover=[["Welcome"], ["Bring cards"]], Empty=[], List=TABLE),
    "named sheet": lambda: workbook(Staff=[["Name"], ["Zed"]], Παίκτες=TABLE),
    "open sheet": lambda: workbook(March=[["Name"], ["Zed"]], April=TABLE, active=1),
    "hidden sheet": lambda: workbook(Players=[["Name"], ["Zed"]], B=TABLE, hidden=["Players"], active=1),
    "csv in one column": lambda: workbook(A=[[line] for line in ROSTER.splitlines()]),
    "wrong dimensions": lambda: altered(b'ref="A1:C24"', b'ref="A1:A2"'),
    "format in the last cell": lambda: altered(
        b"</sheetData>", b'<row r="1048576"><c r="XFD1048576" s="0"/></row></sheetData>'
    ),
}


@pytest.mark.parametrize("way", WORKBOOKS)
def test_a_workbook_reads_like_a_clean_list(way):
    assert read_roster_file(WORKBOOKS[way]()) == EVERYONE


@pytest.mark.parametrize(
    "data",
    [
        workbook(A=[["Friday"], [], ["Name", "Note", "Email"], ["Anna", "a\nb"], ["Bo", None, 7]]),
        b'sep=;\nFriday\n\nName;Note;Email\nAnna;"a\nb"\nBo;;7',
    ],
    ids=["xlsx", "csv"],
)
def test_rows_are_numbered_as_a_spreadsheet_shows_them(data):
    with pytest.raises(Refusal, match="Row 5: “7” is not an e-mail address"):
        read_roster_file(data)


OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500)
UNREADABLE = {
    "empty": (lambda: b"", "no names"),
    "empty workbook": (lambda: workbook(A=[]), "no names"),
    "xls": (lambda: OLE, r"\.xls\) files cannot be read"),
    "encrypted": (lambda: OLE + "EncryptedPackage".encode("utf-16-le"), "has a password"),
    "ods": (lambda: zipped({"content.xml": ""}), r"\.ods\) files cannot be read"),
    "zip": (lambda: zipped({"roster.csv": ROSTER}), "ZIP files"),
    "pdf": (lambda: b"%PDF-1.7\n", "PDF files"),
    "web page": (lambda: b"<!DOCTYPE html>\n<p>Anna", "HTML"),
    "binary": (lambda: bytes(range(256)) * 3 + b"\xff", "not a text file"),
    "cut short": (lambda: workbook(A=TABLE)[:3000], "damaged"),
    "bad xml": (lambda: altered(b"</sheetData>", b""), "damaged"),
    "entities": (lambda: altered(b"<worksheet", b'<!DOCTYPE w [<!ENTITY a "b">]><worksheet'), "damaged"),
    "packed size": (lambda: b"a\n" * (2**20 + 1), "larger than 2 MB"),
    "unpacked size": (lambda: altered(b"<sheetData>", b"<sheetData>" + b" " * 20 * 2**20), "too large"),
    "cells": (lambda: altered(b"</row>", b"<c/>" * 10**6 + b"</row>"), "too large"),
    "rows": (lambda: altered(b'<row r="24"', b'<row r="999999999"'), "too large"),
    "columns": (lambda: workbook(A=[["Anna"] * 201]), "too large"),
}


@pytest.mark.parametrize("kind", UNREADABLE)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(kind):
    make, message = UNREADABLE[kind]
    with pytest.raises(Refusal, match=message):
        read_roster_file(make())


def test_the_command_reads_a_workbook_whatever_its_name(tmp_path):
    (tmp_path / "roster.csv").write_bytes(workbook(A=TABLE))
    assert json.loads(call_command("roster", tmp_path / "roster.csv", "--json")) == PEOPLE


def test_the_command_tells_every_bad_row(tmp_path):
    (tmp_path / "roster.csv").write_text("name,email\nAnna,x\nBo,\n,c@d.gr")
    with pytest.raises(CommandError, match=r"Row 2: .*\n.*Row 4: "):
        call_command("roster", tmp_path / "roster.csv")


def test_csv_has_the_marks_that_excel_expects_in_each_language():
    rows = [["Όνομα", "Points", "Lead", "Club"], ["Baker, Jr.", 0.1 + 0.2, -3, None]]
    assert write_csv(rows).decode() == '\ufeffΌνομα,Points,Lead,Club\r\n"Baker, Jr.",0.3,-3,\r\n'
    assert write_csv(rows, greek=True).decode() == "\ufeffΌνομα;Points;Lead;Club\r\nBaker, Jr.;0,3;-3;\r\n"


def test_a_workbook_has_a_bold_frozen_header_and_real_numbers():
    rows = [["Name", "Points", "Games"], ["Χριστίνα Οικονόμου\x07", -2.5, 3], ["Bo", float("nan"), None]]
    sheet = load_workbook(io.BytesIO(write_xlsx(iter(rows), "Standings"))).active
    assert list(sheet.values)[1:] == [("Χριστίνα Οικονόμου", -2.5, 3), ("Bo", None, None)]
    assert (sheet.freeze_panes, sheet["C1"].font.bold, sheet["A2"].font.bold) == ("A2", True, False)
    assert sheet.column_dimensions["A"].width > len("Χριστίνα Οικονόμου") > sheet.column_dimensions["B"].width


@pytest.mark.parametrize(
    ("title", "legal"),
    [("'Cup [1/2]: why?'", "Cup 1 2 why"), ("?", "Sheet1"), ("History", "History 1"), ("🏆" * 20, "🏆" * 15)],
)
def test_any_title_becomes_a_legal_one(title, legal):
    assert load_workbook(io.BytesIO(write_xlsx([["Name"]], title))).sheetnames == [legal]


@pytest.mark.parametrize("name", FORMULAS)
def test_a_name_is_never_a_formula(name):
    assert write_csv([[name]]).decode("utf-8-sig") == f"'{name}\r\n"
    cell = load_workbook(io.BytesIO(write_xlsx([[name]], "A"))).active["A1"]
    assert (cell.value, cell.data_type, cell.quotePrefix) == (name, "s", True)


AWKWARD = st.sampled_from(
    [*FORMULAS, "'=1", "''@", "'t Hart", "Name", "Όνομα", "007", "Total", "-", "---", "No", "1. A"]
)
NAMES = (AWKWARD | st.text("aΆς1 ,;|\"'=-.", max_size=12)).map(tidy).filter(bool)


@given(st.lists(st.builds(Person, NAMES, st.sampled_from(["", "-a@b.gr"]), st.sampled_from(["", "=X; Y"])), min_size=1))
def test_an_exported_roster_reads_back_as_the_same_people(people):
    body = [[number, person.name, person.club, person.email, 1.5] for number, person in enumerate(people)]
    english, greek = ["#", "Name", "Club", "E-mail", "Points"], ["#", "Όνομα", "Σύλλογος", "E-mail", "Βαθμοί"]
    for data in write_csv([english, *body]), write_csv([greek, *body], greek=True), write_xlsx([greek, *body], "A"):
        assert read_roster_file(data) == people
