"""The Phones page, the choice of an address, and what other pages say of it."""

import asyncio
import re
from io import BytesIO

import pytest
from django.core.handlers.asgi import ASGIRequest
from django.test import RequestFactory
from django.urls import reverse

from config.public_port import PublicPort
from tests.support.circuits import Circuit
from tests.support.clients import Browser, Night, organiser, signed_in, text_of
from tests.support.leagues import Season
from tests.support.servers import free_port
from tournaments.accounts.links import absolute_url
from tournaments.models import AdministrationEntry, User
from tournaments.runtime import network
from tournaments.runtime.adapters import default_route_address

PHONES = "/administration/phones/"
FROM_HOME = "cannot sign up from home"


@pytest.fixture
def admin(desk):
    User.objects.filter(username="anna").update(is_administrator=True)
    desk.defaults["HTTP_HOST"] = "127.0.0.1:8000"
    return desk


def logged():
    return list(AdministrationEntry.objects.order_by("pk").values_list("action", flat=True))


@pytest.mark.parametrize(
    "networks",
    [
        {"iPhone": "172.20.10.2", "VirtualBox Host-Only": "192.168.56.1", "Office": "10.8.0.2"},
        {"utun3": "10.8.0.2", "iPhone": "172.20.10.2", "VirtualBox Host-Only": "192.168.56.1"},
        {"lo": "127.0.0.1", "docker0": "172.17.0.1", "Ethernet": "169.254.3.4", "iPhone": "172.20.10.2"},
    ],
)
def test_phones_get_the_default_routes_address_and_never_a_vpns_before_the_wifis(admin, adapters, networks):
    adapters.clear()
    adapters.update(networks)
    admin.post(f"{PHONES}let-in/")
    assert network.phones_url() == "http://172.20.10.2:8000"


def test_the_routes_address_is_found_with_nobody_at_the_other_end(monkeypatch):
    monkeypatch.setattr("tournaments.runtime.adapters.ELSEWHERE", "127.0.0.1")
    assert default_route_address() == "127.0.0.1"


def test_another_address_can_be_chosen_and_counts_while_the_computer_has_it(admin, adapters):
    adapters["Ethernet"] = "10.0.0.5"
    admin.post(f"{PHONES}let-in/")
    assert "Use 10.0.0.5" in text_of(admin.get(PHONES))
    assert "no longer has" in admin.post(f"{PHONES}let-in/", {"address": "10.0.0.6"}, follow=True).text
    admin.post(f"{PHONES}let-in/", {"address": "10.0.0.5"})
    network.follow_address()
    assert network.phones_url() == "http://10.0.0.5:8000"
    del adapters["Ethernet"]
    network.follow_address()
    assert network.phones_url() == "http://192.168.1.7:8000"


def test_pressing_twice_is_logged_once(admin):
    for end in ("let-in", "let-in", "shut-out", "shut-out"):
        admin.post(f"{PHONES}{end}/")
    assert (logged(), network.phones_url()) == (["phones_let_in", "phones_shut_out"], "")


def test_the_desk_is_told_of_a_new_address_but_not_of_a_wifi_that_came_back(anna, admin, adapters):
    desk = f"/t/{Night(anna).id}/desk/"
    admin.post(f"{PHONES}let-in/")
    adapters.clear()
    network.follow_address()
    assert "on no network" in text_of(admin.get(PHONES))
    for address, changed in [("192.168.1.7", False), ("10.0.0.5", True), ("192.168.1.7", False), ("10.0.0.6", True)]:
        adapters["Wi-Fi"] = address
        network.follow_address()
        assert (f"from http://192.168.1.7:8000 to http://{address}:8000" in text_of(admin.get(desk))) == changed
    admin.post(f"{PHONES}accept-address/")
    assert "has changed" not in text_of(admin.get(desk))


def test_lan_lets_phones_in_for_its_own_run_only(admin, adapters, settings):
    settings.OPEN_TO_LAN, adapters["Ethernet"] = True, "10.0.0.5"
    admin.post(f"{PHONES}let-in/", {"address": "10.0.0.5"})
    assert network.phones_url() == "http://10.0.0.5:8000"
    settings.OPEN_TO_LAN = False
    assert network.phones_url() == ""


def test_every_code_for_this_computer_says_so_and_leads_to_the_switch(anna, admin):
    season = Season(anna)
    night = season.night(4, check_in=True)
    desk, entry = f"/t/{night.id}/desk/", night.get("entries/")[0]
    paths = [
        *(reverse(name, args=[night.id]) for name in ("share", "check-in", "projector")),
        *(f"{desk}print/{sheet}/" for sheet in ("poster", "check-in", "players", "referees")),
        reverse("edit-entry", args=[entry["id"]]),
        reverse("record", args=[entry["player"]]),
        reverse("poster", args=[season.league]),
        reverse("table", args=[anna.post("tables/", {"players": 2, "bots": 0})["id"]]),
    ]
    admin.post(reverse("sit", args=[paths[-1].split("/")[2]]), {"name": "Anna"})
    for path in paths:
        page = text_of(admin.get(path))
        assert page.count('class="qr"') == page.count("Does not work on phones") > 0, path
        assert f'href="{PHONES}?back=' in page, path
    admin.post(f"{PHONES}let-in/")
    for path in paths:
        assert not re.search("Does not work on phones|cannot reach|127.0.0.1", text_of(admin.get(path))), path


