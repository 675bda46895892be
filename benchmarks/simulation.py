"""Swiss tournaments between simulated players, who each have a skill and fresh luck in every game."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from time import process_time

from tournaments.formats.review import Review, review
from tournaments.formats.seating import UNCONSTRAINED, Constraints, Seating
from tournaments.formats.swiss import draw

WIN = 3


@dataclass(frozen=True)
class Round:
    """A draw, what it was drawn from, and the processor time it took."""

    points: dict[str, Fraction]
    history: tuple[Seating, ...]
    seating: Seating
    review: Review
    seconds: float


def play_swiss(
    players: int, rounds: int, table_size: int, seed: int, constraints: Constraints = UNCONSTRAINED
) -> Iterator[Round]:
    """The players are p0, p1 and so on."""
    random = Random(seed)
    skills = {f"p{number}": random.gauss(0, 1) for number in range(players)}
    points = dict.fromkeys(skills, Fraction(0))
    history: tuple[Seating, ...] = ()
    for later_rounds in reversed(range(rounds)):
        start = process_time()
        seating = draw(points, history, table_size, seed, constraints, later_rounds)
        seconds = process_time() - start
        yield Round(points, history, seating, review(seating, history, points, table_size, constraints), seconds)
        earned = _play(seating, skills, random)
        points = {player: points[player] + earned[player] for player in points}
        history = (*history, seating)


def _play(seating: Seating, skills: dict[str, float], random: Random) -> dict[str, Fraction]:
    earned = dict.fromkeys(seating.byes, Fraction(WIN))
    for table in seating.tables:
        last_to_first = sorted(table, key=lambda player: skills[player] + random.gauss(0, 1))
        for beaten, player in enumerate(last_to_first):
            earned[player] = Fraction(WIN * beaten, len(table) - 1)
    return earned
