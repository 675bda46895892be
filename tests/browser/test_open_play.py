import re

from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP
from tests.support.clients import Night, eventually
from tests.support.open_play import OpenEvening
from tests.support.pages import press, press_again

LONG_NAME = "Κωνσταντίνος Παπακωνσταντίνου"


def walk_in(venue, door, name):
    phone = venue.phone(door)
    phone.locator("input[name=name]").fill(name)
    phone.locator("button.primary").tap()
    phone.wait_for_url("**/me/")
    return phone


def test_an_open_evening_at_which_people_come_and_go(venue):
    desk = venue.desk
    desk.goto("/new/")
    desk.get_by_label("Name", exact=True).fill("Drop-in Friday")
    desk.locator("#preset-open_play").click()
    press(desk, "Create, and add players")
    night = Night.existing(venue.api, re.search(r"/t/(\w+)/", desk.url)[1])
    home, door = f"/t/{night.id}/", f"/check-in/?key={night.get('check-in-code/')['key']}"
    night.patch("", max_tables=1)
    desk.goto(f"{home}desk/")
    venue.look(desk, "open-play-ready")
    press(desk, "Open the queue")

    ann = walk_in(venue, door, "Ann")
    expect(ann.locator("main")).to_contain_text("You are in the queue")
    for name in ("Ben", "Cat", "Dan", "Eve"):
        desk.get_by_label("Just arrived").fill(name)
        desk.get_by_label("Just arrived").press("Enter")
        expect(desk.locator("main")).to_contain_text(name)
    expect(ann.locator("main")).to_contain_text("Take a break after this game")
    kostas = venue.phone(f"/language/el/?back={door}")
    venue.look(kostas, "open-play-door")
    kostas.locator("input[name=name]").fill(LONG_NAME)
    kostas.locator("button.primary").tap()
    expect(desk.locator("#waiting li div")).to_have_text(["Eve", LONG_NAME])
    venue.look(kostas, "open-play-waiting")

    desk.get_by_text("Somebody has not come to their table").click()
    venue.look(desk, "open-play-desk")
    desk.locator("#no-shows").get_by_role("button", name="Dan").click()
    expect(desk.locator("#on-break li div")).to_have_text(["Dan"])
    expect(desk.locator("#waiting li div")).to_have_text([LONG_NAME])

    press(ann, "Take a break after this game")
    expect(ann.locator("main")).to_contain_text("After this game you take a break")
    (first,) = night.get("queue/")["matches"]
    night.report(first)
    expect(ann.locator("main")).to_contain_text("You are not in the queue")
    expect(kostas.locator("main")).to_contain_text("Τραπέζι")
    venue.look(kostas, "open-play-called")
    screen = venue.device(LAPTOP, f"{home}screen/")
    expect(screen.locator(".slide.shown .playing")).to_contain_text(LONG_NAME)
    venue.look(screen, "open-play-projector")
    press_again(ann, "Join the queue")
    expect(desk.locator("#waiting li div")).to_have_text(["Ann"])

    desk.on("dialog", lambda dialog: dialog.accept())
    press(desk, "Close the queue")
    expect(ann.locator("main")).to_contain_text("Time is up")
    (last,) = night.get("queue/")["matches"]
    night.report(last)
    eventually(lambda: night.get()["status"] == "finished")
    expect(desk.locator(".podium")).to_be_visible()
    kostas.goto(f"{home}standings/")
    expect(kostas.locator(".ranked tbody tr")).to_have_count(6)
    venue.look(kostas, "open-play-standings")


def test_a_double_tap_on_take_a_break_takes_one_player_out(venue):
    evening = OpenEvening(venue.api, 8, max_tables=1).open()
    desk = venue.desk
    desk.clock.set_fixed_time("2030-01-01")  # However slowly the page comes, the second tap is quick.
    desk.goto(f"/t/{evening.id}/referee/queue/")
    button = desk.locator("#waiting button").first
    with desk.expect_navigation():
        button.click()
    button.click()
    desk.reload()
    assert len(evening.queue()["waiting"]) == 3
    desk.clock.set_fixed_time("2030-01-02")
    button.click()
    expect(desk.locator("#waiting button")).to_have_count(2)
