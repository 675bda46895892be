"""Moves the secret key with a backup, because it signs the sessions, claim links and calendar links in it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.utils.crypto import salted_hmac

from tournaments.exchange.backup.atomic_files import atomic_write, flush
from tournaments.exchange.backup.layout import Header

AT_STAKE = "everybody must sign in or join again, and claim and calendar links must be shared anew"


def file() -> Path:
    return Path(settings.DATA_DIR) / "secret-key"


def generated() -> str | None:
    """Return the secret key if this installation generated it.

    A key from the environment is its owner's to keep, so it stays out of backups and this returns None.
    """
    return settings.SECRET_KEY if file().exists() and file().read_text() == settings.SECRET_KEY else None


def fingerprint() -> str:
    return salted_hmac("backup", "", algorithm="sha256").hexdigest()


@contextmanager
def adopting(header: Header) -> Iterator[None]:
    """Install the backup's secret key. It is on disk before the block runs, and in place only if the block succeeds."""
    if header.secret_key is None:
        yield
        return
    with atomic_write(file()) as draft:
        draft.write(header.secret_key.encode())
        flush(draft)
        yield


def advice(header: Header) -> str | None:
    """Return what the operator must still do about the secret key, if anything.

    Call it before `adopting`, which changes the key file.
    """
    if header.key_fingerprint == fingerprint():
        return None
    if header.secret_key is None:
        return f"The backup holds no secret key. Set SECRET_KEY as it was where the backup was made, or {AT_STAKE}."
    if not generated():
        return f"SECRET_KEY is not the backup's key. Unset it or set it to the text of {file()}, or {AT_STAKE}."
    return None
