"""Players' reports and calls, and versions that wait for the organiser."""

import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from tests.support.clients import Browser, Night, command, events_of, result
from tournaments.accounts.organisers import find_or_create

MISS = {"type": "reveal", "seat": "N", "live": []}


class Table:
    def __init__(self, anna):
        self.night = Night(anna, player_reports=True)
        self.match, self.other = self.night.draw()["matches"]
        self.path = f"games/{self.match['games'][0]}/"
        self.north, self.east = (self.night.player(self.match["seats"][seat]) for seat in "NE")

    def report(self, counts=(0, 3, 6, 9)):
        return {"report": self.north.post(self.path + "report/", {"result": result(self.match, counts)})["id"]}

    def points(self):
        return [self.night.standings()[entry]["points"] for entry in self.match["seats"].values()]


@pytest.fixture
def table(anna):
    yield Table(anna)
    call_command("verify")


def test_a_players_report_counts_once_a_second_player_confirms_it(table):
    report = table.report()
    assert table.north.refused(table.path + "confirm/", report) == (403, "own_report")
    assert table.points() == [0, 0, 0, 0]
    table.east.post(table.path + "confirm/", report)
    assert table.points() == [3, 2, 1, 0]
    assert table.night.trail()[0]["who"].endswith("(player)")


def test_nobody_confirms_a_report_that_changed_while_they_read_it(table):
    read = table.report()
    table.report((3, 0, 6, 9))
    assert table.east.refused(table.path + "confirm/", read) == (409, "report_changed")


def test_players_report_only_where_the_organiser_allows_it(table):
    table.night.patch("", player_reports=False)
    assert table.north.refused(table.path + "report/", {"result": result(table.match)}) == (403, "reports_off")


def test_a_dispute_reaches_the_staff_and_leaves_the_result_to_them(table):
    table.east.post(table.path + "dispute/", table.report())
    rena = table.night.referee()
    assert [call["dispute"] for call in rena.get(table.night.path + "calls/")] == [True]
    assert table.north.refused(table.path + "report/", {"result": result(table.match)}) == (409, "already_reported")
    table.night.report(table.match, by=rena)
    assert table.night.get("calls/") == []


def test_a_table_calls_once_until_it_is_answered(table):
    table.north.post(table.path + "call/"), table.east.post(table.path + "call/")
    (call,) = table.night.get("calls/")
    table.night.referee().post(f"calls/{call['id']}/answer/")
    assert table.night.get("calls/") == []


def test_a_new_personal_link_shuts_the_old_one_out(anna, table):
    phone = Browser()
    assert "seat N" in phone.get(f"/me/?key={table.north.token}", follow=True).text
    anna.post(f"entries/{table.match['seats']['N']}/new-link/")
    assert phone.get(f"/t/{table.night.id}/me/").status_code == 403
    assert table.north.refused(table.path + "call/")[0] == 401


def test_a_version_that_agrees_with_the_log_needs_no_decision(anna, table):
    table.night.report(table.match)
    assert not anna.post(table.path + "versions/", command(result(table.match)))["kept"]


@pytest.mark.parametrize(("decision", "points"), [("use", [2, 3, 1, 0]), ("set-aside", [3, 2, 1, 0])])
def test_when_two_phones_disagree_the_organiser_says_which_counts(anna, table, decision, points):
    table.night.report(table.match)
    rena, theirs = table.night.referee(), command(MISS, result(table.match, (3, 0, 6, 9)))
    rena.post(table.path + "versions/", theirs), rena.post(table.path + "versions/", theirs)
    (version,) = table.night.get("versions/")
    anna.post(f"versions/{version['id']}/{decision}/")
    assert table.points() == points
    assert anna.get(events_of(table.match))["events"][1]["cards_left"]["N"] == 0
    rena.post(table.path + "versions/", theirs)
    assert table.night.get("versions/") == []
    assert anna.refused(f"versions/{version['id']}/use/") == (409, "version_settled")


def test_a_result_for_a_reseated_table_can_be_made_to_count_with_its_seating(anna, table):
    table.night.post("rounds/1/swap/", {"one": table.match["seats"]["N"], "other": table.other["seats"]["W"]})
    assert table.night.referee().refused(events_of(table.match), command(MISS, result(table.match)))[1] == "game_void"
    (version,) = table.night.get("versions/")
    anna.post(f"versions/{version['id']}/use/")
    assert table.points() == [3, 2, 1, 0]
    first, second = table.night.round(1)["matches"]
    assert second["seats"] == table.other["seats"]
    assert [event["type"] for event in anna.get(events_of(first))["events"]] == ["start", "reveal", "result"]


def test_cards_that_arrive_after_the_same_result_complete_the_log(anna, table):
    table.night.report(table.match)
    for _ in range(2):
        assert not anna.post(table.path + "versions/", command(MISS, result(table.match)))["kept"]
    types = [event["type"] for event in anna.get(events_of(table.match))["events"]]
    assert types == ["start", "result", "retract", "reveal", "result"]


def test_no_version_pushes_out_another_and_an_unfinished_one_cannot_erase_a_result(anna, table):
    table.night.report(table.match)
    whole = command(MISS, result(table.match, (3, 0, 6, 9)))
    for version in (whole, {**whole, "events": [MISS]}, command(MISS)):
        anna.post(table.path + "versions/", version)
    finished, stray = table.night.get("versions/")
    assert finished["state"]["finished"]
    assert anna.refused(f"versions/{stray['id']}/use/") == (409, "version_unfinished")


