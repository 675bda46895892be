"""An administrator invites an organiser, takes their league down, suspends them and hands it over."""

import json

import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.browser.conftest import LAPTOP, PASSWORD, PHONE
from tests.support.clients import eventually
from tests.support.leagues import Season

NAME = "Κωνσταντίνος.Παπακωνσταντίνου"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def open_row(page, tab, text):
    page.get_by_role("link", name=tab, exact=True).click()
    page.locator("summary", has_text=text).click()


def watch(venue, api, path):
    url = f"{venue.web.url.replace('http', 'ws')}/ws/{path}"
    return connect(url, proxy=None, additional_headers={"Authorization": f"Token {api.token}"})


def test_an_administrator_looks_after_an_organiser_and_their_league(venue):
    desk = venue.desk
    desk.get_by_role("link", name="Administration").click()
    desk.get_by_role("link", name="Organisers").click()
    press(desk, "Invite an organiser")
    venue.look(desk, "administration-invitation")
    guest = venue.device(LAPTOP, desk.locator(".handout a").inner_text())
    guest.get_by_label("Username").fill(NAME)
    guest.get_by_label("Password").fill(PASSWORD)
    press(guest, "Create my account")
    expect(guest.get_by_role("link", name="New league")).to_be_visible()
    api = venue.installation.organiser(venue.web, NAME)
    season = Season(api)
    night = season.night(4)
    guest.goto(f"/leagues/{season.league}/")

    open_row(desk, "Leagues and events", "Saloon League")
    desk.get_by_label("Reason for taking it down").fill("A parent has complained.")
    venue.look(desk, "administration-events")
    press(desk, "Take down")
    expect(guest.get_by_text("A parent has complained.")).to_be_visible()
    venue.look(guest, "administration-taken-down")

    open_row(desk, "Organisers", NAME)
    press(desk, "Make a password link")
    desk.locator("summary", has_text=NAME).click()
    venue.look(desk, "administration-organisers")
    with watch(venue, api, night.path) as one, watch(venue, api, f"leagues/{season.league}/") as other:
        desk.once("dialog", lambda question: question.accept())
        press(desk, "Suspend")
        for socket in (one, other):
            with pytest.raises(ConnectionClosed, match="4403"):
                [json.loads(socket.recv(timeout=20)) for _ in range(10)]

    open_row(desk, "Leagues and events", "Saloon League")
    desk.get_by_label("New organiser").select_option(label="anna")
    press(desk, "Hand over")
    expect(desk.get_by_role("status")).to_contain_text("now belongs to anna")
    assert venue.api.get(night.path + "referee-links/")


def test_somebody_who_is_invited_can_take_over_a_browser_that_is_signed_in(venue):
    laptop = venue.device(LAPTOP, "/administration/organisers/")
    laptop.get_by_label("Username").fill("anna")
    laptop.get_by_label("Password").fill(PASSWORD)
    press(laptop, "Sign in")
    press(laptop, "Invite an organiser")
    laptop.locator(".handout a").click()
    press(laptop, "I am somebody else")
    laptop.get_by_label("Username").fill("bob")
    laptop.get_by_label("Password").fill(PASSWORD)
    press(laptop, "Create my account")
    expect(laptop.get_by_role("link", name="New league")).to_be_visible()
    expect(laptop.get_by_role("link", name="Administration")).to_have_count(0)


def test_the_status_page_sees_the_real_worker_tick(venue):
    eventually(lambda: "Working" in venue.desk.goto("/administration/status/").text())
    venue.look(venue.desk, "administration-status")


def test_the_header_keeps_to_one_line_in_greek_on_a_phone(venue):
    phone = venue.device({**PHONE, "locale": "el"}, "/")
    phone.context.add_cookies(venue.desk.context.cookies())
    for page in ("", "administration/organisers/", "administration/events/", "administration/status/"):
        phone.goto(f"/{page}")
        expect(phone.get_by_role("link", name="Διαχείριση")).to_be_visible()
        assert phone.locator(".masthead").bounding_box()["height"] < 60
        for row in phone.locator(".managed summary").all():
            row.click()
        venue.look(phone, f"greek-{page.replace('/', '-')}")
