from dataclasses import dataclass
from pathlib import Path

from django.contrib.auth import get_user_model
from django.core.exceptions import ValidationError

from gameplay.models import Game
from tournaments.exchange.backup import keys, layout, rows, saving, schema
from tournaments.exchange.backup.errors import BackupError, explained
from tournaments.exchange.backup.transactions import all_or_nothing, stop_writers


@dataclass(frozen=True)
class Restored:
    made: str
    previous: Path | None
    advice: str | None


def restore(path: Path, *, replace: bool = False) -> Restored:
    """Restore a backup: build the tables as they were when it was made, fill them, and migrate them to today's."""
    with explained(f"{path} was not restored, and nothing was changed"):
        header = layout.check(path)
        if not schema.known(header.migrations):
            raise layout.newer(path)
        advice = keys.advice(header)
        with keys.adopting(header), all_or_nothing():
            previous = _clear_database(replace)
            schema.migrate_to(header.migrations)
            _load(path)
            schema.migrate_forward()
    return Restored(header.made, previous, advice)


def _clear_database(replace: bool) -> Path | None:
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
        previous = saving.automatic_path("before-restore")
        saving.write(previous)
    schema.drop(models)
    return previous


def _holds_data(models: schema.Models) -> bool:
    """Return whether any user or game exists. Everything belongs to an account, except a friendly game."""
    tables = (model._meta.db_table for model in (get_user_model(), Game))
    return any(models[table]._base_manager.exists() for table in tables if table in models)


def _load(path: Path) -> None:
    try:
        rows.load(schema.stored_models(), layout.read(path))
    except (KeyError, TypeError, ValueError, ValidationError):  # the checksum holds, but the contents were edited
        raise layout.damaged(path) from None
