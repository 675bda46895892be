"""What each database needs for a steady view, and for having it to oneself."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import connection, transaction

from gameplay import snapshots

MIGRATION_LOCK = 0xC0FFEE


@contextmanager
def migration_lock() -> Iterator[None]:
    """Web, worker and beat may all start at once; one migrates while the others wait."""
    _on_postgresql(f"SELECT pg_advisory_lock({MIGRATION_LOCK})")
    try:
        yield
    finally:
        _on_postgresql(f"SELECT pg_advisory_unlock({MIGRATION_LOCK})")


@contextmanager
def snapshot() -> Iterator[None]:
    """Also keeps migrations out, because one that rewrites a table would empty it even for an older snapshot."""
    with migration_lock(), snapshots.snapshot():
        yield


@contextmanager
def all_or_nothing() -> Iterator[None]:
    """One transaction that migrations can run in. For that, SQLite's foreign keys must be off beforehand."""
    with migration_lock(), connection.constraint_checks_disabled(), transaction.atomic():
        yield


def stop_writers(tables: Iterable[str]) -> None:
    """Until the transaction ends. SQLite's has stopped them already."""
    if names := ", ".join(map(connection.ops.quote_name, tables)):
        _on_postgresql(f"LOCK TABLE {names} IN ACCESS EXCLUSIVE MODE")


def _on_postgresql(statement: str) -> None:
    if connection.vendor == "postgresql":
        _execute(statement)


def _execute(statement: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement)
