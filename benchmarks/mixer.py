"""How good and how fast mixers and round robins are. Run with `python -m benchmarks.mixer`."""

import tracemalloc
from collections.abc import Sequence
from time import perf_counter
from typing import NamedTuple

from benchmarks.draws import print_table
from tournaments.formats import mixer, round_robin
from tournaments.formats.history import count, first_reveals, gap, present, short_tables
from tournaments.formats.round_robin.covering import counting_bound
from tournaments.formats.seating import Seating


class Target(NamedTuple):
    players: int
    rounds: int
    repeats: int = 0


TARGETS = (
    Target(16, 5),
    Target(23, 5),
    Target(24, 6),
    Target(28, 7),
    Target(32, 7),
    Target(32, 10, 26),
    Target(40, 8),
    Target(64, 10),
)
ALSO_ZERO = (
    Target(20, 5),
    Target(23, 7),
    Target(24, 7),
    Target(28, 9),
    Target(32, 9),
    Target(36, 9),
    Target(40, 13),
    Target(44, 11),
    Target(52, 13),
    Target(64, 21),
)
SEEDS = range(10)
LARGE_FIELDS = (256, 1024, 4096)
GROUPS = {2: (15, 128), 3: (9, 12, 20, 33, 70), 4: (8, 12, 16, 23, 32, 41, 56, 70, 128)}


def main() -> None:
    headings = ("field", "repeats", "target", "reached", "worst gap", "seconds")
    print_table("Mixer at tables of 4: worst of 10 seeds", headings, map(target_row, TARGETS))
    print_table("Also without a repeat: worst of 10 seeds", headings, map(target_row, ALSO_ZERO))
    print_table(
        "Large mixers: one seed",
        ("field", "repeats", "worst gap", "seconds", "peak MB"),
        (large_row(players, rounds=8) for players in LARGE_FIELDS),
    )
    print_table(
        "Round robins: one seed; gaps in first reveals and short tables",
        ("players", "table", "rounds", "bound", "estimate", "reveals", "shorts", "seconds"),
        (group_row(players, size) for size, groups in GROUPS.items() for players in groups),
    )


def target_row(target: Target) -> list[str]:
    runs = [timed_mixer(target.players, target.rounds, seed) for seed in SEEDS]
    repeats = max(mixer.repeats(rounds) for rounds, _ in runs)
    return [
        f"{target.players}×{target.rounds}",
        str(repeats),
        str(target.repeats),
        "yes" if repeats <= target.repeats else "NO",
        str(max(max(gaps(rounds, 4)) for rounds, _ in runs)),
        f"{max(seconds for _, seconds in runs):.3f}",
    ]


def large_row(players: int, rounds: int) -> list[str]:
    drawn, seconds = timed_mixer(players, rounds, seed=0)
    quality = [str(mixer.repeats(drawn)), str(max(gaps(drawn, 4)))]
    return [f"{players}×{rounds}", *quality, f"{seconds:.2f}", f"{peak_megabytes(players, rounds):.1f}"]


def group_row(players: int, size: int) -> list[str]:
    start = perf_counter()
    rounds = round_robin.schedule([field(players)], size, seed=0)
    seconds = perf_counter() - start
    lengths = len(rounds), counting_bound(players, size), round_robin.rounds_estimate(players, size)
    return [*map(str, (players, size, *lengths, *gaps(rounds, size))), f"{seconds:.2f}"]


def timed_mixer(players: int, rounds: int, seed: int) -> tuple[list[Seating], float]:
    start = perf_counter()
    return mixer.schedule(field(players), rounds, 4, seed), perf_counter() - start


def peak_megabytes(players: int, rounds: int) -> float:
    """Python's allocations in a draw of its own, since tracing them would slow a timed one."""
    tracemalloc.start()
    mixer.schedule(field(players), rounds, 4, seed=0)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def gaps(rounds: Sequence[Seating], table_size: int) -> list[int]:
    """In first reveals, then in short tables."""
    turns = first_reveals, short_tables(table_size)
    return [gap(count(turn, rounds), present(rounds[0])) for turn in turns]


def field(players: int) -> list[str]:
    return [f"p{number}" for number in range(players)]


if __name__ == "__main__":
    main()
