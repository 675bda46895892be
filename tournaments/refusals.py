"""Which HTTP status each kind of refusal gets."""

from gameplay.rules.refusal import Conflict, Refusal
from tournaments.limits import TooFast
from tournaments.permissions import Forbidden, Unidentified

STATUSES = {Unidentified: 401, Forbidden: 403, Conflict: 409, TooFast: 429, Refusal: 400}


def status_of(refusal: Refusal) -> int:
    return STATUSES[type(refusal)]
