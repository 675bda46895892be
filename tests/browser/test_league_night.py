"""The whole night as its people see it: a laptop at the desk, a referee's phone, and a player's."""

import re

from playwright.sync_api import expect

from tests.support.clients import PEOPLE
from tests.support.pages import press

UNUSED = re.compile(r"\b(circuit|head referee|warning|webhook|discord|stream|team|categor|fee\b)", re.IGNORECASE)


def assert_no_unused_feature(*pages):
    assert [word for page in pages for word in UNUSED.findall(page.locator("body").inner_text())] == []


def report(phone, table, winner):
    """The favourite wins if they sit here; otherwise whoever sits at N."""
    phone.get_by_role("img", name=f"Table {table}").tap()
    expect(phone.get_by_text("Tap the winner")).to_be_visible()
    favourite = phone.locator(".contender button", has_text=winner)
    (favourite if favourite.count() else phone.locator(".contender button").first).tap()
    for at, box in enumerate(phone.locator(".contender input").all()):
        box.fill(str(2 + table + 3 * at))
    press(phone, "Send result")


def test_23_players_four_rounds_and_a_champion(venue):
    desk = venue.desk
    venue.look(desk, "home-first")
    assert_no_unused_feature(desk)
    press(desk, "New tournament")
    desk.get_by_role("textbox", name="Name").fill("Tuesday at the Saloon")
    venue.look(desk, "new")
    press(desk, "Create, and add players")
    desk.get_by_label("Names").fill("\n".join(person["name"] for person in PEOPLE))
    venue.look(desk, "desk-empty")
    press(desk, "Add players")
    expect(desk.get_by_text("Γιώργος Αλεξίου is already entered")).to_be_visible()
    venue.look(desk, "desk-namesake")
    press(desk, "Same name, different person")
    expect(desk.get_by_text("23 players: 5 tables of 4, 1 table of 3.")).to_be_visible()
    venue.look(desk, "desk-ready")

    press(desk, "Share")
    desk.get_by_text("Show the referees' code").click()
    venue.look(desk, "desk-share")
    players_url, referees_url = desk.locator(".share a", has_text="http").all_text_contents()
    referee, player = venue.referee(referees_url), venue.phone(players_url)
    watcher = venue.phone(players_url + "standings/")
    for page in (player, watcher, referee):
        page.evaluate("window.neverReloaded = true")
    expect(desk.get_by_label("Tables of Rena")).to_be_visible()
    assert_no_unused_feature(desk)
    press(desk, "Desk")

    for number in (1, 2, 3, 4):
        press(desk, f"Start round {number}")
        expect(player.get_by_role("heading", name=f"Round {number} of 4")).to_be_visible()
        if number == 1:
            venue.look(player, "pairings")
            player.get_by_label("Find my table").fill("αγλαια")
        expect(player.locator("[data-table]:visible")).to_have_count(1)
        expect(player.locator(".found")).to_contain_text("Αγλαΐα Σταύρου")
        expect(referee.get_by_role("heading", name=f"Round {number}")).to_be_visible()
        for table in range(1, 7):
            if (number, table) == (2, 4):
                expect(desk.get_by_text("3 tables still playing")).to_be_visible()
                venue.look(desk, "desk-round")
                venue.look(referee, "referee-tables")
                assert_no_unused_feature(desk, referee, player, watcher)
            report(referee, table, "Αγλαΐα")
        expect(player.locator(".found")).to_contain_text("+3")
        expect(watcher.locator("tr", has_text="Αγλαΐα").locator("b")).to_have_text(str(3 * number))

    champion = watcher.locator("tbody th a").first.inner_text()
    for page in (desk, player, watcher):
        expect(page.locator(".champion")).to_contain_text(champion)
    assert all(page.evaluate("window.neverReloaded") for page in (player, watcher, referee))
    for page, name in ((desk, "desk-finished"), (player, "pairings-found"), (watcher, "standings")):
        venue.look(page, name)
    live = watcher.locator("main").inner_text()
    watcher.reload()
    assert watcher.locator("main").inner_text() == live
    watcher.locator("td.minor a").first.tap()
    expect(watcher.locator("#opponents-1")).to_contain_text("Points per table")
    venue.look(watcher, "player")
    for place in ("Settings", "Players", "Αγλαΐα Σταύρου", "Crazy Bullets"):
        press(desk, place)
        desk.wait_for_load_state()
        assert_no_unused_feature(desk)
    assert venue.installation.run("verify").returncode == 0
