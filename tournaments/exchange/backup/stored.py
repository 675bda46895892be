"""The backups that the service has taken by itself, which lie in the data folder."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from secrets import token_hex

from django.conf import settings
from django.utils import timezone


class Kind(StrEnum):
    DAILY = "daily"
    AFTER_EVENT = "after-event"
    BEFORE_RESTORE = "before-restore"
    BEFORE_UPGRADE = "before-upgrade"


NAME = re.compile(rf"({'|'.join(Kind)})-(\d{{8}}-\d{{6}})-[0-9a-f]{{4}}\.backup")
TIME = "%Y%m%d-%H%M%S"


@dataclass(frozen=True)
class StoredBackup:
    path: Path
    kind: Kind
    made: datetime
    size: int


def folder() -> Path:
    return Path(settings.DATA_DIR)


def new_path(kind: Kind) -> Path:
    """Return a new file name in the data folder, which is unique even for two processes that start together."""
    now = timezone.localtime(timezone=timezone.get_default_timezone())
    return folder() / f"{kind}-{now:{TIME}}-{token_hex(2)}.backup"


def newest_first() -> list[StoredBackup]:
    """Return the backups. A file that somebody has named themselves is not among them, and so is never pruned."""
    found = []
    for path in folder().glob("*.backup"):
        if name := NAME.fullmatch(path.name):
            with suppress(FileNotFoundError, ValueError):  # It has just been pruned, or its name holds no real time.
                made = datetime.strptime(name[2], TIME).replace(tzinfo=timezone.get_default_timezone())
                found.append(StoredBackup(path, Kind(name[1]), made, path.stat().st_size))
    return sorted(found, key=lambda backup: backup.made, reverse=True)


def named(name: str) -> StoredBackup | None:
    return next((backup for backup in newest_first() if backup.path.name == name), None)
