"""Downloading and restoring a backup while the service runs, as an administrator does in the browser."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.db.models import F
from django.db.models.functions import Greatest
from django.utils import timezone
from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Conflict, Refusal
from tournaments.accounts.actor import Actor
from tournaments.accounts.permissions import Forbidden, require_administrator
from tournaments.administration import log
from tournaments.exchange.backup import keys, layout, restoring, saving, stored
from tournaments.exchange.backup.errors import BackupError, Damaged, Newer, TooLarge, explained
from tournaments.exchange.backup.progress import Report, Step
from tournaments.models import League, OutgoingEmail, PushSubscription, Tournament, User
from tournaments.queries.directory import league_revision
from tournaments.runtime import caching, open_sockets, pausing

MAX_BYTES, MAX_UNPACKED_BYTES = 100 * 2**20, 1000 * 2**20
ACCESS = ("password", "is_active", "is_suspended", "is_organiser", "is_administrator", "may_start_events")
CAUSES = {
    Damaged: _("That file is damaged, cut short or not a backup. Nothing was changed."),
    Newer: _("That backup comes from a newer release. Update Crazy Bullets first. Nothing was changed."),
    TooLarge: _("Unpacked, that backup is larger than %(megabytes)s MB. Nothing was changed."),
}


@dataclass(frozen=True)
class Outcome:
    administrator: User
    made: datetime
    same_key: bool  # Whether the sessions and signed links in the backup work here.


def download(actor: Actor, path: Path | None, report: Report) -> bytes:
    """Return the stored backup at `path`, or else a new one."""
    user = require_administrator(actor)
    with _as_refusal(), _scratch_file() as new:
        if path is None:
            saving.back_up(new, report=report)
        content = (path or new).read_bytes()
    log.record(user, "backup_downloaded")
    return content


def restore(actor: Actor, chunks: Iterable[bytes], report: Report) -> Outcome:
    """Replace everything with the backup in `chunks`, and leave the service as if it had just been started on it."""
    user = require_administrator(actor)
    require_one_process()
    with _as_refusal(), _scratch_file() as path:
        report(Step.CHECKING, 0)
        with path.open("wb") as file:
            file.writelines(chunks)
        layout.check_size(path, MAX_UNPACKED_BYTES)
        header = restoring.check(path)
        with pausing.paused():
            return _replace_everything(user, path, header, report)


def require_one_process() -> None:
    """Refuse where other processes serve too. This one could neither pause them nor give them the secret key."""
    if settings.SEVERAL_PROCESSES:
        message = _("This server runs as several processes. Stop them all, and restore with the “restore” command.")
        raise Forbidden("several_processes", message)


def _replace_everything(user: User, path: Path, header: layout.Header, report: Report) -> Outcome:
    made = datetime.fromisoformat(header.made)
    new_key = header.secret_key if keys.generated() else None
    revisions = _revisions()
    with restoring.restored(path, header, replace=True, report=report):
        _drop_what_was_queued()
        _continue_from(revisions)
        administrator = _keep_administrator(user)
        when = f"{timezone.localtime(made):%Y-%m-%d %H:%M}"
        log.record(administrator, "backup_restored", made=when)
    settings.SECRET_KEY = new_key or settings.SECRET_KEY
    ContentType.objects.clear_cache()
    caching.clear_all()
    open_sockets.end_all()
    return Outcome(administrator, made, same_key=header.key_fingerprint == keys.fingerprint())


def _drop_what_was_queued() -> None:
    """Drop the mail and pushes that waited when the backup was made, which have been sent since or are out of date."""
    OutgoingEmail.objects.all().delete()
    PushSubscription.objects.update(due_at=None)


def _revisions() -> dict[str, int]:
    leagues = {league_id: league_revision(league_id) or 0 for league_id in League.objects.values_list("pk", flat=True)}
    return leagues | dict(Tournament.objects.values_list("pk", "revision"))


def _continue_from(revisions: dict[str, int]) -> None:
    """Raise each revision past the one that pages have seen. A phone that slept through the restore then catches up."""
    for subject_id, seen in revisions.items():
        revision = Greatest(F("revision"), seen) + 1
        League.objects.filter(pk=subject_id).update(revision=revision)
        Tournament.objects.filter(pk=subject_id).update(
            revision=revision, staff_revision=revision, everybody_revision=revision, resumable_revision=revision
        )


def _keep_administrator(user: User) -> User:
    """Let whoever restores sign in as they do today. They may know no password in the backup, and have no terminal."""
    as_today = {name: getattr(user, name) for name in ACCESS}
    return User.objects.update_or_create(username=user.username, defaults=as_today)[0]


@contextmanager
def _scratch_file() -> Iterator[Path]:
    """Yield a path in the data folder, since a system's temporary folder may be small, or held in memory."""
    with TemporaryDirectory(dir=stored.folder(), prefix=".backup-", ignore_cleanup_errors=True) as folder:
        yield Path(folder) / "backup"


@contextmanager
def _as_refusal() -> Iterator[None]:
    """Turn the errors that are written for a terminal into refusals, which a page can translate."""
    try:
        with explained("The data folder could not be used"):
            yield
    except BackupError as error:
        message = CAUSES.get(type(error), _("That did not work, and nothing was changed. %(cause)s"))
        raise Refusal("bad_backup", message, cause=str(error), megabytes=MAX_UNPACKED_BYTES // 2**20) from None
    except pausing.CannotPause:
        raise Conflict("busy", _("The server is busy. Try again in a moment.")) from None
