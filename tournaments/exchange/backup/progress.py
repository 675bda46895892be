"""Reporting how far a backup or a restore has come."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from enum import StrEnum

from tournaments.exchange.backup.layout import Row, Table

ROWS_BETWEEN_REPORTS = 200


class Step(StrEnum):
    CHECKING = "checking"
    SAVING = "saving"
    RESTORING = "restoring"


Report = Callable[[Step, float], None]  # It takes the step, and the share of it that is done.


def unreported(step: Step, done: float) -> None:
    """The `Report` for when nobody is watching."""


def reported(tables: Iterable[Table], total: int, step: Step, report: Report) -> Iterator[Table]:
    """Yield the tables, and report as their rows are taken, of which there are about `total`."""
    taken = 0

    def counted(rows: Iterable[Row]) -> Iterator[Row]:
        nonlocal taken
        for row in rows:
            taken += 1
            if taken % ROWS_BETWEEN_REPORTS == 0:
                report(step, taken / total)
            yield row

    for table in tables:
        yield replace(table, rows=counted(table.rows))
