"""Real threads and real commits, on whichever database the run uses."""

import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from unittest.mock import patch

import pytest
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import QuerySet

from frontend.views.desk import displays
from tests.support.clients import Browser, Night, command, events_of, organiser, result, seated, text_of
from tests.support.leagues import Season
from tests.support.open_play import OpenEvening
from tournaments.actions.open_play.queue import follow
from tournaments.models import Tournament


@pytest.fixture
def anna(committed):
    return organiser("anna")


def together(function, arguments):
    """Call the function with each argument, in threads that start together."""
    barrier = Barrier(len(arguments))

    def call(argument):
        barrier.wait()
        try:
            return function(argument)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(arguments)) as pool:
        return list(pool.map(call, arguments))


def at_once(api, calls, **headers):
    """The responses to (path, body) POSTs that start together."""
    return together(lambda call: api.raw("POST", *call, **headers), calls)


def statuses(responses):
    return sorted(response.status_code for response in responses)


def test_of_different_results_for_one_table_one_counts(anna):
    match = Night(anna).draw()["matches"][0]
    calls = [(events_of(match), command(result(match, (0, n, 9, 9)))) for n in range(1, 7)]
    assert statuses(at_once(anna, calls)) == [200] + [409] * 5
    assert anna.get(events_of(match))["seq"] == 2


def test_one_command_sent_many_times_is_logged_once(anna):
    match = Night(anna).draw()["matches"][0]
    responses = at_once(anna, [(events_of(match), command(result(match)))] * 6)
    assert [response.json()["seq"] for response in responses] == [2] * 6


def test_all_results_together_finish_the_round(anna):
    night = Night(anna, players=32)
    calls = [(events_of(match), command(result(match))) for match in night.draw()["matches"]]
    assert statuses(at_once(anna, calls)) == [200] * 8
    assert night.round(1)["status"] == "finished"
    assert sum(row["points"] for row in night.standings().values()) == 48
    call_command("verify")


def test_many_requests_for_a_round_make_one(anna):
    night = Night(anna)
    assert statuses(at_once(anna, [(night.path + "rounds/", {})] * 6)) == [202] + [409] * 5
    assert sorted(seated(night.round(1))) == sorted(night.entries)


def test_the_same_person_registered_twice_at_once_is_one_entry(anna):
    night = Night(anna, players=0)
    assert statuses(at_once(anna, [(night.path + "entries/", [{"name": "Anna"}])] * 4)) == [201] + [409] * 3


def test_one_idempotency_key_sent_many_times_creates_one_tournament(anna):
    responses = at_once(anna, [("tournaments/", {"name": "Once"})] * 6, **{"Idempotency-Key": "k"})
    assert {response.json()["id"] for response in responses} == {Tournament.objects.get().pk}


def test_a_result_and_a_withdrawal_never_both_succeed(anna):
    for _ in range(4):
        night = Night(anna)
        match = night.draw()["matches"][0]
        calls = [(events_of(match), command(result(match))), (night.path + "rounds/1/withdraw/", {})]
        assert statuses(at_once(anna, calls)) == [200, 409]


def test_simultaneous_semi_finals_seat_exactly_one_final(anna):
    for _ in range(3):
        night = Night(anna, players=16, stages=[{"format": "knockout", "advance": 1}])
        calls = [(events_of(match), command(result(match))) for match in night.draw()["matches"]]
        assert statuses(at_once(anna, calls)) == [200] * 4
        (final,) = night.round(2)["matches"]
        assert (len(final["seats"]), len(final["games"])) == (4, 1)
    call_command("verify")


def test_a_last_result_and_requests_for_the_cut_begin_the_next_stage_at_most_once(anna):
    night = Night(anna, players=4, stages=[{"rounds": 1}, {"format": "knockout", "table_size": 2}])
    (match,) = night.draw()["matches"]
    calls = [(events_of(match), command(result(match))), *[(night.path + "rounds/", {})] * 5]
    responses = at_once(anna, calls) + at_once(anna, calls[1:])
    assert statuses(responses) == [200, 202] + [409] * 9
    assert (len(night.get("rounds/")), len(night.round(2)["matches"])) == (2, 2)


