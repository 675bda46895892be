"""How good and how fast the draws are. Run with `python -m benchmarks.draws`."""

import tracemalloc
from collections.abc import Iterable, Sequence
from statistics import mean
from typing import NamedTuple

from benchmarks.simulation import Round, play_swiss
from tournaments.formats.swiss import draw


class Target(NamedTuple):
    players: int
    rounds: int
    repeats: float
    spread: float


SWISS_TARGETS = (
    Target(23, 5, 1.5, 3.2),
    Target(64, 6, 0, 1.05),
    Target(256, 7, 0, 0.30),
    Target(1024, 8, 0, 0.17),
    Target(4096, 8, 0, 0.08),
)


def main() -> None:
    print_table(
        "Swiss at tables of 4: mean of 10 seeds, 2 from 1,024 players up",
        ("field", "repeats", "target", "spread", "target", "reached", "worst gap", "s a round", "peak MB"),
        map(swiss_row, SWISS_TARGETS),
    )
    print_table(
        "Swiss at tables of 2: one seed",
        ("field", "repeats", "spread", "worst gap", "s a round", "peak MB"),
        (pairs_row(target.players, target.rounds) for target in SWISS_TARGETS),
    )


def swiss_row(target: Target) -> list[str]:
    seeds = range(10 if target.players < 1024 else 2)
    rounds = [each for seed in seeds for each in play_swiss(target.players, target.rounds, 4, seed)]
    repeats, spread = count_repeats(rounds) / len(seeds), mean_spread(rounds)
    return [
        f"{target.players}×{target.rounds}",
        f"{repeats:.1f}",
        f"{target.repeats:.1f}",
        f"{spread:.3f}",
        f"{target.spread:.2f}",
        "yes" if repeats <= target.repeats and spread <= target.spread else "NO",
        *gap_time_and_memory(rounds, 4),
    ]


def pairs_row(players: int, length: int) -> list[str]:
    rounds = list(play_swiss(players, length, 2, seed=0))
    quality = [str(count_repeats(rounds)), f"{mean_spread(rounds):.3f}"]
    return [f"{players}×{length}", *quality, *gap_time_and_memory(rounds, 2)]


def count_repeats(rounds: Sequence[Round]) -> int:
    return sum(len(each.review.repeats) for each in rounds)


def mean_spread(rounds: Sequence[Round]) -> float:
    """From round 2 on: everyone starts level."""
    return float(mean(each.review.spread for each in rounds if each.history))


def gap_time_and_memory(rounds: Sequence[Round], table_size: int) -> list[str]:
    gap = max(max(each.review.first_reveal_gap, each.review.short_table_gap) for each in rounds)
    seconds = mean(each.seconds for each in rounds if each.history)
    return [str(gap), f"{seconds:.2f}", f"{peak_megabytes(rounds[-1], table_size):.1f}"]


def peak_megabytes(last: Round, table_size: int) -> float:
    """Python's allocations in one more draw of the round, since tracing them would slow a timed one."""
    tracemalloc.start()
    draw(last.points, last.history, table_size, seed=0)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def print_table(title: str, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(title)
    print_row(headings)
    for row in rows:
        print_row(row)
    print()


def print_row(cells: Sequence[str]) -> None:
    print("".join(cell.rjust(10) for cell in cells), flush=True)


if __name__ == "__main__":
    main()
