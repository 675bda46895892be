"""From rows to people: all of them, or every reason why not."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import dropwhile, islice, pairwise

from gameplay.rules.refusal import Refusal, Sentence
from gameplay.rules.refusal import gettext_noop as _
from tournaments.formats.names import Person, fold
from tournaments.formats.roster.cells import Row, is_address, is_nothing, is_words
from tournaments.formats.roster.columns import Guessed, Headed, by_content, by_header
from tournaments.formats.roster.headings import Header, find_header, is_title, kind_of

MAX_PLAYERS = 5000
MAX_LENGTH = {"name": 80, "email": 254, "club": 80}
MAX_ROWS = 20_000
MAX_BAD_ROWS = 50
MAX_TITLE_ROWS = 3  # above a lone heading, where a title cannot be told from a name
IN_LINE = _("Line %(number)s: %(reason)s")
IN_ROW = _("Row %(number)s: %(reason)s")

EMAIL = re.compile(r"[^@\s,;:<>()]+@[^@\s,;<>().]+(\.[^@\s,;<>().]+)+")
WRAPPED_EMAIL = re.compile(r"mailto:(.*)|[^<@]*<(.*)>", re.IGNORECASE)
LIST_MARK = re.compile(r"^(\d{1,4}[.)] ?(?=\D)|\d{1,4} [-–] |[-–*•·] )")
TOTAL = re.compile(r"(grand )?(totals?|συνολο|συνολα)( players| παικτων)?[ :=]*\d*( players| παικτεσ)?")
LOST_LETTERS = re.compile(r"\?{4}|\?\? \?\?|\ufffd")
FORMULA_ERROR = re.compile(r"#(NAME\?|REF!|VALUE!|N/A|ERROR!)")

Problem = tuple[int, Sentence]


def people_in(every_row: Iterable[Row], place: str) -> list[Person]:
    """`place` is IN_LINE or IN_ROW: what the user calls the numbers."""
    rows = list(islice((row for row in every_row if not row.blank), MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise _too_many()
    columns: Headed | Guessed
    if header := find_header(rows):
        body = _without_total([row for row in rows if row.number > header.row.number and not _repeats(header, row)])
        columns = by_header(header, body)
        problems = _players_above(header, rows, columns)
    else:
        body = _without_marks(_without_total(_without_title(rows)))
        columns, problems = by_content(body), []
    people = _read(body, columns, problems)
    if problems:
        raise _bad_rows(problems, place)
    if not people:
        raise Refusal("empty_roster", _("There are no names here. Put one player on each line."))
    if len(people) > MAX_PLAYERS:
        raise _too_many()
    return people


def _read(rows: Sequence[Row], columns: Headed | Guessed, problems: list[Problem]) -> list[Person]:
    people = []
    for row in rows:
        try:
            if row.open_quote:
                raise Refusal("bad_row", _("a quotation mark is not closed, or a cell is far too long."))
            person = columns.person(row)
            if person != Person("") or not _unused(row):
                people.append(_checked(person))
        except Refusal as refusal:
            problems.append((row.number, refusal.sentence))
    return people


def _unused(row: Row) -> bool:
    """A row that was numbered, or given a tick box, ahead of a player who never came."""
    return all(is_nothing(cell) or (len(cell) <= 5 and not is_words(cell)) for cell in row.filled)


def _repeats(header: Header, row: Row) -> bool:
    """Two lists that were put together bring their header twice."""
    return all(kind_of(row.at(column)) == kind for column, kind in enumerate(header.kinds) if kind)


def _players_above(header: Header, rows: Sequence[Row], columns: Headed) -> list[Problem]:
    """Sorting a sheet can move its header down, and the players above it must not pass for a title."""
    above = [row for row in rows if row.number < header.row.number and not is_title(row)]
    if len(header.row.filled) > 1:
        above = [row for row in above if any(is_address(row.at(column)) for column in columns.columns["email"])]
        above = [row for row in above if len(row.filled) > 1]
    elif len(above) <= MAX_TITLE_ROWS:
        above = []
    reason = Sentence(_("this looks like a player, but stands above the header. Move the header to the top."))
    return [(row.number, reason) for row in above]


def _without_title(rows: list[Row]) -> list[Row]:
    """A title is known by its words, or by standing alone over the only gap in a table."""
    rows = list(dropwhile(is_title, rows))
    gaps = [at for at, (row, below) in enumerate(pairwise(rows), start=1) if below.number > row.number + 1]
    if gaps == [1] and len(rows[0].filled) == 1 and not is_address(rows[0].filled[0]):
        return rows[1:] if 2 * sum(len(row.filled) > 1 for row in rows) > len(rows) else rows
    return rows


def _without_total(rows: list[Row]) -> list[Row]:
    last = " ".join(rows[-1].filled) if rows else ""
    return rows[:-1] if TOTAL.fullmatch(fold(last)) and re.search(r"\d", last) else rows


def _without_marks(rows: list[Row]) -> list[Row]:
    """The numbers or bullets of a typed list."""
    if 2 * sum(bool(LIST_MARK.match(row.at(0))) for row in rows) <= len(rows):
        return rows
    return [replace(row, cells=[LIST_MARK.sub("", row.at(0)), *row.cells[1:]]) for row in rows]


def _checked(person: Person) -> Person:
    if wrapped := WRAPPED_EMAIL.fullmatch(person.email):
        person = replace(person, email=wrapped[1] or wrapped[2] or "")
    _check_name(person.name)
    for part, limit in MAX_LENGTH.items():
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
