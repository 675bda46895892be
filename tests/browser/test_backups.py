"""Going back to a backup in the middle of a night, with the room's pages open."""

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PASSWORD
from tests.support.clients import PEOPLE, Night
from tests.support.pages import press


def download(desk, path):
    desk.goto("/administration/backups/")
    desk.get_by_label("Your current password").fill("a slip of the hand")
    press(desk, "Download the backup")
    expect(desk.get_by_text("That is not your password.")).to_be_visible()
    expect(desk.get_by_role("link", name="Backups", exact=True)).to_have_attribute("aria-current", "page")
    desk.get_by_label("Your current password").fill(PASSWORD)
    with desk.expect_download() as downloading:
        press(desk, "Download the backup")
    downloading.value.save_as(path)
    expect(desk.get_by_text("Look for the file among your downloads.")).to_be_visible()
    expect(desk.get_by_text("That is not your password.")).to_have_count(0)
    press(desk, "All backups")


def send_result(referee):
    referee.get_by_role("img", name="Table 1").tap()
    referee.wait_for_timeout(550)  # or the next tap could pass for half of a double tap
    referee.locator(".contender > button").first.tap()
    for at, box in enumerate(referee.locator(".contender input").all()):
        box.fill(str(3 + at))
    press(referee, "Send result")
    expect(referee.locator(".pick.done")).to_have_count(1)


def test_after_a_restore_every_open_page_shows_the_backup_and_the_night_goes_on(venue, tmp_path):
    desk, night = venue.desk, Night(venue.api, PEOPLE[:8])
    match = night.draw()["matches"][0]
    referee = venue.referee(night.get("referee-links/")[0]["url"])
    player = venue.phone(f"/me/?key={night.player(match['seats']['N']).token}")
    watcher = venue.phone(f"/t/{night.id}/")
    download(desk, tmp_path / "league.backup")
    venue.look(desk, "backups")
    if venue.installation.env.get("REDIS_URL"):
        expect(desk.get_by_text("This server runs as several processes.")).to_be_visible()
        return
    send_result(referee)
    night.patch("", name="A mistake")
    for page in (watcher, player):
        expect(page.locator("main")).to_contain_text("+3")
    assert "+3" in httpx.get(f"{venue.web.url}/t/{night.id}/").text

    press(desk, "Restore from a file")
    desk.get_by_label("The backup file").set_input_files(tmp_path / "league.backup")
    desk.get_by_label("Your current password").fill(PASSWORD)
    venue.look(desk, "backups-restore")
    with desk.expect_response(lambda response: "/progress/" in response.url):
        press(desk, "Replace everything")
    expect(desk.get_by_text("Restored the backup of")).to_be_visible()
    venue.look(desk, "backups-restored")

    for page in (watcher, player, referee):
        expect(page.locator("h1")).to_contain_text("Tuesday night")
        expect(page.locator("main")).not_to_contain_text("+3")
    assert "+3" not in httpx.get(f"{venue.web.url}/t/{night.id}/").text
    expect(referee.locator(".pick.done")).to_have_count(0)
    send_result(referee)
    for page in (watcher, player):
        expect(page.locator("main")).to_contain_text("+3")
    assert any(row["points"] for row in night.standings().values())


@pytest.mark.parametrize(("headers", "status"), [({}, 403), ({"X-Forwarded-For": "192.0.2.7"}, 413)])
def test_only_this_computer_can_send_a_file_as_large_as_a_backup(venue, headers, status):
    url = f"{venue.web.url}/administration/backups/restore/"
    assert httpx.post(url, files={"file": b"x" * 2**22}, headers=headers).status_code == status
