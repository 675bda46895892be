"""The settings as a real process takes them from its environment."""

import re
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import httpx
import pytest
from django.db import OperationalError, connection

from config.secret import stored_secret
from tests.support.clients import eventually

PUBLIC_URL = "https://bullets.example.org"


@pytest.fixture
def visit(installation):
    """Starts a web process with these settings, and gives a client for it."""

    def start(**settings):
        installation.env.pop("REDIS_URL", None)
        installation.env.update(settings)
        return installation.enter_context(httpx.Client(base_url=installation.web().url, trust_env=False, timeout=30))

    return start


def first_form(installation):
    return re.search(r"/setup/\S+", installation.processes[0].output())[0]


def test_djangos_deployment_checks_find_nothing_under_https(installation):
    installation.env["PUBLIC_URL"] = PUBLIC_URL
    done = installation.run("check", "--deploy", "--fail-level", "DEBUG")
    assert (done.stderr, done.stdout) == ("", "System check identified no issues (0 silenced).\n")


def test_under_https_only_health_checks_are_answered_over_plain_http(visit, installation):
    browser = visit(PUBLIC_URL=PUBLIC_URL)
    assert browser.get("/sign-in/").headers["Location"] == f"{PUBLIC_URL}/sign-in/"
    assert [browser.get(path).json()["status"] for path in ("/health/", "/ready/")] == ["ok", "ok"]
    page = browser.get(first_form(installation), headers={"X-Forwarded-Proto": "https"})
    assert "max-age=31536000" in page.headers["Strict-Transport-Security"]
    assert "Secure" in page.headers["Set-Cookie"]


def test_a_laptop_stays_on_plain_http_and_logs_no_requests(visit, installation):
    page = visit().get(first_form(installation))
    assert (page.status_code, page.headers.get("Strict-Transport-Security")) == (200, None)
    assert "Secure" not in page.headers["Set-Cookie"]
    assert "GET" not in installation.processes[0].output()


def test_listening_on_another_address_lets_in_no_other_host_name(installation):
    installation.env.pop("REDIS_URL", None)
    web = installation.start("serve", "--host", "127.0.0.2", "--port", "0")
    url = eventually(lambda: re.search(r"http://127.0.0.2:\d+/", web.output()), seconds=90)[0]
    with httpx.Client(base_url=url, trust_env=False, timeout=30) as browser:
        assert browser.get("health/").status_code == 200
        assert browser.get("health/", headers={"Host": "elsewhere.test"}).status_code == 400


def test_a_request_is_one_line_of_the_log_and_its_query_is_never_there(visit, installation):
    browser, log = visit(LOG_LEVEL="debug"), installation.processes[0].output
    browser.get("/rules/?key=hush")
    browser.get("/two%0Alines/?key=hush")
    eventually(lambda: re.search(r"GET /two%0Alines/ 404 \d+ ms\n", log()))
    assert re.search(r"INFO config.request_log: GET /rules/ 200 \d+ ms\n", log())
    assert "hush" not in log()


def test_without_its_database_a_process_is_healthy_but_not_ready(client, db):
    def refuse(*query):
        raise OperationalError

    with connection.execute_wrapper(refuse):
        health, ready = client.get("/health/"), client.get("/ready/")
    assert (health.status_code, ready.status_code, ready.json()["status"]) == (200, 503, "down")


def test_a_secret_key_may_start_with_a_dollar(installation):
    installation.env["SECRET_KEY"] = "$" + "x" * 50
    shown = installation.run("shell", "-v0", "-c", "from django.conf import settings; print(settings.SECRET_KEY)")
    assert shown.stdout.strip() == "$" + "x" * 50


def test_processes_agree_on_a_new_secret_on_a_disk_that_has_no_links(tmp_path, monkeypatch):
    monkeypatch.delattr("os.link")
    with ThreadPoolExecutor(8) as threads:
        (secret,) = set(threads.map(stored_secret, [tmp_path / "secret-key"] * 8))
    assert len(secret) > 50


def test_a_malformed_charset_is_never_a_server_error(visit):
    browser, token = visit(), "a" * 32
    browser.cookies["csrftoken"] = token
    for charset in ("charset*=bogus''%41", "charset*=a'b", "charset=bogus", "charset*=rot13''%41"):
        part = f'--b\r\nContent-Disposition: form-data; name="a"; file{charset.replace("charset", "name")}\r\n'
        bodies = {
            f"application/json; {charset}": "{}",
            f"application/x-www-form-urlencoded; {charset}": "a=1",
            "multipart/form-data; boundary=b": f"{part}Content-Type: text/plain; {charset}\r\n\r\n1\r\n--b--\r\n",
        }
        for path, (kind, body) in product(("/sign-in/", "/api/v1/referees/"), bodies.items()):
            answer = browser.post(path, content=body, headers={"Content-Type": kind, "X-CSRFToken": token})
            assert answer.status_code < 500, (path, kind, charset)
        for path in ("/", "/t/abc/", "/api/v1/tournaments/"):
            headers = {"Content-Type": f"text/plain; {charset}", "Accept": f"*/*; {charset}"}
            assert browser.get(path, headers=headers).status_code < 500, (path, charset)
