import os
import secrets
from pathlib import Path
from tempfile import NamedTemporaryFile

from filelock import FileLock


def stored_secret(path: Path) -> str:
    """The key in this file, generated on first use. The lock lets processes that start together agree."""
    if not path.exists():
        with FileLock(path.with_suffix(".lock")):
            if not path.exists():
                _write_whole(path, secrets.token_urlsafe(50))
    return path.read_text()


def _write_whole(path: Path, text: str) -> None:
    """A power cut leaves all of the file or none of it."""
    with NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
        draft.write(text)
        draft.flush()
        os.fsync(draft.fileno())
    Path(draft.name).replace(path)
