from pathlib import Path
from secrets import token_hex

from django.conf import settings
from django.db import connection
from django.utils import timezone

from tournaments.exchange.backup import keys, layout, rows, schema
from tournaments.exchange.backup.atomic_files import atomic_write
from tournaments.exchange.backup.errors import BackupError, explained
from tournaments.exchange.backup.transactions import snapshot


def back_up(path: Path, *, replace: bool = False) -> None:
    with explained(f"The backup {path} was not written"), snapshot():
        _check_target(path, replace)
        if not schema.applied():
            raise BackupError("There is nothing to back up. Are CRAZY_BULLETS_DATA and DATABASE_URL as for `serve`?")
        write(path)


def write(path: Path) -> None:
    """Write a backup to `path`. The caller must hold a transaction in which the tables do not change."""
    made = timezone.now().isoformat(timespec="seconds")
    header = layout.Header(made, schema.applied(), keys.fingerprint(), keys.generated())
    with atomic_write(path) as draft:
        layout.write(draft, header, map(rows.dump, schema.stored_models().values()))


def automatic_path(prefix: str) -> Path:
    """Return a new file name in the data folder, which is unique even for two processes that start together."""
    return Path(settings.DATA_DIR) / f"{prefix}-{timezone.localtime():%Y%m%d-%H%M%S}-{token_hex(2)}.backup"


def _check_target(path: Path, replace: bool) -> None:
    if not path.exists():
        return
    if not path.is_file():
        raise BackupError(f"{path} is not a file. Give a file's name, such as league.backup.")
    if path.resolve() in _files_in_use():
        raise BackupError(f"{path} is part of the installation. Choose another name.")
    if not replace:
        raise BackupError(f"{path} exists. Choose another name, or add --replace.")


def _files_in_use() -> set[Path]:
    database = connection.settings_dict["NAME"]
    return {keys.file().resolve(), *(Path(f"{database}{ending}").resolve() for ending in ("", "-wal", "-shm"))}
