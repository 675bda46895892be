"""A SQLite backend that queues this process's writers on a thread lock.

SQLite's own lock makes waiting writers poll, so when a whole room sends results, some would wait many seconds.
"""

from threading import Lock
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

writer = Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    transaction_mode: str
    writing = False

    def _start_transaction_under_autocommit(self) -> None:
        if self.transaction_mode != "DEFERRED":  # That is the mode of `gameplay.snapshots`, which only reads.
            self._acquire()
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._release()
            raise

    def set_autocommit(self, autocommit: bool, *args: Any, **kwargs: Any) -> None:
        """Release the write lock. Every transaction ends here, committed or not, before its on-commit hooks run."""
        if autocommit:
            self._release()
        super().set_autocommit(autocommit, *args, **kwargs)

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._release()

    def _acquire(self) -> None:
        self.writing = writer.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"])
        if not self.writing:
            raise OperationalError("database is locked")

    def _release(self) -> None:
        if self.writing:
            self.writing = False
            writer.release()
