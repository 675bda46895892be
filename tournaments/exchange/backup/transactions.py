"""The locks and transactions that backing up and restoring need, on SQLite and on PostgreSQL."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import connection, transaction

from gameplay import snapshots

MIGRATION_LOCK = 0xC0FFEE


@contextmanager
def migration_lock() -> Iterator[None]:
    """Let only one process migrate at a time, since the web process, the worker and beat may all start at once."""
    _on_postgresql(f"SELECT pg_advisory_lock({MIGRATION_LOCK})")
    try:
        yield
    finally:
        _on_postgresql(f"SELECT pg_advisory_unlock({MIGRATION_LOCK})")


@contextmanager
def snapshot() -> Iterator[None]:
    """Read the database as of one moment, and keep migrations out meanwhile.

    A migration that rewrites a table would make it look empty even to an older snapshot.
    """
    with migration_lock(), snapshots.snapshot():
        yield


@contextmanager
def all_or_nothing() -> Iterator[None]:
    """Open one transaction that migrations can run in. For that, SQLite's foreign keys must be off beforehand."""
    with migration_lock(), connection.constraint_checks_disabled(), transaction.atomic():
        yield


def stop_writers(tables: Iterable[str]) -> None:
    """Lock these tables until the transaction ends. On SQLite, the transaction has already stopped other writers."""
    if names := ", ".join(map(connection.ops.quote_name, tables)):
        _on_postgresql(f"LOCK TABLE {names} IN ACCESS EXCLUSIVE MODE")


def _on_postgresql(statement: str) -> None:
    if connection.vendor == "postgresql":
        _execute(statement)


def _execute(statement: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement)
