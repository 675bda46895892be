from collections.abc import Iterator
from contextlib import contextmanager

from django.db import Error as DatabaseError


class BackupError(Exception):
    """A sentence for whoever typed the command."""


@contextmanager
def explained(outcome: str) -> Iterator[None]:
    """A full disk or a refusal by the database is no bug, and needs no traceback."""
    try:
        yield
    except OSError as error:
        raise BackupError(f"{outcome}: {error.strerror or error}.") from None
    except DatabaseError as error:
        raise BackupError(f"{outcome}. The database says: {error}") from None
