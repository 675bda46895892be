import pytest

from tests.support.clients import Night, command, events_of


@pytest.fixture
def night(anna):
    return Night(anna)


@pytest.fixture
def match(night):
    return night.play()["matches"][0]


def test_a_correction_needs_a_reason_and_the_trail_keeps_both_versions(anna, night, match):
    rena = night.referee("Rena")
    assert rena.refused(events_of(match), night.correction(match, (3, 0, 6, 9), reason="")) == (
        400,
        "reason_required",
    )
    rena.post(events_of(match), night.correction(match, (3, 0, 6, 9)))
    rows = night.standings()
    assert [rows[entry]["points"] for entry in match["seats"].values()] == [2, 3, 1, 0]
    line = night.trail()[0]
    assert (line["who"], line["action"], line["reason"]) == ("Rena (referee)", "corrected", "Misread slip")
    assert f"to: 1. {rows[match['seats']['E']]['name']} (0 left)" in line["what"]
    assert f"It was: 1. {rows[match['seats']['N']]['name']} (0 left)" in line["what"]
    assert [event["type"] for event in anna.get(events_of(match))["events"]] == ["start", "result", "result"]


def test_a_preview_tells_who_would_move_and_changes_nothing(anna, night, match):
    before = night.standings(), night.trail(), night.get()
    correction = night.correction(match, (3, 0, 6, 9))
    moves = anna.post(events_of(match), {**correction, "dry_run": True})["standings"]
    assert {move["entry"]: move["after"]["points"] for move in moves}[match["seats"]["E"]] == 3
    assert (night.standings(), night.trail(), night.get()) == before
    assert anna.post(events_of(match), correction)["seq"] == 3


def test_once_a_later_round_is_out_only_the_organiser_corrects_and_the_draw_stands(anna, night, match):
    second = night.draw()
    correction = night.correction(match, (3, 0, 6, 9))
    assert night.referee().refused(events_of(match), correction) == (403, "correction_needs_organiser")
    assert night.referee().refused(events_of(match), night.correction(match, (0, 3, 6, 9)))[0] == 403
    anna.post(events_of(match), correction)
    assert night.round(2) == second


def test_a_win_corrected_to_a_forfeit_does_not_keep_its_empty_stack(anna, night, match):
    forfeit = {"type": "result", "reason": "reported", "cards_left": {"E": 0, "S": 1, "W": 2}, "forfeits": ["N"]}
    anna.post(events_of(match), command(forfeit, after=2, reason="Never came"))
    assert night.standings()[match["seats"]["N"]]["tiebreaks"]["cards_left"] == 32


def test_taking_a_result_back_reopens_the_round(anna, night, match):
    anna.post(events_of(match), command({"type": "retract", "to": 1}, after=2, reason="Wrong table"))
    assert night.round(1)["status"] == "published"
    assert night.refused("rounds/") == (409, "results_missing")
    assert night.standings()[match["seats"]["N"]]["played"] == 0


def test_a_correction_after_the_last_round_changes_the_champion(anna):
    night = Night(anna, players=4, rounds=1)
    (match,) = night.play()["matches"]
    anna.post(events_of(match), night.correction(match, (3, 0, 6, 9)))
    assert night.get("standings/")["champion"] == match["seats"]["E"]


def test_with_everybody_forfeiting_there_is_no_champion(anna):
    night = Night(anna, players=4, rounds=1)
    (match,) = night.draw()["matches"]
    night.report(match, (), forfeits=list("NESW"))
    assert (night.get("standings/")["champion"], len(night.standings())) == (None, 4)
