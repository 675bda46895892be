"""Which HTTP status each kind of refusal gets."""

from gameplay.rules.refusal import Conflict, Refusal
from tournaments.accounts.permissions import Forbidden, Unidentified
from tournaments.accounts.rate_limits import RateLimited

STATUSES = {Unidentified: 401, Forbidden: 403, Conflict: 409, RateLimited: 429, Refusal: 400}


def status_of(refusal: Refusal) -> int:
    return STATUSES[type(refusal)]
