"""Pausing this process's requests and tasks, so that a restore has the database to itself."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

LONGEST_WAIT_SECONDS = 60

_changed = threading.Condition()
_working: set[int] = set()  # The threads that are in the middle of a request or a task.
_paused = threading.Event()


class CannotPause(Exception):
    """Another thread has paused the process already, or work that had begun did not end in time."""


def begin_work() -> None:
    """Wait while the process is paused. No pause then begins until this thread calls `end_work`."""
    with _changed:
        _changed.wait_for(lambda: not _paused.is_set())
        _working.add(threading.get_ident())


def end_work() -> None:
    with _changed:
        _working.discard(threading.get_ident())
        _changed.notify_all()


@contextmanager
def working() -> Iterator[None]:
    begin_work()
    try:
        yield
    finally:
        end_work()


@contextmanager
def paused() -> Iterator[None]:
    """Run the block once all other work has ended, and keep new work waiting until after it."""
    with _changed:
        if _paused.is_set():
            raise CannotPause
        _paused.set()
    try:
        with _changed:
            if not _changed.wait_for(lambda: _working <= {threading.get_ident()}, LONGEST_WAIT_SECONDS):
                raise CannotPause
        yield
    finally:
        with _changed:
            _paused.clear()
            _changed.notify_all()
