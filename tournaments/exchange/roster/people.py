"""Turns a roster's rows into people. It returns all of them, or refuses the roster and lists the bad rows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile, pairwise, takewhile

from gameplay.rules.refusal import Refusal, Sentence
from gameplay.rules.refusal import gettext_noop as _
from tournaments.exchange.roster.cells import (
    BULLET,
    MAX_COLUMNS,
    MAX_ROWS,
    Row,
    Table,
    is_nothing,
    is_words,
    looks_like_email,
)
from tournaments.exchange.roster.columns import (
    SAMPLE,
    GuessedColumns,
    HeaderColumns,
    assigned_columns,
    by_content,
    by_header,
    check_names,
    check_not_surnames,
)
from tournaments.exchange.roster.headings import Header, find_header, is_title, kind_of, says_cancelled
from tournaments.formats.limits import MAX_CATEGORY_LENGTH, MAX_LENGTH, MAX_PLAYERS
from tournaments.formats.names import Person, fold

MAX_BAD_ROWS = 50
MAX_TITLE_ROWS = 3  # above a lone heading, where a title cannot be told from a name
IN_LINE = _("Line %(number)s: %(reason)s")
IN_ROW = _("Row %(number)s: %(reason)s")

EMAIL = re.compile(r"[^@\s,;:<>()]+@[^@\s,;<>().]+(\.[^@\s,;<>().]+)+")
WRAPPED_EMAIL = re.compile(r"mailto:(.*)|[^<@]*<(.*)>", re.IGNORECASE)
LIST_MARK = re.compile(
    r"^((?:[-*] )?\[[ xX]\] |[a-zα-ω]\) |\d{1,4}[.)] ?(?=\D)|\d{1,4} [-–] |[-–—*+·] |[-–—*·](?=[^\W\d]))"
)
TOTAL = re.compile(r"(grand )?(totals?|συνολο|συνολα)( players| παικτων)?[ :=]*\d*( players| παικτεσ)?")
LOST_LETTERS = re.compile(r"\?{4}|\?\? \?\?|\ufffd")
FORMULA_ERROR = re.compile(r"#(NAME\?|REF!|VALUE!|N/A|ERROR!)")

Problem = tuple[int, Sentence]


@dataclass(frozen=True)
class LeftOut:
    reason: Sentence
    person: Person | None = None


@dataclass(frozen=True)
class Roster:
    people: list[Person]
    left_out: list[LeftOut]


@dataclass(frozen=True)
class Column:
    heading: str
    examples: list[str]
    kind: str  # One of `columns.KINDS`, or empty for a column that is passed over.


def columns_of(table: Table) -> list[Column]:
    """Return what each column is taken for. It refuses nothing, so that the organiser can correct an unclear list."""
    header, body = _header_and_body(table)
    sample = body[:SAMPLE]
    kinds = (by_header(header, body) if header else by_content(body)).kinds(sample)
    width = min(max((len(row.cells) for row in body), default=0), MAX_COLUMNS)
    return [
        Column(
            header.row.at(column) if header else "",
            list(dict.fromkeys(cell for row in body if (cell := row.at(column))))[:3],
            kinds.get(column, ""),
        )
        for column in range(width)
    ]


def read_table(table: Table, kinds: Sequence[str] | None = None) -> Roster:
    """Return the players, reading the columns as `kinds` says, or else as their headings and cells suggest."""
    if len(table.rows) > MAX_ROWS:
        raise _too_many()
    header, body = _header_and_body(table)
    columns = _checked_guess(header, body) if kinds is None else assigned_columns(kinds)
    place = IN_LINE if table.by_line else IN_ROW
    problems = _players_above(header, table.rows, columns) if header and isinstance(columns, HeaderColumns) else []
    roster = _read(body, columns, place, problems)
    if problems:
        raise _bad_rows(problems, place)
    if not roster.people:
        raise Refusal("empty_roster", _("There are no names here. Put one player on each line."))
    if len(roster.people) > MAX_PLAYERS:
        raise _too_many()
    return roster


def _header_and_body(table: Table) -> tuple[Header | None, list[Row]]:
    header = find_header(table.rows)
    if header:
        body = [row for row in table.rows if row.number > header.row.number and not _repeats_header(header, row)]
    else:
        body = _without_title(list(table.rows))
    return header, _without_marks(_without_total(body))


def _checked_guess(header: Header | None, body: list[Row]) -> HeaderColumns | GuessedColumns:
    if header:
        headed = by_header(header, body)
        check_names(header, headed.columns, body[:SAMPLE])
        return headed
    guessed = by_content(body)
    check_not_surnames(guessed, body[:SAMPLE])
    return guessed


def _read(rows: list[Row], columns: HeaderColumns | GuessedColumns, place: str, problems: list[Problem]) -> Roster:
    roster, notes = Roster([], []), _closing_notes(rows, columns)

    def leave_out(row: Row, reason: Sentence, person: Person | None = None) -> None:
        roster.left_out.append(LeftOut(Sentence(place, {"number": row.number, "reason": reason}), person))

    for row in rows[: len(rows) - len(notes)]:
        try:
            if row.open_quote:
                raise Refusal("bad_row", _("a quotation mark is not closed, or a cell is far too long."))
            person = columns.person(row)
            if says_cancelled(status := columns.status(row)):
                reason = _("%(name)s is left out, because the list says “%(status)s”.")
                leave_out(row, Sentence(reason, {"name": person.name, "status": status}), person)
            elif person != Person("") or not _is_placeholder(row):
                roster.people.append(_cleaned_person(person))
        except Refusal as refusal:
            problems.append((row.number, refusal.sentence))
    for row in notes:
        if not _is_placeholder(row):
            leave_out(row, Sentence(_("“%(text)s” is taken for a note."), {"text": row.filled[0][:60]}))
    return roster


def _closing_notes(rows: list[Row], columns: HeaderColumns | GuessedColumns) -> list[Row]:
    """Return the notes under a list: the last rows that have a single cell, in a column that is not read."""
    used = columns.kinds(rows[:SAMPLE])

    def is_note(row: Row) -> bool:
        return len(row.filled) == 1 and not row.open_quote and not any(row.at(column) for column in used)

    return list(takewhile(is_note, reversed(rows)))[::-1]


def _is_placeholder(row: Row) -> bool:
    """Return whether the row has only a number or a tick box, prepared for a player who never came."""
    return all(is_nothing(cell) or (len(cell) <= 5 and not is_words(cell)) for cell in row.filled)


def _repeats_header(header: Header, row: Row) -> bool:
    """Return whether the row repeats the header, as happens when two lists are put together."""
    return all(kind_of(row.at(column)) == kind for column, kind in enumerate(header.kinds) if kind)


def _players_above(header: Header, rows: Sequence[Row], columns: HeaderColumns) -> list[Problem]:
    """Report the rows above the header that look like players.

    Sorting a sheet can move its header down, and the players above it must not pass for a title.
    """
    above = [row for row in rows if row.number < header.row.number and not is_title(row)]
    if len(header.row.filled) > 1:
        above = [
            row for row in above if any(looks_like_email(row.at(column)) for column in columns.columns.get("email", ()))
        ]
        above = [row for row in above if len(row.filled) > 1]
    elif len(above) <= MAX_TITLE_ROWS:
        above = []
    reason = Sentence(_("this looks like a player, but stands above the header. Move the header to the top."))
    return [(row.number, reason) for row in above]


def _without_title(rows: list[Row]) -> list[Row]:
    """Drop the title, which is recognised by its words, or by standing alone above the table's only gap."""
    rows = list(dropwhile(is_title, rows))
    gaps = [at for at, (row, below) in enumerate(pairwise(rows), start=1) if below.number > row.number + 1]
    if gaps == [1] and len(rows[0].filled) == 1 and not looks_like_email(rows[0].filled[0]):
        return rows[1:] if 2 * sum(len(row.filled) > 1 for row in rows) > len(rows) else rows
    return rows


