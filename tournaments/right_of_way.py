"""Letting a write go ahead of the threads that render pages.

Python runs one thread at a time, and a write gives up its turn at every query. Among several busy readers it would
take ten times as long, and other writes would queue behind it. So readers pause while a write runs.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection

LONGEST_PRIORITY_SECONDS = 0.5  # Work that takes longer than this goes on beside the readers.
LONGEST_DELAY_SECONDS = 0.5  # A reader pauses for at most this long in all, so that a flood of writes cannot stop it.

_changed = threading.Condition()
_deadlines: dict[int, float] = {}  # For each thread that has priority, when that ends.
_reader = threading.local()


@contextmanager
def going_first() -> Iterator[None]:
    with _changed:
        _deadlines[threading.get_ident()] = time.monotonic() + LONGEST_PRIORITY_SECONDS
    try:
        yield
    finally:
        with _changed:
            del _deadlines[threading.get_ident()]
            _changed.notify_all()


@contextmanager
def giving_way() -> Iterator[None]:
    """This thread pauses before each query, and wherever a long loop calls `give_way`."""
    _reader.patience = LONGEST_DELAY_SECONDS
    try:
        with connection.execute_wrapper(_before_query):
            yield
    finally:
        _reader.patience = 0


def give_way() -> None:
    """Pause while other work has priority. It does nothing outside `giving_way`."""
    if _deadlines and getattr(_reader, "patience", 0) > 0:
        began = time.monotonic()
        with _changed:
            seconds = min(max(_deadlines.values(), default=began) - began, _reader.patience)
            _changed.wait_for(lambda: not _deadlines, seconds)
        _reader.patience -= time.monotonic() - began


def _before_query(execute: Callable[..., Any], *query: Any) -> Any:
    give_way()
    return execute(*query)
