import os
import secrets
from pathlib import Path
from tempfile import NamedTemporaryFile

from filelock import FileLock


def stored_secret(path: Path) -> str:
    """Return the key in this file, generating it on first use.

    The lock makes processes that start together agree on one key.
    """
    if not path.exists():
        with FileLock(path.with_suffix(".lock")):
            if not path.exists():
                _write_atomically(path, secrets.token_urlsafe(50))
    return path.read_text()


def _write_atomically(path: Path, text: str) -> None:
    """Write a file so that a power cut leaves either all of it or none of it."""
    with NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
        draft.write(text)
        draft.flush()
        os.fsync(draft.fileno())
    Path(draft.name).replace(path)