def test_another_organiser_is_told_to_ask_an_administrator(admin):
    night = Night(organiser("bob"))
    page = text_of(signed_in("bob").get(f"/t/{night.id}/desk/share/", HTTP_HOST="localhost"))
    assert ("An administrator can let them in" in page, PHONES in page) == (True, False)


def test_sign_up_says_that_home_cannot_reach_it_until_there_is_a_public_address(anna, admin):
    season = Season(anna)
    paths = [reverse(name, args=[season.night().id]) for name in ("check-in", "share", "settings")]
    paths.append(reverse("edit-season", args=[season.id]))
    admin.post(f"{PHONES}let-in/")
    assert [path for path in paths if FROM_HOME not in text_of(admin.get(path))] == []
    admin.post(PHONES, {"url": "https://bullets.test", "port": free_port()})
    assert [path for path in paths if FROM_HOME in text_of(admin.get(path))] == []


def test_an_invitation_says_that_it_opens_nowhere_else_until_there_is_a_public_address(anna, admin):
    league, circuit = Season(anna).league, Circuit(anna)
    anna.post(f"leagues/{league}/invitations/")
    circuit.post("invitations/")
    paths = [reverse("league-settings", args=[league]), reverse("circuit-leagues", args=[circuit.id])]
    assert ["will not open anywhere else" in text_of(admin.get(path)) for path in paths] == [True, True]
    admin.post(PHONES, {"url": "https://bullets.test", "port": free_port()})
    assert ["will not open anywhere else" in text_of(admin.get(path)) for path in paths] == [False, False]


@pytest.mark.parametrize("typed", ["Bullets.Test", "https://bullets.test:443/", " https://bullets.test/ "])
def test_a_public_address_is_kept_as_browsers_write_it(admin, typed):
    admin.post(PHONES, {"url": typed, "port": free_port()})
    assert (network.public_url(), network.sends_push()) == ("https://bullets.test", True)


@pytest.mark.parametrize(
    "typed",
    [
        "http://a.test",
        "https://a.test/x",
        "https://a.test?x",
        "https://u:p@a.test",
        "https://σφαίρες.gr",
        "https://a.test:99999",
        "x y",
    ],
)
def test_a_public_address_is_https_and_a_name_alone(admin, typed):
    assert 'id="id_url_error"' in text_of(admin.post(PHONES, {"url": typed, "port": free_port()}))
    assert network.public_url() == ""


def test_the_tunnel_cannot_be_given_this_computers_own_port(admin):
    assert "Port 8000 is in use" in text_of(admin.post(PHONES, {"url": "https://bullets.test", "port": 8000}))


def test_mail_links_hold_the_public_address(admin, settings, mailoutbox):
    settings.SENDS_MAIL = True
    admin.post(PHONES, {"url": "https://bullets.test", "port": free_port()})
    User.objects.update(email="anna@example.org", password="usable")
    Browser().post("/password/", {"who": "anna"})
    assert "https://bullets.test/password/?key=" in mailoutbox[0].body


def test_a_phone_on_the_wifi_is_given_links_on_the_wifi():
    network.save(phones=True, public_url="https://bullets.test")
    network.follow_address()
    links = [absolute_url(RequestFactory().get("/", HTTP_HOST=host), "/") for host in ("192.168.1.7:8000", "localhost")]
    assert links == ["http://192.168.1.7:8000/", "https://bullets.test/"]


def test_public_url_wins_over_what_was_saved(admin, settings):
    network.save(phones=True, public_url="https://tunnel.test")
    settings.PUBLIC_URL = "https://bullets.test"
    assert (network.public_url(), network.lets_phones_in()) == ("https://bullets.test", False)
    assert "cannot change here" in admin.post(f"{PHONES}remove-public-address/", follow=True).text
    assert "Let phones in" not in text_of(admin.get(PHONES))


@pytest.mark.parametrize("text", ["", "[]", "{", '{"phones": "yes", "port": null, "later": 1}', "\udcff"])
def test_a_damaged_file_lets_nobody_in_and_is_replaced(settings, text):
    settings.NETWORK_FILE.write_text(text, errors="surrogateescape")
    network.save(port=8001)
    assert network.saved() == network.Network(port=8001)


@pytest.mark.parametrize(
    ("meta", "local"),
    [
        ({"HTTP_HOST": "127.0.0.1:8000"}, True),
        ({"HTTP_HOST": "localhost:8000"}, True),
        ({"HTTP_HOST": "bullets.test"}, False),
        ({"HTTP_HOST": "localhost", "REMOTE_ADDR": "192.168.1.9"}, False),
        ({"HTTP_HOST": "localhost", "HTTP_X_FORWARDED_FOR": "127.0.0.1"}, False),
    ],
)
def test_only_a_browser_with_no_proxy_is_this_computer(meta, local):
    assert network.is_this_computer(RequestFactory().get("/", **meta)) == local


def test_the_public_port_never_counts_as_this_computer():
    network.save(public_url="https://localhost")
    seen = []

    async def application(scope, receive, send):
        seen.append(network.is_this_computer(ASGIRequest(scope, BytesIO())))

    scope = {"type": "http", "method": "GET", "path": "/", "client": ("127.0.0.1", 1), "headers": []}
    for entrance in (application, PublicPort(application)):
        asyncio.run(entrance(scope, None, None))
    assert seen == [True, False]
