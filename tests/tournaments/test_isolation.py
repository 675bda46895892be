"""One tournament, one reader or one broken part does not stall the rest."""

import json
import sqlite3
from datetime import timedelta
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from django.db import OperationalError
from django.test import TestCase
from django.utils import timezone

from config import heartbeat  # noqa: F401  (only a worker imports it, and it notices failed tasks)
from config.celery import app
from gameplay.models import Game
from tests.support.archives import exported, imported
from tests.support.clients import Browser, Night, command, events_of, lost_messages, result
from tests.support.leagues import Season
from tournaments import tasks
from tournaments.accounts import rate_limits
from tournaments.actions.results import standings
from tournaments.api import files
from tournaments.events import mail
from tournaments.exchange.archive import importing
from tournaments.formats import ratings
from tournaments.models import OutgoingEmail, Player, Tournament
from tournaments.online.actions import moves
from tournaments.runtime import outages


@pytest.fixture(autouse=True)
def _forget_outages():
    yield
    outages._recent.clear()


def played(api):
    night = Night(api)
    night.play()
    return night


def test_a_tournament_that_fails_in_the_tick_stops_no_other_and_is_noticed(anna, settings):
    with lost_messages():
        broken, sound = Night(anna), Night(anna)
    compute = standings.compute

    def fail_for_one(tournament_id, revision):
        assert tournament_id != broken.id
        compute(tournament_id, revision)

    assert Browser().get("/ready/").json()["status"] == "ok"
    settings.CELERY_TASK_EAGER_PROPAGATES = False
    with patch.object(standings, "compute", fail_for_one), TestCase.captureOnCommitCallbacks(execute=True):
        tasks.tick()
    assert [night.get("standings/")["current"] for night in (broken, sound)] == [False, True]
    assert Browser().get("/ready/").json().items() >= {"status": "degraded", "tasks": False}.items()


def test_mail_has_a_queue_of_its_own_which_a_plain_worker_serves():
    routed = {
        name: app.amqp.router.route({}, f"tournaments.tasks.{name}")["queue"].name for name in ("send_letters", "tick")
    }
    assert routed == {"send_letters": "outgoing", "tick": "celery"}
    assert set(app.amqp.queues.consume_from) == {"outgoing", "celery"}


def test_a_slow_job_takes_one_thread_and_runs_again_for_the_calls_that_it_turned_away(db):
    calls = []

    @tasks.one_at_a_time
    def job(subject, number):
        calls.append((subject, number))
        if number == 1:
            job("a", 2), job("a", 3), job("b", 4)

    with patch.object(tasks, "after_commit") as queued:
        job("a", 1)
    assert (calls, queued.call_args_list) == ([("a", 1), ("b", 4)], [(("job", "a", 3),)])


def test_a_refusal_names_a_full_disk_and_the_service_is_not_ready(anna):
    night = Night(anna)
    match, full = night.draw()["matches"][0], OperationalError("database or disk is full")
    full.__cause__ = sqlite3.OperationalError()
    full.__cause__.sqlite_errorcode = sqlite3.SQLITE_FULL
    desk = Browser(raise_request_exception=False)
    desk.force_login(Tournament.objects.get().organiser)
    with patch("tournaments.actions.revisions.Tournament.save", side_effect=full):
        assert anna.refused(events_of(match), command(result(match))) == (503, "disk_full")
        page = desk.post(f"/t/{night.id}/desk/announce/", {"announcement": "Pizza"})
    assert (page.status_code, "disk is full" in page.text) == (503, True)
    ready = Browser().get("/ready/")
    assert (ready.status_code, ready.json()["disk"]) == (503, False)


def test_a_laptop_is_not_ready_before_a_write_has_met_its_full_disk(db):
    sqlite = SimpleNamespace(vendor="sqlite", settings_dict={"NAME": "data/file"})
    with patch.object(outages, "connection", sqlite), patch("shutil.disk_usage", return_value=SimpleNamespace(free=0)):
        assert Browser().get("/ready/").json().items() >= {"status": "down", "disk": False}.items()


