"""What ratings cost after a result, in a league of 150 nights against one of 15."""

import time
from collections.abc import Callable
from random import Random
from statistics import median

from django.test import Client
from django.test.utils import setup_databases, setup_test_environment, teardown_databases

from benchmarks import setup  # noqa: F401
from benchmarks.scale import play_round
from tournaments import tasks  # noqa: F401  (Only a registered task runs at once.)
from tournaments.accounts.actor import Actor
from tournaments.accounts.organisers import find_or_create
from tournaments.actions.registration import entries
from tournaments.actions.setup import tournaments
from tournaments.formats.names import Person
from tournaments.leagues.actions import leagues, seasons
from tournaments.models import Season, Tournament
from tournaments.queries.player_matching import Applicant

MEMBERS, PLAYERS, ROUNDS, RUNS = 40, 16, 3, 5


def new_night(actor: Actor, season: Season, random: Random, rounds: int) -> Tournament:
    night = tournaments.create(actor, [{"rounds": rounds}], season, name="Night")
    entries.enter_new(actor, night, [Applicant(Person(f"Player {n}")) for n in random.sample(range(MEMBERS), PLAYERS)])
    return night


def league_of(actor: Actor, nights: int) -> Callable[[], tuple[float, float]]:
    """Returns a function that plays a round, and then times the rating list and ten profiles."""
    random, season = Random(1), seasons.create(actor, leagues.create(actor, name="League"), name="Season")
    for _ in range(nights - 1):
        night = new_night(actor, season, random, ROUNDS)
        for _ in range(ROUNDS):
            play_round(actor, night, random)
    tonight = new_night(actor, season, random, RUNS + 1)

    def measure() -> tuple[float, float]:
        play_round(actor, tonight, random)
        profiles = [f"/players/{entry.player_id}/" for entry in tonight.entries.all()[:10]]
        return cpu_seconds([f"/leagues/{season.league_id}/ratings/"]), cpu_seconds(profiles)

    return measure


def cpu_seconds(urls: list[str]) -> float:
    began = time.process_time()
    assert {Client().get(url).status_code for url in urls} == {200}
    return time.process_time() - began


def main() -> None:
    setup_test_environment()
    databases = setup_databases(verbosity=0, interactive=False)
    try:
        actor = Actor(find_or_create("anna"))
        young, old = league_of(actor, 15), league_of(actor, 150)
        first, *runs = [(*young(), *old()) for _ in range(RUNS + 1)]
    finally:
        teardown_databases(databases, verbosity=0)
    figures = [median(column) for column in zip(*runs, strict=True)]
    for name, few, many in (("The rating list", *figures[::2]), ("Ten profiles", *figures[1::2])):
        print(f"{name} after a result: {few:.3f} s at 15 nights, {many:.3f} s at 150: {many / few:.1f}×")
    print(f"The first rating list after a start: {first[0]:.2f} s and {first[2]:.2f} s")


if __name__ == "__main__":
    main()
