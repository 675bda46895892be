import os
import re
import shutil
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.clients import Caller, eventually
from tests.support.installation import Installation

PASSWORD = "high noon at the café"
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
LAPTOP = {"viewport": {"width": 1280, "height": 800}}
VENUE_HOST = "venue.test"  # loopback under another name, which browsers treat as any plain-HTTP site
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# The service, with the rests of an online game cut short. A person's time to reveal or to grab is as ever.
# Loopback addresses stand in for its networks, and passwords are quick to hash.
HURRIED = """
from config import settings
settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
from gameplay.rules.online import bots, timing
timing.COUNTDOWN, timing.AFTER_DUEL, timing.AFTER_PENALTY, timing.OPEN = 2000, 150, 150, 50
bots.Bot.pause = lambda bot, random: 20
from tournaments.runtime import adapters
adapters.addresses = lambda: {"127.0.0.2": "Wi-Fi", "127.0.0.3": "Ethernet"}
from config.cli import main
main()
"""

expect.set_options(timeout=20_000)


# It ends with this package, because Django refuses other tests' queries while Playwright's event loop runs.
@pytest.fixture(scope="package")
def chromium():
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    if not path:
        pytest.skip("needs a browser: put chromium on PATH, or name one in CHROMIUM")
    with sync_playwright() as playwright:
        options = [f"--host-resolver-rules=MAP {VENUE_HOST} 127.0.0.1", "--no-proxy-server", "--disable-gpu"]
        yield playwright.chromium.launch(executable_path=path, args=options)


class Venue:
    """A running service, with the organiser signed in on a laptop and on the API."""

    def __init__(self, chromium, installation):
        self.chromium, self.installation, self.errors = chromium, installation, []
        installation.env["ALLOWED_HOSTS"] = VENUE_HOST
        installation.env["WEBHOOKS_ALLOW_LOCAL"] = "1"
        self.web = installation.serve()
        self.desk = self.device(LAPTOP, first_run_link(self.web))
        self.desk.get_by_label("Username").fill("anna")
        self.desk.get_by_label("Password").fill(PASSWORD)
        self.desk.get_by_role("button", name="Create my account").click()
        self.desk.wait_for_url("/")
        self.api = Caller.over_http(self.web.url, self.new_token())

    def new_token(self):
        """One from the Account page, which is quicker than starting the `token` command."""
        csrf = next(cookie["value"] for cookie in self.desk.context.cookies() if cookie["name"] == "csrftoken")
        form = {"csrfmiddlewaretoken": csrf, "name": "Tests", "access": "full"}
        return re.search(r'id="secret">(\w+)', self.desk.request.post("/account/tokens/", form=form).text())[1]

    def device(self, kind, url):
        page = self.chromium.new_context(base_url=self.web.url, **kind).new_page()
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", lambda line: "Content Security" in line.text and self.errors.append(line.text))
        page.on("response", lambda got: got.status == 404 and "/static/" in got.url and self.errors.append(got.url))
        page.goto(url)
        return page

    def phone(self, url):
        return self.device(PHONE, url)

    def referee(self, url, name="Rena"):
        phone = self.phone(url)
        phone.get_by_label("Your name").fill(name)
        phone.get_by_role("button", name="Start refereeing").tap()
        phone.wait_for_url("**/referee/")
        return phone

    def look(self, page, name):
        """Check that nothing spills over the side. With SCREENSHOTS set to a folder, keep a picture too."""
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=Path(folder) / f"{name}.png", full_page=True)
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], name


def first_run_link(web):
    return eventually(lambda: re.search(r"\S+/setup/\S+", web.output()))[0]


@pytest.fixture(autouse=True)
def phones_go_home(venue):
    yield
    for context in venue.chromium.contexts[1:]:
        context.close()


@pytest.fixture(scope="module")
def venue(chromium, tmp_path_factory):
    """Each module has its own, because an organiser's known players would carry over from one to the next."""
    with Installation(tmp_path_factory.mktemp("venue"), (sys.executable, "-c", HURRIED)) as installation:
        running = Venue(chromium, installation)
        yield running
        running.desk.context.close()
        assert (running.errors, installation.complaints()) == ([], [])
