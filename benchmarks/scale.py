"""From 400 to 4,000 players over 8 rounds: how time, memory and query counts grow."""

import json
import time
import timeit
import tracemalloc
from collections.abc import Callable
from random import Random
from uuid import uuid4

from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext, setup_databases, setup_test_environment, teardown_databases

from benchmarks import setup  # noqa: F401
from config import celery_app
from tournaments.accounts.actor import Actor
from tournaments.accounts.organisers import find_or_create
from tournaments.actions.locking import locked_tournament
from tournaments.actions.registration import entries
from tournaments.actions.results import results, standings
from tournaments.actions.rounds import drawing, rounds
from tournaments.actions.setup import tournaments
from tournaments.exchange import sheets
from tournaments.exchange.archive import export_tournament, import_tournament
from tournaments.exchange.spreadsheets import read_roster_file, write_csv, write_xlsx
from tournaments.leagues.actions import leagues, seasons
from tournaments.models import Tournament
from tournaments.queries.player_matching import Applicant
from tournaments.queries.standings import fresh_rows

SIZES, ROUNDS = (400, 4000), 8


def measure(work: Callable[[], object]) -> tuple[float, float]:
    """CPU seconds, the better of two runs, and in a third the peak of Python's allocations in MB. Nothing is kept."""

    @transaction.atomic
    def attempt() -> None:
        work()
        transaction.set_rollback(True)

    seconds = min(timeit.repeat(attempt, setup="gc.enable()", timer=time.process_time, number=1, repeat=2))
    tracemalloc.start()
    attempt()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak / 2**20


def play_round(actor: Actor, tournament: Tournament, random: Random) -> None:
    """In one transaction, so that standings are computed only at its end."""
    with transaction.atomic():
        round_ = rounds.queue_draw(actor, tournament)
        drawing.draw(round_.pk)
        for match_game in tournament.games.filter(round_number=round_.number):
            counts = dict(zip("NESW", random.sample([0, *random.choices(range(1, 20), k=3)], 4), strict=True))
            result = {"type": "result", "reason": "reported", "cards_left": counts}
            results.record(actor, match_game, results.Submission(uuid4(), 1, [result]))
    standings.compute(tournament.pk)


def recompute(tournament: Tournament) -> None:
    with locked_tournament(tournament.pk) as locked:
        standings.save(locked, fresh_rows(locked), locked.scores_revision)


def figures(actor: Actor, size: int) -> tuple[dict[str, tuple[float, float]], dict[str, int]]:
    season = seasons.create(actor, leagues.create(actor, name="League"), name="Season")
    tournament, random = tournaments.create(actor, [{"rounds": ROUNDS}], season, name="Championship"), Random(size)
    roster = write_csv([["Name", "Club"], *([f"Παίκτης {number}", f"Club {number % 50}"] for number in range(size))])

    def enter() -> None:
        entries.enter(actor, tournament, [Applicant(person) for person in read_roster_file(roster)])

    found = {"Roster import": measure(enter)}
    enter()
    for _ in range(ROUNDS - 1):
        play_round(actor, tournament, random)
    found["Draw of round 8"] = measure(lambda: drawing.draw(rounds.queue_draw(actor, tournament).pk))
    play_round(actor, tournament, random)
    tournament.refresh_from_db()
    document = json.dumps(export_tournament(tournament, private=True)).encode()
    found["Standings"] = measure(lambda: recompute(tournament))
    found["Results as XLSX"] = measure(lambda: write_xlsx(sheets.results(tournament), "Results"))
    found["JSON export"] = measure(lambda: json.dumps(export_tournament(tournament, private=True)))
    found["JSON import"] = measure(lambda: import_tournament(actor, document))
    return found, queries(actor, tournament)


def queries(actor: Actor, tournament: Tournament) -> dict[str, int]:
    entry, browser = tournament.entries.all()[0], Client()
    browser.force_login(actor.user)
    ids = {
        "t": tournament.pk,
        "l": tournament.league_id,
        "s": tournament.season_id,
        "e": entry.pk,
        "p": entry.player_id,
    }
    urls = [f"/t/{{t}}/{end}" for end in ("", "standings/", "screen/", "referee/", "desk/", "desk/players/")]
    urls += ["/leagues/{l}/", "/leagues/{l}/ratings/", "/leagues/{l}/players/", "/seasons/{s}/", "/entries/{e}/"]
    urls += [f"/api/v1/tournaments/{{t}}/{end}/" for end in ("entries", "rounds/8", "standings", "stages/1", "audit")]
    urls += ["/players/{p}/", "/api/v1/seasons/{s}/standings/", "/api/v1/players/{p}/"]
    counts = {}
    for url in urls:
        with CaptureQueriesContext(connection) as captured:
            assert browser.get(url.format(**ids)).status_code == 200
        counts[url] = len(captured)
    return counts


def main() -> None:
    setup_test_environment()
    celery_app.conf.update(CELERY_TASK_ALWAYS_EAGER=False)  # tasks are called directly
    databases = setup_databases(0, interactive=False, serialized_aliases=())
    actor = Actor(find_or_create("anna"))
    (small, few), (large, many) = (figures(actor, size) for size in SIZES)
    teardown_databases(databases, 0)
    print("400 → 4,000 players (target: at most 15×)")
    for name in small:
        (t0, m0), (t1, m1) = small[name], large[name]
        print(f"{name:18}{t0:6.2f} → {t1:6.2f} s {t1 / t0:5.1f}×   {m0:6.1f} → {m1:6.1f} MB {m1 / m0:5.1f}×")
    grown = {url: (few[url], many[url]) for url in few if many[url] > few[url]}
    print(f"{len(few)} pages and API reads make {min(many.values())} to {max(many.values())} queries each.")
    print(f"More at 4,000 than at 400: {grown or 'none'}")


if __name__ == "__main__":
    main()
