"""How long things take, and how far a device is believed. docs/online.md gives the reasons."""

from dataclasses import dataclass

COUNTDOWN, AFTER_DUEL, AFTER_PENALTY = 5000, 900, 1800  # rests
TURN, AWAY_TURN = 8000, 700  # to reveal or to choose
DUEL, OPEN = 4000, 1200  # how long a card can be grabbed, with a duel on it and without
MISSES = 2  # timeouts in a row, after which a player is away

QUICKEST = 100  # nobody reads a card faster
JITTER = 80  # by which two messages of one device may differ in their delay
LONGEST_LAG = 900  # there and back, with the server's own work


@dataclass(frozen=True)
class Sighting:
    """When a device's word arrived that it is showing a card."""

    card: int  # the sequence number of its reveal
    at: int


def allowance(lag: int) -> int:
    return min(lag + JITTER, LONGEST_LAG)


def believed(claimed: int, elapsed: int, lag: int) -> int:
    """A device's own timing, within what the server saw: the grab came `elapsed` after the card was dealt,
    and the device had said that it was showing it after `lag`."""
    return max(QUICKEST, min(claimed, elapsed), elapsed - allowance(lag))
