"""A circuit breaker that lets the site carry on while Redis is down. Redis holds nothing that cannot be lost."""

import logging
import time
from collections.abc import Callable
from typing import TypeVar

from celery.exceptions import OperationalError
from redis import RedisError

REST_SECONDS = 3.0

Answer = TypeVar("Answer")
logger = logging.getLogger(__name__)


class CircuitBreaker:
    """Skips calls to Redis for a while after one fails, so that a request waits for one timeout at most."""

    def __init__(self) -> None:
        self.open_until = 0.0

    def attempt(self, call: Callable[[], Answer]) -> Answer | None:
        """Return the result of `call`, or None if it fails or the breaker is open."""
        if time.monotonic() < self.open_until:
            return None
        try:
            return call()
        except (RedisError, OperationalError, TimeoutError) as error:
            self.open_until = time.monotonic() + REST_SECONDS
            logger.warning("Carrying on without Redis: %r", error)
            return None


redis_breaker = CircuitBreaker()
