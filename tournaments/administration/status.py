"""How the installation is doing."""

import shutil
from dataclasses import dataclass
from importlib.metadata import version

from django.conf import settings
from django.db import connection

from tournaments.administration.mail import MailHealth, health
from tournaments.runtime import ticks
from tournaments.runtime.outages import disk_is_full

LOW_DISK_BYTES = 500 * 2**20


@dataclass(frozen=True)
class Status:
    version: str
    worker_ticks: bool
    tasks_succeed: bool
    mail: MailHealth
    free_bytes: int  # On the disk of the data folder.
    disk_full: bool
    database_elsewhere: bool  # Whether the database is on a server, whose disk cannot be seen from here.

    @property
    def disk_low(self) -> bool:
        return self.free_bytes < LOW_DISK_BYTES


def current() -> Status:
    return Status(
        version=version("crazy-bullets"),
        worker_ticks=ticks.worker_ticks(),
        tasks_succeed=ticks.tasks_succeed(),
        mail=health(),
        free_bytes=shutil.disk_usage(settings.DATA_DIR).free,
        disk_full=disk_is_full(),
        database_elsewhere=connection.vendor != "sqlite",
    )