def _without_total(rows: list[Row]) -> list[Row]:
    last = " ".join(rows[-1].filled) if rows else ""
    return rows[:-1] if TOTAL.fullmatch(fold(last)) and re.search(r"\d", last) else rows


def _without_marks(rows: list[Row]) -> list[Row]:
    """Strip the numbers or bullets of a typed list."""
    if 2 * sum(bool(LIST_MARK.match(row.at(0))) for row in rows) <= len(rows):
        return rows
    return [replace(row, cells=[LIST_MARK.sub("", row.at(0)), *row.cells[1:]]) for row in rows]


def _cleaned_person(person: Person) -> Person:
    if wrapped := WRAPPED_EMAIL.fullmatch(person.email):
        person = replace(person, email=wrapped[1] or wrapped[2] or "")
    person = replace(person, name=BULLET.sub("", person.name))
    _check_name(person.name)
    for part, limit in {**MAX_LENGTH, "category": MAX_CATEGORY_LENGTH}.items():
        if len(value := getattr(person, part)) > limit:
            raise Refusal(
                "bad_row", _("“%(text)s…” is longer than %(limit)s characters."), text=value[:20], limit=limit
            )
    if person.email and not EMAIL.fullmatch(person.email):
        raise Refusal("bad_row", _("“%(text)s” is not an e-mail address."), text=person.email)
    return person


def _check_name(name: str) -> None:
    if not name:
        raise Refusal("bad_row", _("there is no name."))
    if any(EMAIL.fullmatch(word) for word in re.split(r"[ ,;<>()]", name)):
        message = _("“%(text)s” stands where the name should. Give the name and the address a column each.")
    elif LOST_LETTERS.search(name):
        message = _("“%(text)s” lost its letters when the file was saved. Save it as XLSX or as CSV UTF-8.")
    elif FORMULA_ERROR.fullmatch(name):
        message = _("“%(text)s” is a spreadsheet's error, not a name.")
    else:
        return
    raise Refusal("bad_row", message, text=name[:40])


def _bad_rows(problems: list[Problem], place: str) -> Refusal:
    rows = [
        {"row": number, "sentence": Sentence(place, {"number": number, "reason": reason})}
        for number, reason in problems[:MAX_BAD_ROWS]
    ]
    number, reason = problems[0]
    return Refusal("bad_row", place, number=number, reason=reason).with_facts(rows=rows, count=len(problems))


def _too_many() -> Refusal:
    return Refusal("too_many_players", _("A tournament takes at most %(limit)s players."), limit=MAX_PLAYERS)
