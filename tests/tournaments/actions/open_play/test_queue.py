"""An evening of open play, through the API."""

from django.core.management import call_command

from tests.support.clients import Night, command, events_of, lost_messages, result, text_of
from tests.support.leagues import Season
from tests.support.open_play import OpenEvening

FINAL = [{"format": "knockout", "players": 4}]


def test_opening_seats_the_tables_that_there_are_and_queues_the_rest(anna):
    evening = OpenEvening(anna, 10, max_tables=2).open()
    queue = evening.queue()
    assert ([len(players) for players in evening.tables().values()], len(queue["waiting"])) == ([4, 4], 2)
    assert queue["matches"] == evening.round(1)["matches"]
    assert round(evening.round(1)["clock"]["seconds_left"] / 60) == 120


def test_it_opens_with_nobody_and_seats_people_as_they_come(anna):
    evening = OpenEvening(anna, 0, sign_up_open=True).open()
    for name in ("Ann", "Ben", "Cat"):
        evening.post("sign-up/", {"name": name})
    assert (evening.tables(), len(evening.queue()["waiting"])) == ({}, 3)
    evening.wait(seconds=121)
    assert [len(players) for players in evening.tables().values()] == [3]


def test_a_result_frees_the_table_for_those_who_waited(anna):
    evening = OpenEvening(anna, 8, max_tables=1).open()
    before = evening.queue()
    evening.report(before["matches"][0])
    assert evening.tables() == {1: set(before["waiting"])}
    assert set(evening.queue()["waiting"]) == set(before["matches"][0]["seats"].values())


def test_the_tick_seats_a_table_whose_message_was_lost(anna):
    evening = OpenEvening(anna, 4).open()
    with lost_messages():
        evening.report(evening.queue()["matches"][0])
    assert evening.tables() == {}
    evening.wait(seconds=1)
    assert evening.tables() == {1: set(evening.entries)}


def test_a_break_keeps_this_game_but_brings_no_other_and_either_request_may_come_twice(anna):
    evening = OpenEvening(anna, 5, max_tables=1).open()
    (match,) = evening.queue()["matches"]
    entry = match["seats"]["N"]
    for _ in range(2):
        evening.player(entry).post(f"entries/{entry}/leave-queue/")
    assert evening.queue()["matches"] == [match]
    evening.report(match)
    assert (evening.tables(), evening.queue()["waiting"]) == ({1: set(evening.entries) - {entry}}, [])
    for _ in range(2):
        evening.referee().post(f"entries/{entry}/queue/")
    assert evening.queue()["waiting"] == [entry]
    assert [line["action"] for line in evening.trail() if "queue" in line["action"]] == ["queue_joined", "queue_left"]


def test_joining_checks_in_but_does_not_bring_back_somebody_disqualified(anna):
    evening = OpenEvening(anna, 2, check_in=True).open()
    expected, other = evening.entries
    assert anna.post(f"entries/{expected}/queue/")["status"] == "active"
    anna.post(f"entries/{other}/disqualify/", {"reason": "Threw the cards"})
    assert anna.refused(f"entries/{other}/queue/") == (409, "no_place")
    assert evening.queue()["waiting"] == [expected]
    assert anna.refused(f"entries/{Night(anna).entries[0]}/queue/") == (409, "no_queue")


def test_a_no_show_is_replaced_once_and_leaves_the_queue(anna):
    evening = OpenEvening(anna, 6, max_tables=1).open()
    before = evening.queue()
    (match,) = before["matches"]
    missing, no_show = match["seats"]["E"], f"games/{match['games'][0]}/no-show/"
    evening.referee().post(no_show, {"entry": missing})
    assert anna.refused(no_show, {"entry": missing}) == (409, "not_missing")
    assert evening.tables() == {1: set(match["seats"].values()) - {missing} | {before["waiting"][0]}}
    assert evening.queue()["waiting"] == before["waiting"][1:]
    assert anna.refused(events_of(match), command(result(match))) == (409, "game_void")


def test_a_player_whom_a_no_show_leaves_alone_is_first_in_the_queue(anna):
    evening = OpenEvening(anna, 2, rules={"table_size": 2}).open()
    (match,) = evening.queue()["matches"]
    missing, alone = match["seats"].values()
    anna.post(f"games/{match['games'][0]}/no-show/", {"entry": missing})
    assert evening.queue() == {"waiting": [alone], "matches": [], "open": True}


def test_a_game_that_has_begun_keeps_its_players(anna):
    evening = OpenEvening(anna, 5).open()
    (match,) = evening.queue()["matches"]
    recount = {"type": "recount", "cards_left": dict.fromkeys(match["seats"], 5), "next": "N"}
    anna.post(events_of(match), command(recount))
    assert anna.refused(f"games/{match['games'][0]}/no-show/", {"entry": match["seats"]["E"]}) == (409, "table_started")


