from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from django.contrib.auth import get_user_model
from django.core.exceptions import ValidationError

from gameplay.models import Game
from tournaments.events import webhooks
from tournaments.exchange.backup import keys, layout, rows, saving, schema, stored
from tournaments.exchange.backup.errors import BackupError, explained
from tournaments.exchange.backup.progress import Report, Step, reported, unreported
from tournaments.exchange.backup.transactions import all_or_nothing, stop_writers


@dataclass(frozen=True)
class Restored:
    made: str
    previous: Path | None
    advice: str | None


def restore(path: Path, *, replace: bool = False) -> Restored:
    with explained(f"{path} was not restored, and nothing was changed"):
        header = check(path)
        advice = keys.advice(header)
        with restored(path, header, replace=replace) as previous:
            return Restored(header.made, previous, advice)


def check(path: Path) -> layout.Header:
    """Return the header of a backup that is whole, and that this release can restore."""
    header = layout.check(path)
    if not schema.known(header.migrations):
        raise layout.newer(path)
    return header


@contextmanager
def restored(path: Path, header: layout.Header, *, replace: bool, report: Report = unreported) -> Iterator[Path | None]:
    """Restore a checked backup: build the tables as they were when it was made, fill them, and migrate them to today's.

    The block runs in the same transaction. It gets the path of the backup of what was here, if anything was.
    """
    with keys.adopting(header), all_or_nothing():
        previous = _clear_database(replace, report)
        report(Step.RESTORING, 0)
        schema.migrate_to(header.migrations)
        _load(path, report)
        schema.migrate_forward()
        webhooks.skip_all_pending()
        yield previous


def _clear_database(replace: bool, report: Report) -> Path | None:
    """Drop the existing tables, and return the path of their backup if they held data.

    Writers are stopped first, so that this backup misses nothing.
    """
    models, previous = schema.stored_models(), None
    stop_writers(models)
    if _holds_data(models):
        if not replace:
            raise BackupError(
                "This installation already holds data. Nothing was changed. "
                "Add --replace to save a backup of that data and then replace it."
            )
        previous = stored.new_path(stored.Kind.BEFORE_RESTORE)
        saving.write(previous, report)
    schema.drop(models)
    return previous


def _holds_data(models: schema.Models) -> bool:
    """Return whether any user or game exists. Everything belongs to an account, except a friendly game."""
    tables = (model._meta.db_table for model in (get_user_model(), Game))
    return any(models[table]._base_manager.exists() for table in tables if table in models)


def _load(path: Path, report: Report) -> None:
    tables = reported(layout.read(path), layout.count_lines(path), Step.RESTORING, report)
    try:
        rows.load(schema.stored_models(), tables)
    except (KeyError, TypeError, ValueError, ValidationError):  # the checksum holds, but the contents were edited
        raise layout.damaged(path) from None
