"""The backups that are taken daily and after each finished event.

What is due follows from the database and the data folder, so a backup that was missed is taken at the next start.
"""

import logging
import shutil
import time
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from django.core.cache import cache
from django.utils import timezone
from filelock import FileLock, Timeout

from gameplay.circuit_breaker import redis_breaker
from tournaments.exchange.backup import saving, stored
from tournaments.exchange.backup.errors import BackupError, explained
from tournaments.exchange.backup.progress import Step
from tournaments.exchange.backup.stored import Kind
from tournaments.models import Tournament, User
from tournaments.runtime.write_priority import low_priority, yield_to_writes

KEPT = {Kind.DAILY: 14, Kind.AFTER_EVENT: 10}
DAY = timedelta(days=1)
LEAST_FREE_BYTES = 200 * 2**20  # A backup must not take the room that results need.
REST_SECONDS = 0.005  # This is about as long as the work between two rests.
FAILURE, RETRY_SECONDS = "backup-failure", 15 * 60

logger = logging.getLogger(__name__)


def take_due() -> None:
    """Take the backups that are due, unless another thread or process is at it, or the last attempt has just failed."""
    if failure():
        return
    try:
        lock = FileLock(stored.folder() / "backups.lock", timeout=0)
        with explained("No backup was taken"), suppress(Timeout), lock, low_priority():
            _take_after_events()
            _take_daily()
    except BackupError as error:
        logger.warning("%s", error)
        cause = str(error)
        redis_breaker.attempt(lambda: cache.set(FAILURE, cause, RETRY_SECONDS))


def failure() -> str | None:
    """Return why the last attempt failed, until the next is due."""
    return redis_breaker.attempt(lambda: cache.get(FAILURE))


def _take_after_events() -> None:
    """Take a backup if an event has finished since the last look. A file lists those that had finished by then."""
    record = stored.folder() / "finished-events.txt"
    before = set(record.read_text(encoding="ascii", errors="replace").split()) if record.exists() else set()
    finished = set(Tournament.objects.filter(status=Tournament.Status.FINISHED).values_list("pk", flat=True))
    if finished - before:
        _take(Kind.AFTER_EVENT)
    if finished != before:
        record.write_text("\n".join(finished), encoding="ascii")


def _take_daily() -> None:
    now = timezone.now()
    # One from the future was taken before the clock was set back.
    recent = [each for each in stored.newest_first() if each.kind == Kind.DAILY and now - DAY < each.made <= now]
    if not recent and User.objects.exists():
        _take(Kind.DAILY)


def _take(kind: Kind) -> None:
    if shutil.disk_usage(stored.folder()).free < LEAST_FREE_BYTES:
        raise BackupError(f"No backup was taken: the disk has less than {LEAST_FREE_BYTES // 2**20} MB free.")
    path = stored.new_path(kind)
    saving.back_up(path, report=_rest)
    _prune(kind, newest=path)


def _rest(step: Step, done: float) -> None:
    """Leave the interpreter to the room, whose results and pages may be served by this same process."""
    yield_to_writes()
    time.sleep(REST_SECONDS)


def _prune(kind: Kind, newest: Path) -> None:
    """Delete the oldest backups of this kind, and any that was left half written when the service was stopped."""
    others = [each.path for each in stored.newest_first() if each.kind == kind and each.path != newest]
    for path in [*others[KEPT[kind] - 1 :], *stored.folder().glob(f".{kind}-*.backup.*.part")]:
        with suppress(OSError):  # Windows deletes no file that is open. It goes the next time.
            path.unlink()
