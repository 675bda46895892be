"""An organiser hides the surnames of a class, whose list has them first."""

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.support.children import CHILDREN, SURNAMES, surnames_in
from tests.support.clients import Night
from tests.support.pages import press


def test_the_organiser_confirms_the_order_and_the_room_sees_short_names(venue):
    night, desk = Night(venue.api, CHILDREN, name="Σχολικό πρωτάθλημα"), venue.desk
    desk.goto(f"/t/{night.id}/desk/settings/")
    desk.get_by_text("Other options").click()
    desk.get_by_text("Children's names").click()
    desk.get_by_label("Hide surnames from everybody but the staff").check()
    venue.look(desk, "short-names-setting")
    press(desk, "Save")
    desk.wait_for_url("**/short-names/")
    venue.look(desk, "short-names-first")

    greek = venue.device({**PHONE, "locale": "el-GR", "storage_state": desk.context.storage_state()}, desk.url)
    greek.goto(f"{desk.url}?order=surname")
    venue.look(greek, "short-names-preview-greek")
    greek.goto(f"/t/{night.id}/desk/players/")
    venue.look(greek, "short-names-players-greek")

    desk.get_by_role("link", name="Surname first").click()
    expect(desk.get_by_label("Νίκος Κ.")).to_be_checked()
    desk.get_by_label("Άννα Σοφία Β.").check()
    venue.look(desk, "short-names-preview")
    press(desk, "Confirm these names")
    desk.wait_for_url("**/desk/")
    desk.goto(f"/t/{night.id}/desk/players/")
    venue.look(desk, "short-names-players")

    night.draw()
    parent = venue.device({**PHONE, "locale": "el-GR"}, f"/t/{night.id}/")
    expect(parent.locator("main")).to_contain_text("Άννα Σοφία Β.")
    assert surnames_in(parent.content()) == set()
    venue.look(parent, "short-names-public-greek")

    desk.goto(f"/t/{night.id}/desk/print/pairings/")
    assert surnames_in(desk.content()) == SURNAMES
    venue.look(desk, "short-names-print")
    press(desk, "Without surnames, for the wall")
    expect(desk.locator("body")).to_contain_text("Μαρία Π. (Δ2)")
    assert surnames_in(desk.content()) == set()
