"""SQLite, with this process's writers in a queue, and its connections reused.

SQLite's own lock makes waiting writers poll, and with a whole room sending results some wait many seconds.
Each request has a thread of its own, and a new connection for each would cost more than its queries.
"""

from collections import defaultdict
from sqlite3 import Connection
from threading import Lock
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

MOST_IDLE = 8

writer = Lock()
idle: dict[str, list[Connection]] = defaultdict(list)  # by file


class DatabaseWrapper(base.DatabaseWrapper):
    writing = finished = False

    def get_new_connection(self, conn_params: Any) -> Any:
        try:
            return idle[str(self.settings_dict["NAME"])].pop()
        except IndexError:
            return super().get_new_connection(conn_params)

    def _close(self) -> None:
        spare = idle[str(self.settings_dict["NAME"])]
        # `close_old_connections` ends a request or a task. Whoever else closes one wants the file let go of.
        if self.finished and len(spare) < MOST_IDLE and not (self.errors_occurred or self.connection.in_transaction):
            spare.append(self.connection)
        else:
            super()._close()  # type: ignore[misc]

    def close_if_unusable_or_obsolete(self) -> None:
        self.finished = True
        try:
            super().close_if_unusable_or_obsolete()
        finally:
            self.finished = False

    def _start_transaction_under_autocommit(self) -> None:
        self.writing = writer.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"])
        if not self.writing:
            raise OperationalError("database is locked")
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._release()
            raise

    def set_autocommit(self, autocommit: bool, *args: Any, **kwargs: Any) -> None:
        """Every transaction ends here, committed or not, before its on-commit hooks run."""
        if autocommit:
            self._release()
        super().set_autocommit(autocommit, *args, **kwargs)

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._release()

    def _release(self) -> None:
        if self.writing:
            self.writing = False
            writer.release()
