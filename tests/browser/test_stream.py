from playwright.sync_api import expect

from tests.support.clients import Night, command, events_of
from tests.support.pages import press

OBS = {"viewport": {"width": 1920, "height": 1080}}
LONG_NAME = "Κωνσταντίνος Παπακωνσταντίνου"
DUEL = {"type": "reveal", "seat": "N", "live": ["left", "right"]}


def test_the_overlay_follows_a_private_tournaments_featured_table(venue):
    people = [{"name": name} for name in (LONG_NAME, "Ada", "Ben", "Cat", "Dan", "Eve", "Fay", "Gus")]
    night, desk = Night(venue.api, people, visibility="private", round_minutes=20), venue.desk
    names = {entry["id"]: entry["label"] for entry in night.get("entries/")}
    other, match = night.draw()["matches"]
    desk.goto(f"/t/{night.id}/desk/stream/")
    press(desk, "Turn the overlay on")
    overlay = venue.device(OBS, "about:blank")
    overlay.clock.install()
    overlay.goto(desk.locator(".handout a").inner_text())
    seats, north, standings = overlay.locator(".at span"), overlay.locator("[data-seat=N]"), overlay.locator("#leaders")
    expect(seats).to_have_text([names[entry] for entry in other["seats"].values()])
    expect(overlay.locator("body")).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    expect(overlay.get_by_role("timer").first).to_be_visible()

    desk.get_by_role("button", name="Table 2").click()
    expect(seats).to_have_text([names[entry] for entry in match["seats"].values()])
    expect(north.locator("b")).to_be_hidden()
    venue.api.post(events_of(match), command(DUEL))
    expect(overlay.locator(".duellist")).to_have_count(2)
    expect(north.locator("b")).to_have_text("31")
    night.report(other)
    expect(standings).to_be_attached()
    expect(standings).to_be_hidden()
    venue.look(overlay, "overlay-duel")

    venue.api.post(events_of(match), night.correction(match, (0, 3, 6, 9), reason=""))
    expect(north).to_contain_class("winner")
    expect(standings).to_contain_text(LONG_NAME)
    expect(standings).to_be_visible()
    venue.look(overlay, "overlay-between-games")
    overlay.clock.fast_forward(10_000)
    following = night.draw()["matches"][1]
    expect(seats).to_have_text([names[entry] for entry in following["seats"].values()])
    expect(standings).to_be_hidden()

    night.post("stream/new-key/")
    expect(overlay.locator("body")).to_have_text("This overlay has been turned off, or has a new address.")
