import secrets
from pathlib import Path

from filelock import FileLock

from tournaments.runtime.files import write_atomically


def stored_secret(path: Path) -> str:
    """Return the key in this file, generating it on first use.

    The lock makes processes that start together agree on one key.
    """
    if not path.exists():
        with FileLock(path.with_suffix(".lock")):
            if not path.exists():
                write_atomically(path, secrets.token_urlsafe(50))
    return path.read_text()
