"""A laptop's public address, behind Caddy and behind a proxy that passes bytes and adds no header."""

import asyncio
import json
import re
import shutil
import socket
import ssl
import subprocess
from contextlib import contextmanager, suppress
from threading import Event, Thread

import pytest
import trustme
from websockets.sync.client import connect

from tests.support.clients import Night, eventually
from tests.support.laptop import PASSWORD, Laptop, answers, submit
from tests.support.servers import free_port

PHONES = "/administration/phones/"
CADDYFILE = """
{{
    admin off
    auto_https off
}}
https://localhost:{port} {{
    bind 127.0.0.1
    tls certificate.pem certificate.pem
    reverse_proxy 127.0.0.1:{target}
}}
"""


class Service:
    """A laptop that lets phones in and has a public address, with no proxy in front of it yet."""

    def __init__(self, laptop):
        self.laptop, self.web = laptop, laptop.open("--port", "0")
        self.desk = laptop.administrator(self.web)
        self.proxy_port, self.port = free_port(), free_port()
        self.url, self.wifi_url = f"https://localhost:{self.proxy_port}", f"http://127.0.0.2:{self.web.port}"
        authority = trustme.CA()
        self.certificate, self.trust = authority.issue_cert("localhost"), ssl.create_default_context()
        authority.configure_trust(self.trust)
        submit(self.desk, f"{PHONES}let-in/")
        assert submit(self.desk, PHONES, url=self.url, port=self.port).status_code == 302
        eventually(lambda: answers(f"http://127.0.0.1:{self.port}"))
        self.night = Night(laptop.organiser(self.web), 0, sign_up_open=True)

    def visitor(self):
        return self.laptop.browser(self.url, verify=self.trust, headers={"Origin": self.url})


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with Laptop(tmp_path_factory.mktemp("laptop")) as laptop:
        yield Service(laptop)
        assert laptop.complaints() == []


@contextmanager
def caddy(service):
    if not shutil.which("caddy"):
        pytest.skip("needs caddy")
    folder = service.laptop.folder
    service.certificate.private_key_and_cert_chain_pem.write_to_path(folder / "certificate.pem")
    (folder / "Caddyfile").write_text(CADDYFILE.format(port=service.proxy_port, target=service.port))
    command = [shutil.which("caddy"), "run"]
    with subprocess.Popen(command, cwd=folder, env={"HOME": str(folder)}, stderr=subprocess.DEVNULL) as process:
        try:
            yield
        finally:
            process.kill()


@contextmanager
def bare_proxy(service):
    async def copy(reader, writer):
        with suppress(OSError):
            while data := await reader.read(2**16):
                writer.write(data)
        writer.close()

    async def relay(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", service.port)
        await asyncio.gather(copy(reader, far_writer), copy(far_reader, writer))

    async def run():
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        service.certificate.configure_cert(context)
        server = await asyncio.start_server(relay, "127.0.0.1", service.proxy_port, ssl=context)
        await asyncio.to_thread(done.wait)
        server.close()

    done, thread = Event(), Thread(target=asyncio.run, args=[run()])
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.mark.parametrize("proxy", [caddy, bare_proxy])
def test_players_sign_up_from_home_and_an_organiser_signs_in_with_secure_cookies(service, proxy):
    night = service.night
    with proxy(service):
        eventually(lambda: is_listening(service.proxy_port))
        player, organiser = service.visitor(), service.visitor()
        watching = connect(
            f"wss://localhost:{service.proxy_port}/ws/tournaments/{night.id}/",
            origin=service.url,
            ssl=service.trust,
            proxy=None,
        )
        with watching:
            before = json.loads(watching.recv(20))["revision"]
            page = submit(player, f"/t/{night.id}/sign-up/", name=proxy.__name__)
            assert json.loads(watching.recv(20))["revision"] > before
        assert re.search(r'data-push-key="[\w-]+"', player.get(page.headers["Location"]).text)
        assert submit(organiser, "/sign-in/", username="anna", password=PASSWORD).status_code == 302
        assert {cookie.secure for browser in (player, organiser) for cookie in browser.cookies.jar} == {True}
        assert "A visitor has come through the tunnel" in organiser.get(PHONES).text


def test_this_computer_and_the_wifi_stay_on_plain_http(service):
    phone = service.laptop.browser(service.wifi_url)
    page = submit(phone, f"/t/{service.night.id}/sign-up/", name="At the venue")
    assert (page.status_code, page.headers.get("Strict-Transport-Security")) == (302, None)
    assert {cookie.secure for browser in (phone, service.desk) for cookie in browser.cookies.jar} == {False}
    assert f"{service.url}/join/?key=" in service.desk.get(f"/t/{service.night.id}/desk/share/").text


def test_plain_http_at_the_public_address_is_sent_to_https(service):
    tunnel = service.laptop.browser(f"http://127.0.0.1:{service.port}", headers={"X-Forwarded-Proto": "http"})
    assert tunnel.get("/me/?key=a%20b").headers["Location"] == f"{service.url}/me/?key=a%20b"


@pytest.mark.parametrize("claim", [{}, {"X-Forwarded-For": "127.0.0.1"}, {"X-Forwarded-For": "192.168.1.9"}])
def test_whoever_comes_by_the_public_port_is_not_at_the_venue(service, claim):
    Night(service.night.api, 0, name="Only for the room", visibility="unlisted")
    assert "Only for the room" in service.laptop.browser(service.wifi_url).get("/").text
    page = service.laptop.browser(f"http://127.0.0.1:{service.port}").get("/", headers=claim)
    assert (page.status_code, "Only for the room" in page.text) == (200, False)


def test_removing_the_address_closes_its_port(service):
    submit(service.desk, f"{PHONES}remove-public-address/")
    eventually(lambda: not is_listening(service.port))
    with socket.create_server(("127.0.0.1", service.port)):
        assert "is in use" in submit(service.desk, PHONES, url=service.url, port=service.port).text
    submit(service.desk, PHONES, url=service.url, port=service.port)
    eventually(lambda: is_listening(service.port))
