"""From the download to a first night, under Wine. `make windows-test` builds the download and runs this."""

import re
import subprocess
from contextlib import suppress
from zipfile import ZipFile

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP, PASSWORD, PHONE, chromium  # noqa: F401
from tests.support.clients import PEOPLE
from tests.support.pages import press, press_again
from tests.support.servers import eventually
from tests.windows.wine import LAUNCHER, PASSWORD_LAUNCHER, Wine
from tournaments.exchange.backup import layout
from windows.build import DOWNLOAD, ROOT

pytestmark = pytest.mark.timeout(900)

# The libraries that every Windows 10 has. Wine also has others, so a run cannot show that one is missing.
PART_OF_WINDOWS = re.compile(
    r"(api-ms-win-.*|advapi32|bcrypt|bcryptprimitives|crypt32|gdi32|iphlpapi|kernel32|msi|ntdll|ole32|oleaut32|propsys"
    r"|rpcrt4|secur32|shell32|user32|userenv|version|winmm|wldap32|ws2_32|cabinet|msvcrt|psapi|d3d11|d3dcompiler_47|dxgi)\.dll"
)


@pytest.fixture
def wine(tmp_path):
    with Wine(tmp_path) as running:
        yield running


@pytest.fixture
def open_page(chromium):  # noqa: F811
    def open_page(kind, url):
        page = chromium.new_context(**kind).new_page()
        page.set_default_timeout(240_000)  # The first start compiles every module.
        page.goto(url)
        return page

    return open_page


def start(wine, folder, launcher=LAUNCHER):
    """Double-click, and return the window and the address that it opens in the browser."""
    before, window = len(wine.opened()), wine.double_click(folder, launcher=launcher)
    eventually(lambda: wine.opened()[before:] or window.poll(), 240)
    assert wine.opened()[before:], window.text
    return window, wine.opened()[before]


def answers(url):
    with suppress(httpx.ConnectError):
        return httpx.get(url, timeout=60, trust_env=False).is_success


def test_the_download_is_small_and_has_its_launchers_and_every_licence():
    with ZipFile(DOWNLOAD) as download:
        names = download.namelist()
    assert DOWNLOAD.stat().st_size < 100_000_000
    assert {name.split("/")[0] for name in names} == {LAUNCHER, PASSWORD_LAUNCHER, "Read me.txt", "Licences", "program"}
    assert max(map(len, names)) < 150  # A path ends at 260 characters, with the user's own folders.
    pinned = re.findall(r"^([\w-]+)==\S+$", (ROOT / "requirements.txt").read_text(), re.MULTILINE)
    listed = {name.split("/")[1] for name in names if name.startswith("Licences/")}
    assert {"python", "openssl", *pinned} <= listed


def test_the_download_needs_no_library_that_windows_lacks(tmp_path):
    with ZipFile(DOWNLOAD) as download:
        names = [name for name in download.namelist() if name.endswith((".exe", ".dll", ".pyd"))]
        files = [download.extract(name, tmp_path) for name in names]
    headers = subprocess.run(["x86_64-w64-mingw32-objdump", "-p", *files], capture_output=True, check=True).stdout
    needed = set(re.findall(r"dll name: (\S+)", headers.decode(errors="replace").lower()))
    missing = needed - {name.rpartition("/")[2].lower() for name in names}
    assert {name for name in missing if not PART_OF_WINDOWS.fullmatch(name)} == set()


