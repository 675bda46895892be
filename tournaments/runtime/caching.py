"""Keeping a few computed values in this process's memory."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, Generic, TypeVar
from weakref import WeakSet

from django.core.cache import caches

Value = TypeVar("Value")

_all: "WeakSet[VersionedCache[Any]]" = WeakSet()
generation = 0  # It rises with each `clear_all`. A cache that other threads cannot clear has it in its keys.


def clear_all() -> None:
    """Forget everything that was computed from the database, which a restore has replaced."""
    global generation
    generation += 1
    caches["template_fragments"].clear()
    for cache in _all:
        with cache.lock:
            cache.values.clear()


class VersionedCache(Generic[Value]):
    """A thread-safe LRU cache that holds one version of each key's value."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.values: OrderedDict[Hashable, tuple[Hashable, Value]] = OrderedDict()
        self.lock = Lock()
        _all.add(self)

    def get(self, key: Hashable, version: Hashable = None) -> Value | None:
        with self.lock:
            if key not in self.values or self.values[key][0] != version:
                return None
            self.values.move_to_end(key)
            return self.values[key][1]

    def put(self, key: Hashable, version: Hashable, value: Value) -> None:
        with self.lock:
            self.values[key] = version, value
            self.values.move_to_end(key)
            if len(self.values) > self.size:
                self.values.popitem(last=False)

    def get_or_compute(self, key: Hashable, version: Hashable, compute: Callable[[], Value]) -> Value:
        """Return the cached value, computing and storing it on a miss.

        No lock is held while computing, so two threads may do the same work but never wait for each other.
        """
        value = self.get(key, version)
        if value is None:
            value = compute()
            self.put(key, version, value)
        return value
