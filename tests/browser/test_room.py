"""The tabs of `benchmarks.room` ask for what real pages ask for, and a pushed page equals a reloaded one."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.room import pages
from benchmarks.room.pages import Tab, new_browser
from config.settings import STATIC_DIR
from tests.support.clients import Night, eventually

REGIONS = """() => [...document.querySelectorAll("[data-live]")].map((region) => region.outerHTML).join("")"""


def without_numbers(text):
    return re.sub(r"=\d+", "=N", text)


class Traffic:
    """The sockets and the refreshes of a real page."""

    def __init__(self, page):
        self.sockets, self.refreshes = [], []
        page.on("websocket", lambda socket: self.sockets.append("?".join(urlsplit(socket.url)[2:4])))
        page.on("request", lambda request: "x-live" in request.headers and self.refreshes.append(request))


def simulated(venue, page, kind):
    """A benchmark's tab on the same page, with the same cookies."""

    async def opened():
        async with new_browser() as browser:
            browser.cookie_jar.update_cookies(cookies)
            tab = Tab(kind, browser, lambda: venue.web.url, path)
            await tab.open()
            return tab

    cookies, path = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}, urlsplit(page.url).path
    with ThreadPoolExecutor(1) as thread:  # Playwright has this thread's event loop.
        return thread.submit(asyncio.run, opened()).result()


@pytest.mark.parametrize("kind", ["personal", "standings", "console", "projector", "desk"])
def test_a_simulated_tab_opens_the_same_socket_and_refreshes_alike(venue, kind):
    night = Night(venue.api)
    match = night.draw()["matches"][0]
    page = {
        "personal": lambda: venue.phone(f"/me/?key={night.player(match['seats']['N']).token}"),
        "standings": lambda: venue.phone(f"/t/{night.id}/standings/"),
        "console": lambda: venue.referee(night.get("referee-links/")[0]["url"]),
        "projector": lambda: venue.desk.goto(f"/t/{night.id}/screen/") and venue.desk,
        "desk": lambda: venue.desk.goto(f"/t/{night.id}/desk/") and venue.desk,
    }[kind]()
    traffic = Traffic(page)
    page.reload()
    tab, revision = simulated(venue, page, kind), night.get()["revision"]
    night.report(match)
    page.wait_for_function("(old) => document.querySelector('h1').dataset.position > old", arg=revision)
    assert {without_numbers(url) for url in traffic.sockets} == {without_numbers(tab.socket_path)}
    asked = {
        (request.url, request.headers["x-live"], *sorted(name for name in request.headers if name.startswith("x-")))
        for request in traffic.refreshes
    }
    alike = (venue.web.url + tab.path, tab.reader, *sorted(map(str.lower, tab.refresh_headers)))
    assert asked == (set() if kind == "personal" else {alike})


def test_a_simulated_tab_keeps_the_scripts_times():
    scripts = "".join((STATIC_DIR / "js" / name).read_text() for name in ("live.js", "socket.js")).replace("_", "")
    stated = [
        f"? 1500 : {1000 * pages.PAUSE:.0f};",
        f"[FIRSTRETRY, LASTRETRY] = [{1000 * pages.FIRST_RETRY}, {1000 * pages.LAST_RETRY}]",
        f"headers, signal: timeout({1000 * pages.PAGE_TIMEOUT})",
        f"PINGEVERY = {1000 * pages.PING_EVERY};",
        f"ANSWERWITHIN = {1000 * pages.ANSWER_WITHIN};",
    ]
    assert [text for text in stated if text not in scripts] == []


def test_a_pushed_page_equals_a_reloaded_one(venue):
    night = Night(venue.api, rounds=2)
    phone = venue.phone(night.get("entries/")[0]["url"])
    reloaded = phone.context.new_page()

    def regions(page):
        return re.sub(r'data-position="\d+"|name="(once|csrfmiddlewaretoken)" value="\w+"', "", page.evaluate(REGIONS))

    def same():
        reloaded.goto(phone.url)
        return regions(phone) == regions(reloaded)

    changes = [
        night.draw,
        lambda: night.patch("", announcement="Pizza"),
        lambda: night.play(night.round(1)),
        night.play,
    ]
    for change in changes:
        change()
        night.standings()
        eventually(same)
    expect(phone.locator("#seat")).to_contain_text("You finished")


def test_a_page_that_is_told_to_try_later_waits_and_then_catches_up(venue):
    night = Night(venue.api)
    phone = venue.phone(f"/t/{night.id}/")
    phone.route(phone.url, lambda route: route.fulfill(status=503, headers={"Retry-After": "1"}), times=2)
    night.draw()
    expect(phone.get_by_role("heading", name="Table 1")).to_be_visible()
