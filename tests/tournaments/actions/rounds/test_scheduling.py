from datetime import timedelta
from unittest.mock import patch

import pytest
from django.db import OperationalError
from django.test import TestCase
from django.utils import timezone

from tests.support.clients import Night, command, events_of, lost_messages, result, seated
from tournaments import tasks
from tournaments.formats import swiss
from tournaments.models import Match, Round


@pytest.fixture
def wait(monkeypatch):
    """Let seconds pass, with a tick of the beat at the end."""
    now = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: now[0])

    def wait(seconds):
        now[0] += timedelta(seconds=seconds)
        with TestCase.captureOnCommitCallbacks(execute=True):
            tasks.tick()

    return wait


def statuses(night):
    return [round_["status"] for round_ in night.get("rounds/")]


def test_by_default_a_round_waits_to_be_asked_for(anna, wait):
    night = Night(anna)
    night.play()
    wait(3600)
    assert statuses(night) == ["finished"]


def test_a_round_follows_by_itself_after_the_grace_period_which_a_correction_restarts(anna, wait):
    night = Night(anna, pace="auto", grace_seconds=30, rounds=2)
    match = night.play()["matches"][0]
    wait(29)
    anna.post(events_of(match), night.correction(match, (3, 0, 6, 9)))
    wait(29)
    assert statuses(night) == ["finished"]
    wait(1)
    night.play(night.round(2))
    wait(3600)
    assert (statuses(night), night.get()["next_round_at"]) == (["finished", "finished"], None)


def test_the_organiser_can_hold_the_countdown_while_correcting(anna, wait):
    night = Night(anna, pace="auto")
    match = night.play()["matches"][0]
    night.post("schedule/", {"at": None})
    anna.post(events_of(match), night.correction(match, (3, 0, 6, 9)))
    wait(3600)
    assert statuses(night) == ["finished"]


def test_switching_to_automatic_pace_between_rounds_starts_the_countdown(anna, wait):
    night = Night(anna)
    night.play()
    night.patch("", pace="auto")
    wait(45)
    assert statuses(night) == ["finished", "published"]


def test_a_set_time_waits_for_missing_results_and_can_yield_a_draft(anna, wait):
    night = Night(anna, hold_drafts=True)
    first = night.draw()
    assert night.refused("schedule/", {"at": "2020-01-01T20:00Z"}) == (400, "time_passed")
    assert night.refused("schedule/", {"at": "9999-12-30T20:00Z"}) == (400, "time_too_far")
    night.post("schedule/", {"at": (timezone.now() + timedelta(minutes=10)).isoformat()})
    wait(601)
    assert statuses(night) == ["published"]
    night.play(first)
    wait(1)
    assert statuses(night) == ["finished", "draft"]


def test_a_lost_message_only_delays_a_draw_and_the_standings(anna, wait):
    night = Night(anna)
    with lost_messages():
        night.post("rounds/")
    assert statuses(night) == ["queued"]
    wait(6)
    with lost_messages():
        night.play(night.round(1))
    assert not night.get("standings/")["current"]
    wait(1)
    assert night.get("standings/")["current"]


def test_a_draw_uses_the_results_and_not_stale_standings(anna):
    night = Night(anna, players=8, table_size=2)
    first = night.draw()
    with lost_messages():
        night.play(first)
        night.post("rounds/")
    with patch.object(swiss, "draw", wraps=swiss.draw) as search:
        tasks.draw_round(Round.objects.get(number=2).pk)
    assert [search.call_args.args[0][entry] for entry in seated(first)] == [3, 0] * 4


def test_a_worker_that_dies_mid_draw_leaves_no_half_round_and_retries_make_one(anna):
    night = Night(anna)
    with lost_messages():
        night.post("rounds/")
    round_id = Round.objects.get().pk
    with (
        patch("tournaments.actions.rounds.drawing.emit", side_effect=OperationalError),
        pytest.raises(OperationalError),
    ):
        tasks.draw_round(round_id)
    assert (statuses(night), Match.objects.count()) == (["queued"], 0)
    tasks.draw_round(round_id)
    tasks.draw_round(round_id)
    assert sorted(seated(night.round(1))) == sorted(night.entries)


