"""The durations of online play, and how far a device's own timing is trusted. docs/online.md gives the reasons."""

from dataclasses import dataclass

COUNTDOWN, AFTER_DUEL, AFTER_PENALTY = 5000, 900, 1800  # These are the pauses in play.
TURN, AWAY_TURN = 8000, 700  # A player has this long to reveal or to choose.
DUEL, OPEN = 4000, 1200  # how long a card can be grabbed, with a duel on it and without
MISSES = 2  # timeouts in a row, after which a player is away

QUICKEST = 100  # nobody reads a card faster
JITTER = 80  # The delays of two messages from one device may differ by this much.
LONGEST_LAG = 900  # This covers the round trip and the server's own work.


@dataclass(frozen=True)
class Sighting:
    """A device's report that it is showing a card, and the time at which the report arrived."""

    card: int  # the sequence number of its reveal
    at: int


def allowance(lag: int) -> int:
    return min(lag + JITTER, LONGEST_LAG)


def believed(claimed: int, elapsed: int, lag: int) -> int:
    """Return the reaction time that counts: the one a device claims, limited by what the server saw.

    The grab arrived `elapsed` after the card was dealt, and the device reported showing the card after `lag`.
    """
    return max(QUICKEST, min(claimed, elapsed), elapsed - allowance(lag))
