"""What the worker has done lately. It is kept in the cache, which every process sees and which needs no disk."""

from django.conf import settings
from django.core.cache import cache

from gameplay.circuit_breaker import redis_breaker

TICKED, FAILED = "ticked", "task-failed"
TICKS_REMEMBERED = 3


def remember_tick() -> None:
    _remember(TICKED)


def remember_failure() -> None:
    """Record a failed task. Each tick retries the work, so the record lasts as long as the fault."""
    _remember(FAILED)


def worker_ticks() -> bool:
    """Return whether a tick was lately sent, delivered and finished."""
    return bool(redis_breaker.attempt(lambda: cache.get(TICKED)))


def tasks_succeed() -> bool:
    return not redis_breaker.attempt(lambda: cache.get(FAILED))


def _remember(key: str) -> None:
    redis_breaker.attempt(lambda: cache.set(key, True, TICKS_REMEMBERED * settings.TICK_SECONDS))
