"""A second tap, a slip typed twice, or a page that moves must not change a result."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP
from tests.support.clients import PEOPLE, Night, command, events_of, eventually
from tests.support.pages import press, press_again

MISS = {"type": "reveal", "seat": "N", "live": []}


@pytest.fixture
def night(venue):
    night = Night(venue.api, PEOPLE[:8])
    night.matches = night.draw()["matches"]
    return night


def game_of(night, match):
    return night.api.get(f"games/{match['games'][0]}/")


def result_of(night, match):
    return eventually(lambda: (state := game_of(night, match)["state"])["finished"] and state)


def referee_at(venue, night, match, view=""):
    phone = venue.referee(night.get("referee-links/")[0]["url"])
    phone.goto(f"/t/{night.id}/referee/#{match['games'][0]}{view}")
    return phone


def double_tap(page, target):
    box = eventually(target.bounding_box)  # It has none if the page has just drawn it again.
    for _ in range(2):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(120)


def test_a_brackets_slip_typed_twice_is_asked_about_and_a_wrong_result_can_be_taken_back(venue):
    night, desk = Night(venue.api, 4, stages=[{"format": "knockout", "table_size": 2}]), venue.desk
    night.draw()
    desk.goto(f"/t/{night.id}/desk/")
    expect(desk.locator("#slip").get_by_label("Table")).to_be_focused()
    desk.keyboard.type("2 0 7\n1 0 5\n")
    expect(desk.locator("#table-2-1")).to_be_visible()
    (final,) = night.round(2)["matches"]
    desk.keyboard.type("1 0 5\n")
    expect(desk.locator(".slip-says")).to_contain_text("Is this slip for the game shown here?")
    venue.look(desk, "desk-slip-twice")
    assert game_of(night, final)["seq"] == 1
    desk.keyboard.press("y")
    result_of(night, final)

    desk.goto(f"/t/{night.id}/referee/2/#{final['games'][0]}")
    desk.get_by_label("Not played yet").check()
    desk.get_by_label("Reason").fill("Typed twice")
    press(desk, "Preview the correction")
    press_again(desk, "Apply the correction")
    assert eventually(lambda: night.get()["status"] == "running")


def test_the_slip_box_takes_the_focus_when_a_round_starts_and_space_saves(venue):
    night, desk = Night(venue.api, 8), venue.desk
    desk.goto(f"/t/{night.id}/desk/")
    press(desk, "Start round 1")
    expect(desk.locator("#slip").get_by_label("Table")).to_be_focused()
    desk.keyboard.type("1 0 4 3 1 2 0 5 6 7 ")
    assert [result_of(night, match)["cards_left"]["W"] for match in night.round(1)["matches"]] == [1, 7]


def test_an_abandoned_log_fills_in_no_counts_and_tapping_everybody_keeps_the_last(venue, night):
    venue.api.post(events_of(night.matches[0]), command(MISS))
    phone = referee_at(venue, night, night.matches[0])
    phone.locator(".contender > button").first.tap()
    expect(phone.locator(".contender input").first).to_have_value("")
    press(phone, "Just the order")
    for seat in (1, 2, 3):
        phone.locator(".contender > :first-child").nth(seat).tap()
    press(phone, "Send result")
    assert result_of(night, night.matches[0])["places"] == {"N": 1, "E": 2, "S": 3, "W": 4}


def test_a_double_tap_on_duel_at_a_table_of_two_logs_one_card(venue):
    night = Night(venue.api, 2)
    (match,) = night.draw()["matches"]
    phone = referee_at(venue, night, match, "/cards")
    double_tap(phone, phone.locator(".duels button").first)
    expect(phone.locator(".cards .bar")).to_contain_text("All sent")
    assert [event["type"] for event in night.api.get(events_of(match))["events"]] == ["start", "reveal"]


def test_a_call_moves_no_half_filled_form_and_answering_it_keeps_the_figures(venue, night):
    phone = referee_at(venue, night, night.matches[0])
    phone.locator(".contender > button").first.tap()
    box = phone.locator(".contender input").first
    box.fill("7")
    before = box.bounding_box()
    night.player(night.matches[1]["seats"]["N"]).post(f"games/{night.matches[1]['games'][0]}/call/")
    expect(phone.locator(".call")).to_be_visible()
    assert box.bounding_box() == before
    venue.look(phone, "result-with-call")
    press(phone, "Mark as answered")
    expect(phone.locator(".call")).to_have_count(0)
    expect(box).to_have_value("7")


def test_a_double_tap_on_practise_with_no_session_and_a_slow_network_seats_the_visitor(venue):
    phone = venue.phone("/")
    slow = {"offline": False, "latency": 200, "downloadThroughput": -1, "uploadThroughput": -1}
    phone.context.new_cdp_session(phone).send("Network.emulateNetworkConditions", slow)
    practise = phone.get_by_role("button", name="Practise now")
    practise.scroll_into_view_if_needed()
    double_tap(phone, practise)
    expect(phone.locator("[data-hand=grab]")).to_be_visible()


def test_saving_one_stage_saves_the_edits_to_another(venue):
    night = Night(venue.api, 8, stages=[{"rounds": 3}, {"format": "knockout", "players": 4}])
    venue.desk.goto(f"/t/{night.id}/desk/stages/")
    venue.desk.locator("[name=stage1-rounds]").fill("5")
    venue.desk.locator("[name=stage2-games]").fill("3")
    venue.desk.locator("#stage-2").get_by_role("button", name="Save").click()
    expect(venue.desk.get_by_text("Saved.")).to_be_visible()
    venue.look(venue.desk, "desk-stages")
    first, second = night.get()["stages"]
    assert (first["rounds"], second["games"]) == (5, 3)


def test_cards_logged_offline_at_a_reseated_table_reach_the_desk_and_outlast_a_reload(venue, night):
    phone = referee_at(venue, night, night.matches[0], "/cards")
    phone.context.set_offline(True)
    phone.locator("[data-seat=N]").tap()
    night.post("rounds/1/swap/", {"one": night.matches[0]["seats"]["N"], "other": night.matches[1]["seats"]["N"]})
    phone.context.set_offline(False)
    assert len(eventually(lambda: night.get("versions/"))) == 1
    expect(phone.locator("#outbox")).to_contain_text("reseated")
    phone.reload()
    expect(phone.locator("#outbox")).to_contain_text("reseated")


def test_slips_typed_while_signed_out_wait_for_the_word_of_whoever_signs_in(venue, night):
    desk, signed_in = venue.device(LAPTOP, "/"), venue.desk.context.cookies()
    desk.context.add_cookies(signed_in)
    desk.goto(f"/t/{night.id}/desk/")
    expect(desk.locator("#slip").get_by_label("Table")).to_be_focused()
    desk.context.clear_cookies(name="sessionid")
    desk.keyboard.type("1 0 4 3 1\n")
    expect(desk.locator(".unclaimed")).to_be_visible()
    desk.context.add_cookies(signed_in)
    desk.reload()
    expect(desk.locator(".unclaimed")).to_be_visible()
    venue.look(desk, "desk-unclaimed")
    assert game_of(night, night.matches[0])["seq"] == 1
    press(desk, "Send them in my name")
    assert result_of(night, night.matches[0])["places"]["N"] == 1
