"""Open play's seating, in a model of an evening, against first come, first seated. See docs/open-play.md."""

import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from statistics import fmean

from tournaments.formats.open_play.seating import Queue, next_tables, seconds_to_wait
from tournaments.formats.seating import Table

SECONDS, SEEDS, PATIENCE, MARGIN = 120 * 60, 20, 120, 0.05
# For each number of players and tables, the games each, different opponents and minutes waited to come close to.
TARGETS = {(16, 4): (11.6, 12.8, 1.4), (24, 6): (11.7, 18.1, 1.2), (40, 10): (12.1, 25.2, 0.9), (40, 6): (8, 23.3, 5.8)}

Seat = Callable[[Queue], dict[int, Table]]


@dataclass
class Evening:
    """Everybody stays for the whole evening, and a game takes 1 + 8 × lognormal(0, 0.3) minutes."""

    players: int
    tables: int
    random: Random
    history: list[Table] = field(default_factory=list)
    waits: list[float] = field(default_factory=list)

    def play(self, seat: Seat = next_tables) -> "Evening":
        now = 0
        queued_at = {str(number): now for number in range(self.players)}
        in_play: dict[int, tuple[int, Table]] = {}
        while now < SECONDS:
            for number, table in seat(self._queue(now, queued_at, in_play)).items():
                in_play[number] = now + round(60 + 480 * self.random.lognormvariate(0, 0.3)), table
                self.history.append(table)
                self.waits += [now - queued_at.pop(entry) for entry in table]
            patience = seconds_to_wait(self._queue(now, queued_at, in_play))
            now = min([now + int(patience or SECONDS), *(ends for ends, _table in in_play.values())])
            for number in [number for number, (ends, _table) in in_play.items() if ends <= now]:
                queued_at |= dict.fromkeys(in_play.pop(number)[1], now)
        return self

    def _queue(self, now: int, queued_at: dict[str, int], in_play: dict[int, tuple[int, Table]]) -> Queue:
        waiting = {entry: now - since for entry, since in queued_at.items()}
        playing = [entry for _ends, table in in_play.values() for entry in table]
        free = [number for number in range(1, self.tables + 1) if number not in in_play]
        return Queue(waiting, playing, free, self.history, 4, PATIENCE)

    def figures(self) -> tuple[float, float, float]:
        """Return the games each, the different opponents and the mean wait in minutes."""
        pairs = {(one, other) for table in self.history for one in table for other in table if one != other}
        return len(self.waits) / self.players, len(pairs) / self.players, fmean(self.waits) / 60

    def first_reveals_off(self) -> float:
        """Return how far any player's first reveals are from their fair share."""
        firsts = Counter(table[0] for table in self.history)
        shares = {
            entry: sum(1 / len(table) for table in self.history if entry in table)
            for entry in map(str, range(self.players))
        }
        return max(abs(firsts[entry] - share) for entry, share in shares.items())


def first_come(queue: Queue) -> dict[int, Table]:
    waiting = tuple(queue.waiting)
    return dict(zip(queue.free_tables, (waiting[at : at + 4] for at in range(0, len(waiting) - 3, 4)), strict=False))


def evenings(players: int, tables: int, seat: Seat) -> list[Evening]:
    return [Evening(players, tables, Random(seed)).play(seat) for seed in range(SEEDS)]


def mean_figures(played: list[Evening]) -> list[float]:
    return [fmean(column) for column in zip(*(evening.figures() for evening in played), strict=True)]


def main() -> None:
    missed = False
    print("| Players, tables | Games each | Opponents | By first come | Mean wait | Longest | First reveals off by |")
    for (players, tables), (least_games, least_opponents, most_wait) in TARGETS.items():
        played = evenings(players, tables, next_tables)
        games, opponents, wait = mean_figures(played)
        baseline = mean_figures(evenings(players, tables, first_come))[1]
        longest = max(max(evening.waits) for evening in played) / 60
        off = max(evening.first_reveals_off() for evening in played)
        waits = f"{wait:.2f} | {longest:.1f}"
        print(f"| {players}, {tables} | {games:.1f} | {opponents:.1f} | {baseline:.1f} | {waits} | {off:.2f} |")
        missed |= min(games / least_games, opponents / least_opponents, most_wait / wait) < 1 - MARGIN
    sys.exit(missed)


if __name__ == "__main__":
    main()
