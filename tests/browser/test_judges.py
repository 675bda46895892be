from playwright.sync_api import expect

from tests.support.clients import Night
from tests.support.pages import press


def test_a_referee_warns_a_player_and_passes_their_call_to_a_head_referee(venue):
    night = Night(venue.api, 4)
    night.draw()
    link = night.get("referee-links/")[0]["url"]
    head, referee = venue.referee(link, "Hera"), venue.referee(link)
    player = venue.phone(night.get("entries/")[0]["url"])
    press(player, "Call a referee")
    expect(referee.locator(".call button")).to_have_text(["Mark as answered"])
    venue.desk.goto(f"/t/{night.id}/desk/share/")
    venue.desk.get_by_text("Other options").click()
    press(venue.desk, "Hera")
    expect(head.locator("main")).to_contain_text("You are a head referee")

    press(referee, "Pass it up")
    expect(head).to_have_title("● A referee needs you at table 1")
    expect(player.locator("main")).to_contain_text("A head referee or the organiser is coming")

    referee.get_by_text("Other options").click()
    press(referee, "Give a warning")
    press(referee, "Player 1")
    referee.get_by_label("Reason for a new warning").fill("Peeked at a card")
    press(referee, "Give a warning")
    expect(player).to_have_title("● You have been given a warning")
    expect(head.locator("#warned")).to_contain_text("Peeked at a card")
    venue.look(referee, "warnings")