def test_a_first_night_and_then_a_newer_download(wine, open_page, tmp_path):
    folder = wine.unpack("Λήψεις/crazy-bullets-windows (1)")
    first, url = start(wine, folder)
    home = url.partition("setup/")[0]
    desk = open_page(LAPTOP, url)
    desk.get_by_label("Username").fill("Ελένη")
    desk.get_by_label("Password").fill(PASSWORD)
    press(desk, "Create my account")
    desk.wait_for_url(home)
    assert "To stop, close it" in first.text

    desk.goto(f"{home}administration/phones/")
    press(desk, "Let phones in")
    phones_url = desk.locator(".share a", has_text="http").first.inner_text()
    assert "127.0.0.1" not in phones_url
    standings_url = play_a_round(desk, home, open_page)
    assert standings_url.startswith(phones_url)

    desk.goto(f"{home}administration/backups/")
    desk.get_by_label("Your current password").fill(PASSWORD)
    with desk.expect_download() as downloading:
        press(desk, "Download the backup")
    downloading.value.save_as(backup := tmp_path / "first-night.backup")
    assert sum(1 for table in layout.read(backup) if table.name == "tournaments_entry" for _ in table.rows) == 8

    second, url = start(wine, folder)
    assert (url, second.wait(60), first.poll()) == (home, 0, None)
    data = next(wine.drive.glob("users/*/AppData/Local/crazy-bullets/*"))
    eventually(lambda: list(data.glob("daily-*.backup")))

    wine.close_windows()
    newer, url = start(wine, wine.unpack("Λήψεις/crazy-bullets-windows (2)"))
    assert url == home
    eventually(lambda: answers(standings_url))  # The port for phones opens a moment after the browser.
    phone = open_page(PHONE, standings_url)
    expect(phone.locator("tbody tr")).to_have_count(8)

    desk.goto(f"{home}administration/backups/restore/")
    desk.get_by_label("The backup file").set_input_files(backup)
    desk.get_by_label("Your current password").fill(PASSWORD)
    press(desk, "Replace everything")
    expect(desk.get_by_text("Restored the backup of")).to_be_visible(timeout=90_000)
    assert list(data.glob(".*")) == []
    assert wine.double_click(folder, "verify").wait(120) == 0
    assert not re.search("Traceback|ERROR", first.text + second.text + newer.text), first.text + newer.text


def test_a_forgotten_password_takes_a_double_click(wine, open_page):
    folder = wine.unpack("Λήψεις/crazy-bullets-windows")
    desk = open_page(LAPTOP, start(wine, folder)[1])
    desk.get_by_label("Username").fill("Ελένη")
    desk.get_by_label("Password").fill(PASSWORD)
    press(desk, "Create my account")
    later = open_page(LAPTOP, start(wine, folder, PASSWORD_LAUNCHER)[1])
    later.get_by_label("New password").fill("a fistful of cards")
    press(later, "Save")
    expect(later.get_by_role("link", name="Administration")).to_be_visible()


def play_a_round(desk, home, open_page):
    """Play with a referee's phone and a player's, and return the address at which the player sees the standings."""
    desk.goto(home)
    press(desk, "New tournament")
    desk.get_by_role("textbox", name="Name").fill("Τρίτη στο σαλούν")
    press(desk, "Create, and add players")
    desk.get_by_label("Names").fill("\n".join(person["name"] for person in PEOPLE[:8]))
    press(desk, "Add players")
    press(desk, "Share")
    players_url, referees_url = desk.locator(".share a", has_text="http").all_text_contents()
    player, referee = open_page(PHONE, f"{players_url}standings/"), open_page(PHONE, referees_url)
    referee.get_by_label("Your name").fill("Rena")
    press(referee, "Start refereeing")
    press(desk, "Desk")
    press(desk, "Start round 1")
    for table in (1, 2):
        referee.get_by_role("img", name=f"Table {table}").tap()
        referee.wait_for_timeout(550)  # or the next tap could pass for half of a double tap
        referee.locator(".contender > button").first.tap()
        for at, box in enumerate(referee.locator(".contender input").all()):
            box.fill(str(3 + at))
        press_again(referee, "Send result")
        referee.wait_for_timeout(550)
    expect(desk.get_by_role("button", name="Start round 2")).to_be_visible()
    expect(player.locator("tbody b", has_text="3")).to_have_count(2)
    return player.url