def test_an_online_table_plays_on_when_the_clock_is_set_back(public):
    game = public.post("tables/", {"players": 2, "bots": 2})["game"]
    earlier = timezone.now() - timedelta(hours=1)
    for seconds in range(0, 40, 5):
        with patch("django.utils.timezone.now", return_value=earlier + timedelta(seconds=seconds)):
            assert moves.running_tables() == {game: True}
            moves.keep_time(game)
    assert public.get(f"games/{game}/")["seq"] > 1


def test_an_import_is_hidden_until_its_last_step_and_a_failed_one_leaves_nothing(anna):
    file, players = exported(played(anna)), Player.objects.count()
    games = Game.objects.count()

    def fail(actor, tournament, rows):
        assert (Tournament.objects.count(), Tournament.with_unfinished_imports.count()) == (1, 2)
        raise OperationalError

    with patch.object(importing, "_reveal", fail), pytest.raises(OperationalError):
        imported(file)
    assert (Tournament.with_unfinished_imports.count(), Player.objects.count()) == (1, players)
    assert Game.objects.count() == games


def test_an_import_that_is_sent_twice_with_one_key_makes_one_tournament(anna):
    text = json.dumps(exported(played(anna)))
    first, second = (anna.post("imports/", text, **{"Idempotency-Key": "k"}) for _ in range(2))
    assert (first["id"], Tournament.with_unfinished_imports.count()) == (second["id"], 2)


def test_a_public_spreadsheet_is_written_once_a_revision_and_at_a_limited_rate(anna, public, monkeypatch):
    night = Night(anna)
    first, second = night.draw()["matches"]
    night.report(first)
    with patch.object(files, "write_csv", wraps=files.write_csv) as write:
        sheets = [public.raw("GET", f"{night.path}results.csv?n={n}").content for n in range(3)]
        night.report(second)
        sheets.append(public.raw("GET", f"{night.path}results.csv").content)
    assert (write.call_count, len(set(sheets))) == (2, 2)
    monkeypatch.setattr(rate_limits, "SHEETS", rate_limits.Limit("sheets", 0))
    assert public.refused(f"{night.path}results.xlsx", method="GET") == (429, "too_many_requests")
    assert anna.raw("GET", f"{night.path}results.xlsx").status_code == 200


def test_a_large_schedule_is_shown_a_few_rounds_at_a_time(anna, monkeypatch):
    monkeypatch.setattr("frontend.views.public.stage.NAMES_A_PAGE", 32)
    night = Night(anna, 16, stages=[{"format": "mixer", "rounds": 5}])
    night.draw()
    pages = [Browser().get(f"/t/{night.id}/stages/1/{query}").text for query in ("", "?from=4", "?from=x")]
    assert [[n for n in range(1, 6) if f"<h2>Round {n}</h2>" in page] for page in pages] == [[2], [3, 4], [2]]


def test_a_result_replays_the_ratings_of_its_own_night_and_a_correction_those_after_it(anna):
    season = Season(anna)
    nights = [season.played("Ada Ben Cy Dee") for _ in range(5)]
    season.ratings()
    with patch.object(ratings, "_rate", wraps=ratings._rate) as rate:
        season.played("Dee Cy Ben Ada")
        season.ratings()
        assert rate.call_count == 1
        anna.post(events_of(nights[3].match), nights[3].correction(nights[3].match, (9, 0, 6, 3)))
        season.ratings()
        assert rate.call_count == 1 + 3


def test_a_long_queue_of_mail_is_sent_without_waiting_for_ticks(db, settings, mailoutbox):
    settings.SENDS_MAIL = True
    with TestCase.captureOnCommitCallbacks(execute=True):
        mail.post([OutgoingEmail(to="ada@example.org", subject="News", body="") for _ in range(2 * mail.BATCH + 1)])
    assert len(mailoutbox) == 2 * mail.BATCH + 1


def test_a_page_that_only_shows_things_takes_no_post_into_the_queue_of_writes(anna):
    night = Night(anna)
    pages = ["/", f"/t/{night.id}/", f"/t/{night.id}/standings/", f"/t/{night.id}/stages/1/", f"/t/{night.id}/screen/"]
    assert {Browser().post(url).status_code for url in pages} == {405}
