"""The Compose file's own commands, environment and health checks, as plain processes on loopback."""

import json
import os
import re
import shutil
import socket
import ssl
import subprocess
import sys
import tomllib
from contextlib import ExitStack
from pathlib import Path

import httpx
import psutil
import pytest
import yaml
from websockets.sync.client import connect

from tests.support.clients import Caller, Night, eventually
from tests.support.installation import Installation

ROOT = Path(__file__).parents[2]
DOCKER = ROOT / "docker"
PASSWORD = "swinging saloon doors"

needs_compose = pytest.mark.skipif(not shutil.which("docker-compose"), reason="needs docker-compose, but no engine")
needs_caddy = pytest.mark.skipif(not shutil.which("caddy"), reason="needs caddy")


def compose(**settings):
    """What Compose makes of the file, given the example's settings and these."""
    command = ["docker-compose", "--env-file", "example.env", "config"]
    return subprocess.run(
        command, cwd=DOCKER, env={"PATH": os.environ["PATH"], **settings}, capture_output=True, text=True
    )


def services_of(**settings):
    done = compose(POSTGRES_PASSWORD="secret", **settings)
    assert done.returncode == 0, done.stderr
    return yaml.safe_load(done.stdout.replace("$$", "$"))["services"]


def free_ports(count):
    with ExitStack() as held:
        return [held.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


class Stack(Installation):
    """Only what a container would have to itself is replaced: addresses, ports and paths. PostgreSQL is the tests'."""

    def __init__(self, folder):
        super().__init__(folder, program=(), blank=True)
        https, http, web, health, redis = free_ports(5)
        self.url, self.running = f"https://localhost:{https}", {}
        options = f"local_certs\ndefault_bind 127.0.0.1\nhttp_port {http}"
        self.services = services_of(PUBLIC_URL=f"{self.url}/", CADDY_OPTIONS=options)
        self.stand_ins = {
            "postgres://bullets:secret@postgres/bullets": self.env["DATABASE_URL"],
            "redis:6379": f"127.0.0.1:{redis}",
            "web 8000": f"127.0.0.1 {web}",
            "0.0.0.0": "127.0.0.1",
            "8000": str(web),
            "2020": str(health),
            "6379": str(redis),
            "/etc/caddy/Caddyfile": str(DOCKER / "Caddyfile"),
        }

    def enter(self, name):
        """A service's description, with `env` set as in its container."""
        local = {**self.stand_ins, "/tmp/": f"{self.folder}/{name}-"}
        pattern = "|".join(rf"(?<![\w]){re.escape(text)}" for text in local)
        service = json.loads(re.sub(pattern, lambda found: local[found[0]], json.dumps(self.services[name])))
        self.env = {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "PYTHONPATH": str(ROOT),
            "PYTHONUNBUFFERED": "1",
            "HOME": str(self.folder),
            "CRAZY_BULLETS_DATA": str(self.folder / "data"),
            **service.get("environment", {}),
        }
        return service

    def up(self, *names):
        for name in names:
            self.running[name] = self.start(*self.enter(name)["command"])
        for name in names:
            eventually(lambda name=name: self.running[name].poll() is not None or self.healthy(name), seconds=120)
            assert self.running[name].poll() is None, self.running[name].output()

    def stop(self, name):
        self.running[name].terminate()
        self.running[name].wait(30)

    def healthy(self, name):
        kind, *check = self.enter(name)["healthcheck"]["test"]
        return self.run(*(["sh", "-c"] if kind == "CMD-SHELL" else []), *check).returncode == 0

    def trust(self):
        eventually(lambda: list(self.folder.rglob("localhost.crt")))
        return ssl.create_default_context(cafile=next(self.folder.rglob("root.crt")))

    def browser(self):
        options = {"verify": self.trust(), "headers": {"Origin": self.url}, "trust_env": False, "timeout": 30}
        return self.enter_context(httpx.Client(base_url=self.url, **options))


@pytest.fixture
def stack(tmp_path):
    with Stack(tmp_path) as running:
        running.up("redis")
        running.up("web", "worker", "beat")
        running.up("proxy")
        yield running


def submit(browser, path, **form):
    browser.get(path)
    return browser.post(path, data={"csrfmiddlewaretoken": browser.cookies["csrftoken"], **form})


def signed_in(stack):
    """The first organiser, on the API by a browser's login."""
    link = re.search(r"https://\S+/setup/\S+", stack.running["web"].output())[0]
    assert submit(stack.browser(), link, username="anna", password=PASSWORD).status_code == 302
    browser = stack.browser()
    assert submit(browser, "/sign-in/", username="anna", password=PASSWORD).status_code == 302
    assert all(cookie.secure for cookie in browser.cookies.jar)
    browser.headers.update({"X-CSRFToken": browser.cookies["csrftoken"], "Content-Type": "application/json"})
    return Caller(lambda method, path, body, headers: browser.request(method, path, content=body, headers=headers))


@needs_compose
@pytest.mark.once
def test_every_service_has_a_health_check_and_only_the_proxy_has_ports():
    services = services_of()
    assert services.keys() == {"web", "worker", "beat", "postgres", "redis", "proxy"}
    assert all(service["healthcheck"]["test"] for service in services.values())
    assert [name for name, service in services.items() if "ports" in service] == ["proxy"]


@needs_compose
@pytest.mark.once
def test_the_database_has_no_default_password():
    done = compose()
    assert done.returncode != 0
    assert "set it in .env" in done.stderr


@pytest.mark.once
def test_the_image_is_given_what_the_wheel_needs_and_nothing_else():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    packages = project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    first, *rules = (ROOT / ".dockerignore").read_text().split()
    allowed = {rule[1:] for rule in rules if rule.startswith("!")}
    assert (first, allowed) == ("*", {*packages, project["project"]["readme"], "pyproject.toml", "requirements.txt"})


@needs_compose
@needs_caddy
@pytest.mark.cluster
class TestTheRunningStack:
    def test_a_result_entered_over_https_reaches_a_secure_socket(self, stack):
        night = Night(signed_in(stack))
        match = night.draw()["matches"][0]
        address = f"{stack.url.replace('https', 'wss')}/ws/games/{match['games'][0]}/?after=1"
        with connect(address, ssl=stack.trust(), origin=stack.url, proxy=None) as watcher:
            assert json.loads(watcher.recv(20))["events"] == []
            night.report(match)
            assert json.loads(watcher.recv(20))["state"]["finished"]
        assert night.standings()[match["seats"]["N"]]["points"] == 3
        log = stack.running["web"].output()
        assert f"GET /ws/games/{match['games'][0]}/ 101" in log
        assert ("after=" in log, "/ready/" in log, stack.complaints()) == (False, False, [])
        sockets = [found for each in stack.processes for found in psutil.Process(each.pid).net_connections()]
        assert {found.laddr.ip for found in sockets} <= {"127.0.0.1", "::1"}

    def test_health_checks_tell_what_has_stopped_and_no_log_holds_a_key(self, stack):
        browser = stack.browser()
        assert browser.get("/ready/").json() == {"status": "ok", "database": True, "redis": True}
        for name in ("worker", "beat"):
            stack.stop(name)
            os.utime(stack.folder / f"{name}-pulse", (0, 0))  # a minute passes
            assert not stack.healthy(name)
        stack.stop("redis")
        assert (stack.healthy("redis"), stack.healthy("web")) == (False, True)
        assert browser.get("/ready/").json() == {"status": "degraded", "database": True, "redis": False}
        stack.stop("web")
        assert not stack.healthy("web")
        assert browser.get("/join/?key=hush", headers={"Referer": f"{stack.url}/me/?key=hush"}).status_code == 502
        eventually(lambda: '"/join/"' in stack.running["proxy"].output())
        assert not any("hush" in process.output() for process in stack.processes)