def test_the_desk_and_a_phone_enter_one_person_once_and_a_namesake_besides(anna):
    night = Season(anna).night(sign_up_open=True)
    person = {"name": "Γιώργος Αλεξίου"}
    calls = [(f"{night.path}entries/", [person]), (f"{night.path}sign-up/", person)] * 3
    assert statuses(at_once(anna, calls)) == [201] + [409] * 5
    night.post("sign-up/", {**person, "namesake": True})
    assert [entry["label"][-4:] for entry in night.get("entries/")] == ["(#1)", "(#2)"]


def test_the_last_places_are_given_once(anna):
    night = Night(anna, 0, capacity=2, sign_up_open=True)
    at_once(anna, [(f"{night.path}sign-up/", {"name": f"Player {n}"}) for n in range(6)])
    assert [entry["status"] for entry in night.get("entries/")] == ["active"] * 2 + ["waiting"] * 4


def test_workers_that_follow_one_queue_together_seat_nobody_twice(anna):
    evening = OpenEvening(anna, 18, max_tables=4, rules={"patience_seconds": 0}).open()
    evening.post("rounds/1/clock/", {"operation": "pause"})
    for match in evening.queue()["matches"]:
        evening.report(match)
    with patch("tournaments.actions.revisions.after_commit"):  # The workers below are the first to hear of it.
        evening.post("rounds/1/clock/", {"operation": "resume"})
    assert evening.queue()["matches"] == []
    together(follow, [evening.id] * 4)
    queue = evening.queue()
    assert sorted(match["at_table"] for match in queue["matches"]) == [1, 2, 3, 4]
    assert sorted(seated({**queue, "byes": []}) + queue["waiting"]) == sorted(evening.entries)


def test_a_page_shows_one_moment_although_a_result_lands_while_it_is_rendered(anna):
    night = Night(anna, 8, round_minutes=20)
    match, standings_of = night.draw()["matches"][0], displays.standings_of
    revision = night.get()["revision"]

    def interrupted(tournament, entries_by_id, stage):
        assert statuses(at_once(anna, [(events_of(match), command(result(match)))])) == [200]
        return standings_of(tournament, entries_by_id, stage)

    with patch.object(displays, "standings_of", interrupted):
        page = text_of(Browser().get(f"/t/{night.id}/screen/"))
    assert (f'data-position="{revision}"' in page, "slide-standings" in page) == (True, False)
    assert "slide-standings" in Browser().get(f"/t/{night.id}/screen/").text


@pytest.mark.cluster
@pytest.mark.parametrize(
    "race",
    [
        test_one_command_sent_many_times_is_logged_once,
        test_all_results_together_finish_the_round,
        test_many_requests_for_a_round_make_one,
        test_the_same_person_registered_twice_at_once_is_one_entry,
        test_a_result_and_a_withdrawal_never_both_succeed,
        test_simultaneous_semi_finals_seat_exactly_one_final,
        test_a_last_result_and_requests_for_the_cut_begin_the_next_stage_at_most_once,
        test_the_desk_and_a_phone_enter_one_person_once_and_a_namesake_besides,
        test_the_last_places_are_given_once,
        test_workers_that_follow_one_queue_together_seat_nobody_twice,
    ],
)
def test_each_race_is_lost_without_its_lock(anna, monkeypatch, race):
    """This shows that the tests above can fail. On SQLite they cannot, since every writer waits for the last.

    Two different results are left out: without the lock, the log's unique sequence number still refuses the second.
    """

    def linger_unlocked(queryset, **options):
        time.sleep(0.05)
        return queryset.all()

    def linger_before_commit(wrapper):
        """Without this, the quicker request often commits before the slower one has read anything."""
        time.sleep(0.1)
        commit(wrapper)

    commit = BaseDatabaseWrapper.commit
    monkeypatch.setattr(QuerySet, "select_for_update", linger_unlocked)
    monkeypatch.setattr(BaseDatabaseWrapper, "commit", linger_before_commit)
    with pytest.raises((AssertionError, DatabaseError, CommandError, KeyError, ValueError)):
        list(map(race, [anna] * 10))
