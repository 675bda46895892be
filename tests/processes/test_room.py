"""A small full room on real processes. It asserts counts; `benchmarks.room` has the times."""

import asyncio
import json
import socket
import sys
from contextlib import ExitStack
from urllib.parse import urlsplit

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from benchmarks.room.evening import Evening, Size
from benchmarks.room.pages import TRY_LATER
from benchmarks.room.site import start
from frontend.personal.updates import BATCH
from tests.support.clients import Night
from tests.support.installation import Installation

MOST_THREADS = 45
IMPATIENT = "import config.connections as c; c.STALL_SECONDS = 6; from config.cli import main; main()"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("room"), (sys.executable, "-c", IMPATIENT)) as product:
        yield start(product, webs=2 if product.env.get("REDIS_URL") else 1)
        assert product.complaints() == []


@pytest.fixture(scope="module")
def api(site):
    return site.product.organiser(site.webs[0])


def play(site, size):
    async def evening():
        async with Evening(site, size) as room:
            await room.prepare()
            await room.open_pages()
            return await room.play_watched(), await room.problems()

    return asyncio.run(evening())


def test_in_a_room_of_24_nothing_fails_and_a_result_renders_only_its_tables_pages(site):
    figures, problems = play(site, Size(24, viewers=40, referees=3, seconds=4))
    assert (problems, len(figures.waits["result"]), figures.changes_at_tables) == ({}, 6, 9)
    assert 4 * 6 - 4 <= figures.personal_pages <= 4 * 9  # The last table's may still be on their way.
    assert figures.threads <= MOST_THREADS


def test_a_flood_of_old_tabs_loses_nothing_and_is_at_worst_told_to_try_later(site):
    figures, problems = play(site, Size(48, viewers=20, referees=3, seconds=3, old_tabs=True))
    assert (set(problems) - {TRY_LATER}, len(figures.waits["result"])) == (set(), 12)
    assert figures.threads <= MOST_THREADS


def phone(site, entry):
    browser = httpx.Client(base_url=site.webs[0].url, trust_env=False, follow_redirects=True, timeout=60)
    assert browser.get(f"/me/?key={entry['key']}").status_code == 200
    return browser


def personal_socket(site, night, browser, language="en"):
    path = f"/ws/tournaments/{night.id}/me/?after={night.get()['revision']}&language={language}"
    cookies = {"Cookie": "; ".join(f"{name}={value}" for name, value in browser.cookies.items())}
    return connect(site.webs[-1].url.replace("http", "ws") + path, proxy=None, additional_headers=cookies)


def html_with(line, text):
    while text not in (html := json.loads(line.recv(timeout=30))["html"]):
        pass
    return html


def test_a_large_room_gets_its_seats_first_and_each_phone_its_own_language(site, api):
    night = Night(api, BATCH + 4)
    night.standings()
    phones = [phone(site, entry) for entry in night.get("entries/")]
    with ExitStack() as open_:
        sockets = [personal_socket(site, night, each, ("en", "el")[at % 2]) for at, each in enumerate(phones)]
        lines = list(map(open_.enter_context, sockets))
        assert [json.loads(line.recv(timeout=30)) for line in lines] == [{"html": ""}] * len(lines)
        night.draw()
        for at, line in enumerate(lines):
            assert 'id="at-table"' not in html_with(line, ("Round 1 of 3", "Γύρος 1")[at % 2])
            assert f"Player {at + 1}</h2>" in html_with(line, 'id="at-table"')


@pytest.mark.parametrize("cause", ["a stranger", "a new link", "a new session", "removal", "deletion"])
def test_a_personal_socket_shuts_out_whoever_may_no_longer_see_the_page(site, api, cause):
    night = Night(api)
    own, other = night.get("entries/")[:2]
    browser = httpx.Client() if cause == "a stranger" else phone(site, own)
    with personal_socket(site, night, browser) as line:
        if cause != "a stranger":
            line.recv(timeout=30)
        if cause == "a new link":
            api.post(f"entries/{own['id']}/new-link/")
        elif cause == "a new session":
            browser.get(f"/me/?key={other['key']}")
            night.draw()
        elif cause != "a stranger":
            api.call("DELETE", night.path if cause == "deletion" else f"entries/{own['id']}/")
        with pytest.raises(ConnectionClosed) as closed:
            html_with(line, 'id="seat"')
    assert closed.value.rcvd.code == 4403


@pytest.mark.parametrize("sent", [b"", b"GET /rules/ HTTP/1.1\r\nHost: 127."])
@pytest.mark.once
def test_a_connection_that_never_finishes_its_request_is_dropped(site, sent):
    with socket.create_connection(("127.0.0.1", urlsplit(site.webs[0].url).port), timeout=60) as stalled:
        stalled.sendall(sent)
        assert stalled.recv(1) == b""
