"""Choosing the next tables from the queue.

First come, first seated would keep the same four together all night. So a free table waits a little for another game
to end, unless those who wait already make a fresh table. Whoever has waited longest is always seated first.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations
from math import comb

from tournaments.formats.seating import UNCONSTRAINED, Constraints, Table

CANDIDATES = 12  # A table is chosen from this many at the front of the queue.
FRESH = 0.8  # A table is fresh if its players have met at most this share as often as a random table's would have.
MINUTE_WAITED = 0.05  # Seating somebody who has waited a minute longer is worth this many repeats.


@dataclass(frozen=True)
class Queue:
    """Everything that seating depends on."""

    waiting: Mapping[str, float]  # The seconds that each player has waited, longest first.
    playing: Sequence[str]
    free_tables: Sequence[int]
    history: Sequence[Table]  # Every table so far, including those in play.
    table_size: int
    patience: float
    constraints: Constraints = UNCONSTRAINED
    clubs: Sequence[frozenset[str]] = ()  # Club-mates are kept apart, but only until somebody's patience runs out.


def next_tables(queue: Queue) -> dict[int, Table]:
    """Return the tables to seat now, by their number in the room."""
    room = _Room(queue)
    seated = {}
    while players := room.next_players():
        number = room.table_for(players)
        seated[number] = room.seat(players, number)
    return seated


def seconds_to_wait(queue: Queue) -> float | None:
    """Return the time until somebody's patience runs out, which may seat a table although nothing else has changed."""
    return min((queue.patience - waited for waited in queue.waiting.values() if waited < queue.patience), default=None)


def why_waiting(queue: Queue) -> str:
    """Return why a table is free although somebody waits: "alone", "kept_apart", "few" or "mixing". Else nothing."""
    if not (queue.waiting and queue.free_tables):
        return ""
    if len(queue.waiting) == 1:
        return "alone"
    if not next_tables(replace(queue, patience=0)):
        return "kept_apart"
    return "few" if len(queue.waiting) < queue.table_size else "mixing"


def refilled(queue: Queue, players: Table, number: int) -> Table:
    """Give a no-show's seat at table `number` to the first in the queue who may sit with the other `players`."""
    room = _Room(queue)
    here = [entry for entry in queue.waiting if room.pins.get(entry, number) == number]
    fitting = [entry for entry in here if room.may_meet((*players, entry))]
    of_other_clubs = [entry for entry in fitting if room.club_mates((*players, entry)) == room.club_mates(players)]
    substitute = next(iter(of_other_clubs or filter(room.is_overdue, fitting)), None)
    return with_first_reveal((*players, substitute) if substitute else players, queue.history)


def with_first_reveal(players: Sequence[str], history: Sequence[Table]) -> Table:
    """Turn a table so that the player who is most owed a first reveal has it."""

    def owed(entry: str) -> Fraction:
        return sum((Fraction(1, len(table)) - (table[0] == entry) for table in history if entry in table), Fraction(0))

    first = players.index(max(players, key=owed))
    return (*players[first:], *players[:first])


class _Room:
    """The queue and the tables, as they change while several tables are seated at once."""

    def __init__(self, queue: Queue) -> None:
        self.queue, self.pins = queue, queue.constraints.pins
        self.waiting, self.free = list(queue.waiting), list(queue.free_tables)
        self.met = Counter(frozenset(pair) for table in queue.history for pair in combinations(table, 2))
        present = {*queue.waiting, *queue.playing}
        meetings = sum(count for pair, count in self.met.items() if pair <= present)
        self.usual_meetings = meetings / max(len(present) * (len(present) - 1) / 2, 1)

    def next_players(self) -> Table:
        """Return the players of the next table, or none if it is better to wait."""
        able = [entry for entry in self.waiting if self.free and self.pins.get(entry, self.free[0]) in self.free]
        for index, first in enumerate(able):
            if tables := self._largest_tables(first, able[index + 1 :]):
                best = min(tables, key=lambda table: (self.club_mates(table), self._cost(table)))
                return best if self._is_ready(best) else ()
        return ()

    def _largest_tables(self, first: str, behind: list[str]) -> list[Table]:
        others = [other for other in behind if self.may_meet((first, other))]
        others = sorted(others, key=lambda other: self.club_mates((first, other)))[: CANDIDATES - 1]
        for size in range(self.queue.table_size, 1, -1):
            tables = self._tables(first, others, size)
            if allowed := [table for table in tables if self.is_overdue(first) or not self.club_mates(table)]:
                return allowed
        return []

    def _tables(self, first: str, others: list[str], size: int) -> Iterator[Table]:
        return filter(self.may_meet, ((first, *rest) for rest in combinations(others, size - 1)))

    def may_meet(self, players: Table) -> bool:
        pinned = {self.pins[entry] for entry in players if entry in self.pins}
        kept_apart = any(len(group.intersection(players)) > 1 for group in self.queue.constraints.apart)
        return len(pinned) < 2 and not kept_apart

    def club_mates(self, players: Table) -> int:
        """Return the number of pairs among these players who are of one club."""
        return sum(comb(len(club.intersection(players)), 2) for club in self.queue.clubs)

    def is_overdue(self, entry: str) -> bool:
        return self.queue.waiting[entry] >= self.queue.patience

    def _repeats(self, players: Table) -> int:
        return sum(self.met[frozenset(pair)] for pair in combinations(players, 2))

    def _cost(self, players: Table) -> float:
        return self._repeats(players) - MINUTE_WAITED * sum(self.queue.waiting[entry] for entry in players) / 60

    def _is_ready(self, players: Table) -> bool:
        if self.is_overdue(players[0]):
            return True
        if len(players) < self.queue.table_size:
            return False
        pairs = len(players) * (len(players) - 1) / 2
        return not self.queue.playing or self._repeats(players) <= FRESH * pairs * self.usual_meetings

    def table_for(self, players: Table) -> int:
        """Return a pinned player's table, or else the first free one, sparing those to which others are pinned."""
        if pinned := [self.pins[entry] for entry in players if entry in self.pins]:
            return pinned[0]
        wanted = {self.pins.get(entry) for entry in self.waiting}
        return min(self.free, key=lambda number: (number in wanted, number))

    def seat(self, players: Table, number: int) -> Table:
        self.free.remove(number)
        self.waiting = [entry for entry in self.waiting if entry not in players]
        return with_first_reveal(players, self.queue.history)
