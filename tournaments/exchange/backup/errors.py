from collections.abc import Iterator
from contextlib import contextmanager

from django.db import Error as DatabaseError


class BackupError(Exception):
    """A failure whose message is shown to whoever typed the command."""


class Damaged(BackupError):
    """The file is not a whole backup."""


class Newer(BackupError):
    """The backup was made by a newer release."""


class TooLarge(BackupError):
    """The backup unpacks to more than its limit."""


@contextmanager
def explained(outcome: str) -> Iterator[None]:
    """Turn a disk or database error into a `BackupError` that starts with `outcome`, as it needs no traceback."""
    try:
        yield
    except OSError as error:
        raise BackupError(f"{outcome}: {error.strerror or error}.") from None
    except DatabaseError as error:
        raise BackupError(f"{outcome}. The database says: {error}") from None
