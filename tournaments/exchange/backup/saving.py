from pathlib import Path

from django.db import connection
from django.utils import timezone

from tournaments.exchange.backup import keys, layout, rows, schema
from tournaments.exchange.backup.atomic_files import atomic_write
from tournaments.exchange.backup.errors import BackupError, explained
from tournaments.exchange.backup.progress import Report, Step, reported, unreported
from tournaments.exchange.backup.transactions import snapshot


def back_up(path: Path, *, replace: bool = False, report: Report = unreported) -> None:
    with explained(f"The backup {path} was not written"), snapshot():
        _check_target(path, replace)
        if not schema.applied():
            raise BackupError("There is nothing to back up. Are CRAZY_BULLETS_DATA and DATABASE_URL as for `serve`?")
        write(path, report)


def write(path: Path, report: Report) -> None:
    """Write a backup to `path`. The caller must hold a transaction in which the tables do not change."""
    report(Step.SAVING, 0)
    made = timezone.now().isoformat(timespec="seconds")
    header = layout.Header(made, schema.applied(), keys.fingerprint(), keys.generated())
    models = schema.stored_models().values()
    total = sum(model._base_manager.count() for model in models)
    with atomic_write(path) as draft:
        layout.write(draft, header, reported(map(rows.dump, models), total, Step.SAVING, report))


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
