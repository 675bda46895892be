"""Letting a write go ahead of the threads that render pages.

Python runs one thread at a time, and a write gives up its turn at every query. Among several busy readers it would
take ten times as long, and other writes would queue behind it. So readers pause while a write runs.
"""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection

LONGEST_PRIORITY_SECONDS = 2.0  # Work that takes longer than this goes on beside the readers.
# A reader that has paused for so long then gets a turn, so that a flood of writes cannot stop it. In a room of 1,024
# the writes overlap for seconds on end, and with shorter turns the staff's pages time out.
LONGEST_PAUSE_SECONDS, TURN_SECONDS = 0.15, 0.06

_changed = threading.Condition()
_deadlines: dict[int, float] = {}  # For each thread that has priority, when that ends.
_reader = threading.local()


@contextmanager
def high_priority() -> Iterator[None]:
    """Make low-priority threads pause while the block runs, for at most LONGEST_PRIORITY_SECONDS."""
    with _changed:
        _deadlines[threading.get_ident()] = time.monotonic() + LONGEST_PRIORITY_SECONDS
    try:
        yield
    finally:
        with _changed:
            del _deadlines[threading.get_ident()]
            _changed.notify_all()


@contextmanager
def low_priority() -> Iterator[None]:
    """Make this thread yield to writes before each query, and wherever a long loop calls `yield_to_writes`."""
    _reader.turn_ends_at = 0
    try:
        with connection.execute_wrapper(_before_query):
            yield
    finally:
        del _reader.turn_ends_at


def yield_to_writes() -> None:
    """Pause while other work has priority. It does nothing outside `low_priority`."""
    now = time.monotonic()
    if not _deadlines or now < getattr(_reader, "turn_ends_at", math.inf):
        return
    with _changed:
        seconds = min(max(_deadlines.values(), default=now) - now, LONGEST_PAUSE_SECONDS)
        if not _changed.wait_for(lambda: not _deadlines, seconds):
            _reader.turn_ends_at = time.monotonic() + TURN_SECONDS


def _before_query(execute: Callable[..., Any], *query: Any) -> Any:
    if not getattr(connection, "writing", False):  # With SQLite's lock in hand, a pause would hold up the write itself.
        yield_to_writes()
    return execute(*query)
