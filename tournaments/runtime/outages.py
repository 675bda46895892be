"""Telling a full disk from any other failure of the database."""

import shutil
import sqlite3
from pathlib import Path

from django.core.cache.backends.locmem import LocMemCache
from django.db import connection
from django.utils.translation import gettext as _

LEAST_FREE_BYTES = 4 * 2**20
POSTGRESQL_DISK_FULL = "53100"
REMEMBERED_SECONDS = 60

_recent = LocMemCache("outages", {})


def disk_is_full() -> bool:
    """Return whether the database's disk is full.

    PostgreSQL's disk cannot be seen from here, so a write that was recently refused for lack of space counts too.
    """
    if connection.vendor == "sqlite":
        folder = Path(connection.settings_dict["NAME"]).parent
        if shutil.disk_usage(folder).free < LEAST_FREE_BYTES:
            return True
    return bool(_recent.get("disk_full"))


def explain_outage(error: BaseException) -> tuple[str, str]:
    """Return the error code and message for a request that failed because of the database."""
    cause = error.__cause__
    codes = getattr(cause, "sqlite_errorcode", None), getattr(cause, "sqlstate", None)
    refused = sqlite3.SQLITE_FULL in codes or POSTGRESQL_DISK_FULL in codes
    if refused:
        _recent.set("disk_full", True, REMEMBERED_SECONDS)
    if disk_is_full():
        return "disk_full", _("The server's disk is full, so it cannot save. Ask the organiser to free some space.")
    return "unavailable", _("Something went wrong on the server. Please try again.")
