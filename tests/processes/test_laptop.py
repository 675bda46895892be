"""Starting by a double-click, and letting phones in, with real processes and ports."""

import asyncio
import re
import socket
import sys

import httpx
import pytest
from django.db import connection
from websockets.sync.client import connect

from config.listeners import accept_forever, listen
from tests.support.clients import Night, eventually
from tests.support.laptop import Laptop, answers, submit
from tests.support.processes import EMBEDDED, Product
from tests.support.servers import free_port

PHONES = "/administration/phones/"


@pytest.fixture
def laptop(tmp_path):
    with Laptop(tmp_path) as running:
        yield running


def test_a_second_start_opens_the_first_and_a_restart_keeps_the_port_and_the_switch(laptop):
    port = free_port()
    web = laptop.open("--port", str(port))
    assert (web.port, "/setup/?key=" in web.page, "To stop, close it" in web.output()) == (port, True, True)
    desk = laptop.administrator(web)
    second = laptop.open()
    assert (second.wait(30), second.page) == (0, f"{web.url}/")

    assert not answers(f"http://127.0.0.2:{port}")
    submit(desk, f"{PHONES}let-in/")
    eventually(lambda: answers(f"http://127.0.0.2:{port}"))
    web.kill()
    web.wait()
    web = laptop.open()
    assert web.port == port
    eventually(lambda: answers(f"http://127.0.0.2:{port}"))

    web.stop()
    with socket.create_server(("127.0.0.1", port)):
        web = laptop.open()
    assert web.port != port
    page = laptop.browser(web.url, cookies=desk.cookies).get(PHONES).text
    assert f"changed from http://127.0.0.2:{port} to http://127.0.0.2:{web.port}" in page
    assert laptop.complaints() == []


def test_the_only_administrator_gets_a_new_password_with_no_terminal_whether_or_not_it_runs(laptop):
    web = laptop.open("--port", "0", "--reset-password")
    laptop.administrator(web)  # With no account yet, it opens the first run's page.
    second = laptop.open("--reset-password")
    assert "<b>anna</b>" in laptop.browser(web.url).get(second.page).text
    web.stop()
    web = laptop.open("--reset-password")
    desk = laptop.browser(web.url)
    assert submit(desk, web.page, password="a fistful of cards").status_code == 302
    assert desk.get("/administration/status/").text.count("<b>This computer</b> Made a password link for anna") == 2


def test_the_first_page_leads_to_letting_phones_in_until_they_are(laptop):
    desk = laptop.administrator(laptop.open("--port", "0"))
    assert "Let phones in" in desk.get("/").text
    submit(desk, f"{PHONES}let-in/")
    assert "Let phones in" not in desk.get("/").text


def test_phones_are_let_in_followed_to_a_new_network_and_shut_out_while_it_runs(laptop):
    web = laptop.open("--port", "0")
    desk = laptop.administrator(web)
    submit(desk, f"{PHONES}let-in/")
    itself = laptop.browser(f"http://127.0.0.2:{web.port}", transport=transport_from("127.0.0.2"))
    assert itself.get("/").status_code == 200
    assert "Waiting for the first phone" in desk.get(PHONES).text
    laptop.browser(itself.base_url, transport=transport_from("127.0.0.9")).get("/")
    assert "A phone has arrived" in desk.get(PHONES).text

    laptop.join("127.0.0.3", "127.0.0.2")
    eventually(lambda: f"to http://127.0.0.3:{web.port}" in desk.get(PHONES).text)
    eventually(lambda: answers(f"http://127.0.0.3:{web.port}"))
    night = Night(laptop.organiser(web))
    with connect(f"ws://127.0.0.2:{web.port}/ws/tournaments/{night.id}/", proxy=None) as still_in_the_room:
        still_in_the_room.recv(20)
        submit(desk, f"{PHONES}shut-out/")
        eventually(lambda: still_in_the_room.close_code == 1012)
    eventually(lambda: not answers(f"http://127.0.0.3:{web.port}"))
    assert laptop.complaints() == []
    assert desk.get("/", headers={"Host": "elsewhere.test"}).status_code == 400


def test_lan_prints_a_code_for_phones_and_answers_to_any_name(laptop):
    on_loopback = "from tournaments.runtime import network; network.EVERYWHERE = '127.0.0.2'"
    laptop.program[-1] = on_loopback + laptop.program[-1]
    web = laptop.start("serve", "--lan", "--port", "0")
    url = eventually(
        lambda: re.search(r"Phones on this network: (http://127.0.0.2:\d+)/\n█", web.output()), seconds=90
    )[1]
    assert f'content="{url}/static/' in laptop.browser(url).get("/", headers={"Host": "laptop.local"}).text


def transport_from(address):
    return httpx.HTTPTransport(local_address=address, retries=4)


def test_a_failed_accept_leaves_the_server_listening():
    class Greeting(asyncio.Protocol):
        def connection_made(self, transport):
            transport.write(b"hello")
            transport.close()

    async def visit():
        loop = asyncio.get_running_loop()
        accept, failures = loop.sock_accept, [ConnectionResetError(), OSError(64, "The network name is gone")]

        async def accept_as_windows_does(listener):
            if failures:
                raise failures.pop()
            return await accept(listener)

        loop.sock_accept = accept_as_windows_does
        with listen(("127.0.0.1", 0)) as listener:
            accepting = asyncio.create_task(accept_forever(listener, lambda connection, client: Greeting()))
            while failures and not accepting.done():
                await asyncio.sleep(0.01)
            reader, writer = await asyncio.open_connection(*listener.getsockname())
            heard = await asyncio.wait_for(reader.read(), 10)
            writer.close()
            accepting.cancel()
        return heard, failures

    assert asyncio.run(visit()) == (b"hello", [])


def test_sqlite_needs_no_psycopg(tmp_path):
    program = "import sys; sys.modules['psycopg'] = None; import config.asgi; from config.cli import main; main()"
    checked = Product(tmp_path, EMBEDDED, (sys.executable, "-c", program)).run("check", "--database", "default")
    assert (checked.returncode, checked.stderr) == (0, "")


def test_sqlite_is_told_to_flush_the_drive_itself(db):
    if connection.vendor == "sqlite":
        assert connection.cursor().execute("PRAGMA fullfsync").fetchone() == (1,)
