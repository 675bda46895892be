"""Rate limits. A whole venue shares one IP address, so they are set well above real use."""

import time
from dataclasses import dataclass
from hashlib import sha256

from django.core.cache import BaseCache, cache
from django.core.cache.backends.locmem import LocMemCache
from django.utils.translation import gettext_noop as _

from gameplay.circuit_breaker import redis_breaker
from gameplay.rules.refusal import Refusal

# While Redis is down, each process counts for itself.
_spare = LocMemCache("limits", {"OPTIONS": {"MAX_ENTRIES": 10_000}})


class RateLimited(Refusal):
    """A rate limit was exceeded. The caller can try again in a minute."""


@dataclass(frozen=True)
class Limit:
    name: str
    per_minute: int

    def spend(self, who: str) -> None:
        """Count one attempt by `who`, and raise `RateLimited` if it is over this minute's limit."""
        key = f"{self.name}:{sha256(who.encode()).hexdigest()}:{int(time.time() // 60)}"
        if (redis_breaker.attempt(lambda: _count(cache, key)) or _count(_spare, key)) > self.per_minute:
            raise RateLimited("too_many_requests", _("Too many attempts. Wait a minute and try again."))


def _count(counts: BaseCache, key: str) -> int:
    counts.add(key, 0, timeout=120)
    try:
        return counts.incr(key)
    except ValueError:  # The cache was emptied between the two calls.
        return 1


SIGN_IN = Limit("sign-in", 20)  # for each IP address
JOIN = Limit("join", 120)  # for each referee link
SIGN_UP = Limit("sign-up", 120)  # for each IP address
RESET = Limit("reset", 3)  # for each account's password reset e-mails
EXPORT = Limit("export", 10)  # for each tournament's public exports
SHEETS = Limit("sheets", 60)  # for each tournament's or league's public spreadsheets that are not cached
TABLES = Limit("tables", 60)  # for each IP address
PLAYER = Limit("player", 20)  # for each entry's reports and calls
PUSH = Limit("push", 20)  # for each entry's subscriptions
TEST_MAIL = Limit("test-mail", 6)  # for each administrator
WEBHOOK = Limit("webhook", 10)  # for each organiser's tests and resends
