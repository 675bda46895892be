"""A roster's rows and cells, and the tests that guess what a cell holds."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from tournaments.formats.names import fold, tidy

MAX_ROWS, MAX_COLUMNS = 20_000, 200
LONGEST_CELL = 300  # beyond every limit, so nothing that is cut here would have been stored
DRAWN_LINE = re.compile(r"[-=_*~:+| ]{3,}|[,; ]+|```\w*")
FIGURE = re.compile(r"[-+#(]*\d[-\d\s.,:/()+]*([ap]m|[πμ]\.?μ\.?)?( ?(gmt|utc|ee?s?t)[-+\d:]*)?|\d{4}-[-\d:.+tz]+")
BULLET = re.compile(r"^\s*[•◦▪▫‣⁃∙●○■□►▸➢➤→☐☑✓✔✅\uf0b7\uf0a7\uf0d8]\ufe0f?[ \t\u00a0]*")  # The last three are Word's.
TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
ANSWERS = {"yes", "no", "true", "false", "ναι", "οχι"}
NOTHING = {"", "-", "--", "–", "—", "n/a", "#n/a", "none", "null", "anonymous", "ανωνυμοσ", "δεν εχω", "κανενασ"}


@dataclass(frozen=True)
class Row:
    number: int  # as the user sees it
    cells: Sequence[str]
    open_quote: bool = False

    @classmethod
    def of(cls, number: int, cells: Iterable[str]) -> "Row":
        return cls(number, [tidy(TERMINAL_COLOUR.sub("", cell))[:LONGEST_CELL] if cell else "" for cell in cells])

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def blank(self) -> bool:
        """Whether the row is empty, or only a divider such as "-----"."""
        return all(DRAWN_LINE.fullmatch(cell) for cell in self.filled)

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    """A list as it was pasted or saved, without its empty rows."""

    rows: Sequence[Row]
    by_line: bool  # Whether the user knows the rows as the lines of a text.

    @classmethod
    def of(cls, rows: Iterable[Row], *, by_line: bool) -> "Table":
        filled = list(islice((row for row in rows if not row.blank), MAX_ROWS + 1))
        return cls(filled, by_line)


def is_nothing(cell: str) -> bool:
    return fold(cell) in NOTHING


def looks_like_email(cell: str) -> bool:
    """Return whether the cell is meant as an e-mail address, even a mistyped one. A nickname can start with @."""
    return bool(re.search(r"\w@\w", cell))


def is_words(cell: str) -> bool:
    """Return whether the cell could be a name or a club, rather than an address, number, date, phone, yes or no."""
    folded = fold(cell)
    return not (looks_like_email(cell) or folded in ANSWERS or FIGURE.fullmatch(folded))


def is_remark(cell: str) -> bool:
    """Return whether the cell reads as a sentence. A club's name, unlike a sentence, is mostly capitalised."""
    words = cell.split()
    lowercase = sum(word[0].islower() for word in words)
    return lowercase >= 3 and 2 * lowercase > len(words)


def mostly(looks: Callable[[str], bool], rows: Sequence[Row], column: int) -> bool:
    """Return whether at least half of a column's filled cells pass the test `looks`. An empty column never does."""
    cells = [cell for row in rows if (cell := row.at(column)) and not is_nothing(cell)]
    return bool(cells) and 2 * sum(map(looks, cells)) >= len(cells)
