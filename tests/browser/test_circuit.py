"""A publisher starts a circuit, two shops join, and their nights fill a final."""

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.support.circuits import claim
from tests.support.clients import eventually
from tests.support.leagues import Season
from tests.support.pages import press

LONG = "Κωνσταντίνος Παπακωνσταντίνου"
SHOPS = {"Athens Saloon": [LONG, "Ada", "Ben", "Cleo"], "Patras Dice": ["Eva", LONG, "Finn", "Gus"]}


def test_from_a_new_circuit_to_a_filled_final(venue):
    desk, shops = venue.desk, [Season(venue.api, name=name) for name in SHOPS]
    desk.on("dialog", lambda dialog: dialog.accept())
    for shop, names in zip(shops, SHOPS.values(), strict=True):
        shop.played([{"name": name} for name in names]).standings()
    desk.goto("/")
    desk.get_by_text("Other options").click()
    press(desk, "Start a circuit of leagues")
    desk.get_by_role("textbox", name="Name").fill("Grand Tour")
    press(desk, "Create, and invite leagues")
    for name in SHOPS:
        press(desk, "Invite a league")
        link = desk.locator(".handout a").text_content()
        venue.look(desk, "circuit-leagues")
        desk.goto(link)
        desk.get_by_label("League").select_option(label=name)
        venue.look(desk, "circuit-join")
        press(desk, "Join the circuit")
        press(desk, "Grand Tour")
        press(desk, "Leagues")

    press(desk, "Points and places")
    desk.get_by_label("Places by ranking").fill("2")
    venue.look(desk, "circuit-rules")
    press(desk, "Save")
    expect(desk.locator("#ranking tbody tr")).to_have_count(8)
    press(desk, "Who is who")
    venue.look(desk, "circuit-links")
    press(desk, "One person")
    expect(desk.locator("#answers")).to_contain_text(LONG)
    press(desk, "Standings")
    expect(desk.locator("#ranking tbody tr").first).to_contain_text("166.67")
    venue.look(desk, "circuit-ranking")
    circuit = desk.url
    press(desk, "History")
    expect(desk.locator(".history li").last).to_contain_text("Created the circuit.")
    desk.goto("/")
    expect(desk.locator("h2:text-is('Circuits') + ul a")).to_have_text(["Grand Tour"])
    press(desk, "Grand Tour")

    press(desk, "Final")
    press(desk, "Fill the final")
    expect(desk.get_by_text("The final is filled.")).to_be_visible()
    desk.locator("#qualified li", has_text="Eva").get_by_role("button", name="Decline").click()
    expect(desk.locator("#declined")).to_contain_text("Eva")
    expect(desk.locator("#qualified")).to_contain_text("Finn")
    venue.look(desk, "circuit-final")

    claim(venue.api, shops[0], LONG)
    eventually(lambda: venue.api.get("account/results/")["next"])
    phone = venue.device({**PHONE, "locale": "el", "storage_state": desk.context.storage_state()}, circuit)
    for end in ("", "nights", "final", "leagues", "links"):
        phone.goto(f"{circuit}{end}/" if end else circuit)
        venue.look(phone, f"circuit-phone-{end}")
    phone.goto("/account/results/")
    press(desk, "Go to its desk")
    expect(desk.get_by_text("4 players")).to_be_visible()
    venue.api.post(f"tournaments/{desk.url.split('/')[-3]}/rounds/", {})
    expect(phone.locator("[data-socket] strong")).to_contain_text("τραπέζι 1")
    venue.look(phone, "circuit-phone-account")