def test_staff_add_a_game_among_any_two_to_four_players(anna):
    evening = OpenEvening(anna, 6, max_tables=1).open()
    playing, waiting = min(evening.tables()[1]), evening.queue()["waiting"][0]
    match = evening.referee().post(f"{evening.path}matches/", {"entries": [waiting, playing]})
    assert (match["at_table"], list(match["seats"].values())) == (2, [waiting, playing])
    evening.report(match)
    assert evening.standings()[waiting]["played"] == 1
    assert evening.refused("matches/", {"entries": [waiting, waiting]}) == (400, "bad_table")
    assert evening.refused("matches/", {"entries": [waiting, Night(anna).entries[0]]}) == (400, "not_playing")
    assert evening.refused("matches/", {"entries": [waiting, playing], "table": 1}) == (409, "table_busy")


def test_a_paused_clock_seats_nobody(anna):
    evening = OpenEvening(anna, 4).open()
    evening.post("rounds/1/clock/", {"operation": "pause"})
    evening.report(evening.queue()["matches"][0])
    evening.wait(minutes=5)
    assert evening.tables() == {}
    evening.post("rounds/1/clock/", {"operation": "resume"})
    assert evening.tables() == {1: set(evening.entries)}


def test_when_time_is_up_the_tables_finish_and_more_time_opens_it_again(anna):
    evening = OpenEvening(anna, 5, max_tables=1, sign_up_open=True).open()
    evening.wait(minutes=121)
    (match,) = evening.queue()["matches"]
    assert (evening.get()["status"], evening.get()["sign_up_open"], match["overtime"]) == ("running", False, False)
    assert anna.refused(f"entries/{evening.entries[0]}/queue/") == (409, "queue_closed")
    evening.report(match)
    assert (evening.get()["status"], evening.tables()) == ("finished", {})
    evening.post("rounds/1/clock/", {"operation": "extend", "minutes": 15})
    assert (evening.get()["status"], len(evening.tables())) == ("running", 1)
    call_command("verify")


def played_by_hand(evening):
    """Everybody is on a break, so that only the games that the test adds are played."""
    for entry in evening.entries:
        evening.api.post(f"entries/{entry}/leave-queue/")
    a, b, c, d, e = evening.open().entries
    for _ in range(3):
        evening.add_game(a, b, c, d)
    evening.add_game(e, d)
    evening.post("rounds/1/close-queue/")
    return evening.entries


def test_the_best_averages_go_on_to_a_final_which_ends_the_queue_for_good(anna):
    evening = OpenEvening(anna, 5, then=FINAL)
    entries = played_by_hand(evening)
    assert [(entry, row["points"]) for entry, row in evening.standings().items()] == list(
        zip(entries, [3, 2, 1, 0, 1], strict=True)
    )
    (final,) = evening.play()["matches"]
    assert set(final["seats"].values()) == set(entries[:4])
    assert evening.refused("rounds/1/clock/", {"operation": "extend", "minutes": 5}) == (409, "stage_over")
    assert evening.get()["status"] == "finished"


def test_it_counts_for_a_season(anna):
    season = Season(anna)
    evening = OpenEvening(anna, 5, at=f"seasons/{season.id}/tournaments/")
    played_by_hand(evening)
    rows = anna.get(f"seasons/{season.id}/standings/")["rows"]
    assert [row["name"] for row in rows] == [f"Player {number}" for number in range(1, 6)]


def test_a_correction_changes_the_ranking_and_moves_nobody(anna):
    evening = OpenEvening(anna, 4).open()
    (first,) = evening.queue()["matches"]
    evening.report(first)
    second = evening.queue()["matches"]
    evening.referee().post(events_of(first), evening.correction(first, (9, 6, 3, 0)))
    assert (next(iter(evening.standings())), evening.queue()["matches"]) == (first["seats"]["W"], second)


def test_taking_it_back_stops_the_seating_until_it_is_published_again(anna):
    evening = OpenEvening(anna, 4).open()
    evening.post("rounds/1/withdraw/")
    evening.wait(minutes=5)
    assert evening.round(1)["matches"] == []
    evening.post("rounds/1/publish/")
    assert evening.tables() == {1: set(evening.entries)}


def test_each_new_game_alerts_a_player_even_at_the_same_seat(anna):
    evening = OpenEvening(anna, 4).open()
    phone = evening.phone(evening.entries[0])
    assert "Go to table 1 · Game 1" in text_of(phone.get(f"/t/{evening.id}/me/"))
    evening.report(evening.queue()["matches"][0])
    assert "Go to table 1 · Game 2" in text_of(phone.get(f"/t/{evening.id}/me/"))


def test_an_export_in_the_middle_of_the_evening_carries_on(anna):
    evening = OpenEvening(anna, 6, max_tables=1, rules={"best_games": 2}).open()
    evening.report(evening.queue()["matches"][0])
    evening.wait(minutes=3)
    anna.post(f"entries/{evening.queue()['waiting'][0]}/leave-queue/")
    copy = OpenEvening.existing(anna, anna.post("imports/", evening.get("export.json"))["id"])
    assert copy.get()["stages"] == evening.get()["stages"]
    assert (len(copy.queue()["waiting"]), len(copy.round(1)["matches"])) == (1, 2)
    copy.report(copy.queue()["matches"][0])
    copy.wait(minutes=3)
    assert len(copy.round(1)["matches"]) == 3
    call_command("verify")