def test_a_drop_during_the_search_starts_the_draw_over(anna):
    night, search = Night(anna), swiss.draw

    def interrupted(*arguments):
        anna.post(f"entries/{night.entries[0]}/drop/")
        return search(*arguments)

    with patch.object(swiss, "draw", interrupted):
        assert sorted(seated(night.draw())) == sorted(night.entries[1:])


def test_a_draw_that_cannot_be_made_says_why_and_can_be_asked_for_again(anna, wait):
    night = Night(anna, players=2)
    with lost_messages():
        night.post("rounds/")
        anna.post(f"entries/{night.entries[0]}/drop/")
    wait(6)
    assert (night.round(1)["status"], night.round(1)["detail"]) == (
        "failed",
        "A round needs at least 2 players.",
    )
    anna.post(f"entries/{night.entries[0]}/rejoin/")
    assert night.draw()["status"] == "published"


def test_a_clock_can_be_paused_and_extended(anna, wait):
    night = Night(anna, round_minutes=10)
    night.draw()
    wait(60)
    night.post("rounds/1/clock/", {"operation": "pause"})
    wait(3600)
    assert night.post("rounds/1/clock/", {"operation": "extend", "minutes": 2})["clock"] == {
        "seconds_left": 660,
        "paused": True,
    }
    night.post("rounds/1/clock/", {"operation": "resume"})
    wait(600)
    assert night.round(1)["clock"] == {"seconds_left": 60, "paused": False}


def test_when_time_runs_out_open_tables_are_flagged_and_never_closed(anna, wait):
    night = Night(anna, round_minutes=10, pace="auto")
    night.report(night.draw()["matches"][0])
    wait(600)
    wait(600)
    assert [(m["finished"], m["overtime"]) for m in night.round(1)["matches"]] == [
        (True, False),
        (False, True),
    ]
    assert [line["action"] for line in night.trail()[:2]] == ["overtime", "result"]
    assert not night.post("rounds/1/clock/", {"operation": "extend", "minutes": 1})["matches"][1]["overtime"]


def test_automatic_pace_waits_until_the_organiser_has_said_which_version_counts(anna, wait):
    night = Night(anna, pace="auto")
    match = night.play()["matches"][0]
    night.referee().post(f"games/{match['games'][0]}/versions/", command(result(match, (3, 0, 6, 9))))
    wait(3600)
    assert statuses(night) == ["finished"]
    anna.post(f"versions/{night.get('versions/')[0]['id']}/set-aside/")
    wait(3600)
    assert statuses(night) == ["finished", "published"]


def test_one_more_round_starts_the_countdown(anna, wait):
    night = Night(anna, pace="auto", rounds=1)
    night.play()
    night.patch("stages/1/", rounds=2)
    wait(3600)
    assert statuses(night) == ["finished", "published"]


def test_holding_a_round_that_has_started_says_so_and_is_not_logged(anna, desk, wait):
    night = Night(anna, pace="auto")
    night.play()
    wait(3600)
    assert "too late to hold it" in desk.post(f"/t/{night.id}/desk/schedule/", follow=True).text
    assert "unscheduled" not in [line["action"] for line in night.trail()]


@pytest.mark.parametrize("minutes", [10, None], ids=["from the settings", "started by hand"])
def test_the_desks_clock_buttons_reach_every_round_of_a_bracket_that_is_in_play(anna, desk, minutes):
    night = Night(anna, 8, stages=[{"format": "knockout", "table_size": 2}], round_minutes=minutes)
    matches = night.draw()["matches"]
    if not minutes:
        night.post("rounds/1/clock/", {"operation": "start", "minutes": 10})
    for match in matches[:3]:
        night.report(match)
    desk.post(f"/t/{night.id}/desk/rounds/1/clock/", {"operation": "pause", "minutes": 2})
    assert [night.round(number)["clock"]["paused"] for number in (1, 2)] == [True, True]
    assert [line["action"] for line in night.trail()].count("published") == 2