def hand_over(table, content):
    desk = Browser()
    desk.force_login(find_or_create("anna"))
    file = SimpleUploadedFile("waiting.json", content if isinstance(content, bytes) else json.dumps(content).encode())
    return desk.post(f"/t/{table.night.id}/desk/queue/", {"queue": file}, follow=True).text


def test_a_saved_queue_counts_once_however_it_arrives(table):
    table.night.report(table.other)
    chain = [command(MISS), command(result(table.match), after=2)]
    parcels = [{"game": table.match["games"][0], "command": each} for each in chain]
    parcels += [
        {"game": game, "command": command(result(table.other, (3, 0, 6, 9)))} for game in (*table.other["games"], "x")
    ]
    for _ in range(2):
        page = hand_over(table, {"format": 1, "parcels": parcels})
        assert "Read 2 games from the file." in page
        assert "One game in the file is not of this tournament." in page
    assert [table.night.referee().post(events_of(table.match), each)["seq"] for each in chain] == [2, 3]
    assert (table.points(), page.count("which counts?")) == ([3, 2, 1, 0], 1)


def test_one_bad_game_in_a_file_stops_no_other_and_a_result_follows_logged_cards(anna, table):
    anna.post(events_of(table.match), command(MISS))
    commands = {
        table.other["games"][0]: command({"type": "grab", "seat": "N"}),
        table.match["games"][0]: command(result(table.match)),
    }
    page = hand_over(
        table, {"format": 1, "parcels": [{"game": game, "command": each} for game, each in commands.items()]}
    )
    assert "Round 1, table 2: there is no card to grab." in page
    assert table.points() == [3, 2, 1, 0]


@pytest.mark.parametrize(
    "content", [b"\xff\xfe", b"name,email", [], {"format": 1, "parcels": [{"game": 5, "command": {}}]}]
)
def test_another_file_is_named_as_such(table, content):
    assert "not a file that the referee" in hand_over(table, content)


def swap(table):
    table.night.post("rounds/1/swap/", {"one": table.match["seats"]["W"], "other": table.other["seats"]["W"]})


def test_staff_see_a_report_at_once_and_a_dispute_until_the_table_has_a_result(anna, desk, table):
    report, page = table.report(), f"/t/{table.night.id}/desk/"
    assert "Nobody has confirmed it yet" in desk.get(page).text
    table.east.post(table.path + "dispute/", report)
    anna.post(f"calls/{table.night.get('calls/')[0]['id']}/answer/")
    assert "reported this, and it is disputed" in desk.get(page).text
    desk.post(f"/{table.path}accept-report/", report)
    assert (table.points(), desk.get(page).context["reports"]) == ([3, 2, 1, 0], [])


def test_a_seat_swap_keeps_the_tables_report_and_call_and_tells_its_players(table):
    table.report(), table.north.post(table.path + "call/")
    swap(table)
    assert [version["state"]["places"]["N"] for version in table.night.get("versions/")] == [1]
    assert len(table.night.get("calls/")) == 1
    page = table.night.phone(table.match["seats"]["N"]).get(f"/t/{table.night.id}/me/").text
    assert "The organiser has changed the seating" in page


def test_a_report_that_was_disputed_says_so_after_a_seat_swap(desk, table):
    table.east.post(table.path + "dispute/", table.report())
    swap(table)
    assert "reported this, and it is disputed" in desk.get(f"/t/{table.night.id}/desk/").text


def test_cards_without_a_result_for_a_reseated_table_reach_the_desk(desk, table):
    swap(table)
    assert table.night.referee().refused(events_of(table.match), command(MISS))[1] == "game_void"
    page = desk.get(f"/t/{table.night.id}/desk/").text
    assert ("which counts?" in page, "Use this version" in page) == (True, False)


def test_the_desk_is_told_who_entered_the_result_that_stands(desk, table):
    table.night.report(table.match, by=table.night.referee("Sam"))
    table.night.referee().post(table.path + "versions/", command(result(table.match, (3, 0, 6, 9))))
    assert "Entered by: Sam (referee)" in desk.get(f"/t/{table.night.id}/desk/").text


def test_withdrawing_asks_before_it_stops_a_game_and_then_tells_the_players(anna, desk, table):
    anna.post(events_of(table.match), command(MISS))
    night, withdraw = table.night, f"/t/{table.night.id}/desk/rounds/1/withdraw/"
    assert "Table 1 has begun to play" in desk.post(withdraw, follow=True).text
    assert night.round(1)["status"] == "published"
    desk.post(withdraw, {"stop_games": ""})
    assert "game_stopped" in [line["action"] for line in night.trail()]
    for end in ("me/", "rounds/1/", ""):
        assert "has taken round 1 back" in night.phone(night.entries[0]).get(f"/t/{night.id}/{end}").text


def test_a_call_from_the_last_round_says_so_and_where_the_caller_sits_now(desk, table):
    table.north.post(table.path + "call/")
    table.night.play(table.night.round(1))
    (now,) = [match for match in table.night.draw()["matches"] if table.match["seats"]["N"] in match["seats"].values()]
    page = " ".join(desk.get(f"/t/{table.night.id}/desk/").text.split())
    assert re.search(f"Round 1, table 1:</b> Player . calls a referee. They are now at table {now['table']}", page)
