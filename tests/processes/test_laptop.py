"""Starting by a double-click, and letting phones in, with real processes and ports."""

import asyncio
import socket
import sys

import httpx
import pytest
from django.db import connection

from config.listeners import accept_forever, listen
from tests.support.clients import eventually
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
    with socket.create_connection(("127.0.0.2", web.port), timeout=3) as still_in_the_room:
        still_in_the_room.sendall(b"HEAD /health/ HTTP/1.1\r\nHost: 127.0.0.2\r\n\r\n")
        assert b"200 OK" in still_in_the_room.recv(4096)
        submit(desk, f"{PHONES}shut-out/")
        assert still_in_the_room.recv(4096) == b""
    eventually(lambda: not answers(f"http://127.0.0.3:{web.port}"))
    assert laptop.complaints() == []
    assert desk.get("/", headers={"Host": "elsewhere.test"}).status_code == 400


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
