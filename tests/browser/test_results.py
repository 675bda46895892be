import pytest
from playwright.sync_api import expect

from tests.support.clients import PEOPLE, Night, eventually
from tests.support.pages import press, press_again


@pytest.fixture
def night(venue):
    night = Night(venue.api, PEOPLE[:15], round_minutes=12)
    night.matches = night.draw()["matches"]
    return night


@pytest.fixture
def phone(venue, night):
    phone = venue.referee(night.get("referee-links/")[0]["url"])
    phone.get_by_role("img", name="Table 1").tap()
    return phone


def stored(night, table=1, seq=2):
    path = f"games/{night.matches[table - 1]['games'][0]}/"
    return eventually(lambda: (game := night.api.get(path))["seq"] == seq and game["state"])


def tap(phone, *seats):
    for seat in seats:
        phone.locator(".contender > :first-child").nth("NESW".index(seat)).tap()


def type_counts(phone, *counts):
    expect(phone.locator(".contender input")).to_have_count(len(counts))
    for box, count in zip(phone.locator(".contender input").all(), counts, strict=True):
        box.fill(str(count))


def test_the_places_show_before_the_result_is_sent(venue, night, phone):
    venue.look(phone, "result-empty")
    tap(phone, "E")
    type_counts(phone, 7, 0, 12)
    expect(phone.locator(".prompt")).to_have_text("Only one player can have 0 cards left.")
    expect(phone.get_by_role("button", name="Send result")).to_be_disabled()
    type_counts(phone, 7, 7, 12)
    expect(phone.locator(".contender .place")).to_have_text(["2", "1", "2", "4"])
    venue.look(phone, "result-counts")
    press(phone, "Send result")
    assert stored(night)["cards_left"] == {"N": 7, "E": 0, "S": 7, "W": 12}


def test_just_the_order_with_a_shared_place(venue, night, phone):
    press(phone, "Just the order")
    tap(phone, "W", "N", "S")
    phone.locator(".contender").nth(2).get_by_role("button", name="Tie").tap()
    venue.look(phone, "result-order")
    press(phone, "Send result")
    assert (stored(night)["places"], stored(night)["cards_left"]) == ({"N": 2, "E": 4, "S": 2, "W": 1}, None)


def test_a_time_call_with_a_forfeit(venue, night, phone):
    press(phone, "Time call")
    phone.get_by_text("Somebody forfeits").tap()
    phone.get_by_role("checkbox").last.check()
    type_counts(phone, 4, 4, 9)
    venue.look(phone, "result-time")
    press(phone, "Send result")
    assert (stored(night)["places"], stored(night)["forfeits"]) == ({"N": 1, "E": 1, "S": 3, "W": 4}, ["W"])


def test_a_result_sent_with_no_network_waits_and_arrives(venue, night, phone):
    phone.context.set_offline(True)
    tap(phone, "N")
    type_counts(phone, 1, 2, 3)
    press(phone, "Send result")
    expect(phone.locator("#outbox")).to_contain_text("Waiting to be sent: 1 game")
    venue.look(phone, "result-waiting")
    phone.context.set_offline(False)
    expect(phone.locator("#outbox")).to_contain_text("Sent.")
    assert stored(night)["finished"]


def test_a_correction_is_previewed_and_needs_a_reason(venue, night, phone):
    night.report(night.matches[0])
    expect(phone.get_by_text("This table has a result")).to_be_visible()
    tap(phone, "E")
    type_counts(phone, 3, 6, 9)
    press(phone, "Preview the correction")
    expect(phone.get_by_text("Give a reason")).to_be_visible()
    phone.get_by_label("Reason").fill("Slip was upside down")
    press(phone, "Preview the correction")
    expect(phone.get_by_role("cell", name="2 → 3").first).to_be_visible()
    assert stored(night)["places"]["N"] == 1
    venue.look(phone, "result-correction")
    press_again(phone, "Apply the correction")
    assert stored(night, seq=3)["places"]["E"] == 1
    venue.desk.goto(f"/t/{night.id}/desk/history/")
    expect(venue.desk.locator(".marked")).to_contain_text("Slip was upside down")
    venue.look(venue.desk, "desk-history")


def test_slips_are_entered_from_the_keyboard_alone(venue, night):
    venue.desk.goto(f"/t/{night.id}/desk/")
    expect(venue.desk.locator("#slip").get_by_label("Table")).to_be_focused()
    venue.desk.keyboard.type("2\n5\n0\n5\n8\n" + "4 1 2 3\n")
    expect(venue.desk.locator(".slip-says.wrong")).to_contain_text("The winner must have 0")
    venue.look(venue.desk, "desk-slip")
    venue.desk.keyboard.type("t\n" + "1 0 f 4 2\n" + "3 p2 1 3 4\n")
    assert stored(night, 2)["places"] == {"N": 2, "E": 1, "S": 2, "W": 4}
    assert (stored(night, 4)["ending"], stored(night, 1)["forfeits"]) == ("time", ["E"])
    assert stored(night, 3)["cards_left"] is None
    expect(venue.desk.get_by_role("button", name="Start round 2")).to_be_visible()


def test_a_round_is_withdrawn_edited_and_published_again(venue, night):
    desk, (one, other) = venue.desk, (match["seats"]["E"] for match in night.matches[:2])
    desk.goto(f"/t/{night.id}/desk/")
    press(desk, "Take this round back")
    desk.locator(f"#tick-{one}").check()
    desk.locator(f"#tick-{other}").check()
    venue.look(desk, "desk-draft")
    press(desk, "Swap the two")
    expect(desk.locator(f"#table-1-2 #tick-{one}")).to_be_visible()
    press(desk, "Publish round 1")
    night.post("entries/", [{"name": "Late Larry"}])
    expect(desk.get_by_text("Late Larry has no seat")).to_be_visible()
    venue.look(desk, "desk-latecomer")
    press(desk, "Seat at table 4")
    expect(desk.locator("#table-1-4")).to_contain_text("Late Larry")


def test_every_page_of_the_demo_fits_a_phone(venue):
    demo = venue.api.post("demo/")["id"]
    game = venue.api.get(f"tournaments/{demo}/rounds/3/")["matches"][2]["games"][0]
    phone = venue.phone("/")
    phone.context.add_cookies(venue.desk.context.cookies())
    ends = ["", "about/", "desk/", "desk/players/", "desk/share/", "desk/settings/", "desk/history/"]
    for url in ["/", "/rules/", "/new/", f"/games/{game}/", *(f"/t/{demo}/{end}" for end in ends)]:
        assert phone.goto(url).ok
        venue.look(phone, "phone" + url.replace(demo, "").replace(game, "").replace("/", "-"))


def test_the_apis_reference_fits_a_phone_and_leads_home(venue):
    phone = venue.phone("/api/v1/docs/")
    phone.get_by_role("link", name="Rounds", exact=True).tap()
    venue.look(phone, "phone-api-groups")
    phone.get_by_text("Start, pause, resume, extend or remove the clock").tap()
    expect(phone.locator(".body-param__example")).to_contain_text('"minutes": 20')
    venue.look(phone, "phone-api-operation")
    phone.set_viewport_size({"width": 1280, "height": 800})
    venue.look(phone, "laptop-api")
    phone.get_by_role("link", name="Crazy Bullets", exact=True).tap()
    phone.wait_for_url(lambda url: "/api/" not in url)
