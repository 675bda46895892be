"""What another site's script may read."""

import asyncio

import httpx
import pytest

from config.asgi import application
from tests.support.clients import Browser, Night
from tournaments.runtime import pools

SHOP = {"Origin": "https://shop.example"}


def cors_headers(response):
    return {
        name.lower(): value for name, value in response.headers.items() if name.lower().startswith("access-control")
    }


def is_shared(response):
    headers = cors_headers(response)
    assert "access-control-allow-credentials" not in headers
    return headers.get("access-control-allow-origin") == "*"


def preflight(method):
    asked = {"Access-Control-Request-Method": method, "Access-Control-Request-Private-Network": "true"}
    return Browser().options("/api/v1/tournaments/", headers={**SHOP, **asked})


@pytest.mark.parametrize("method", ["GET", "HEAD"])
def test_public_reads_and_their_refusals_are_shared(anna, public, method):
    night, private = Night(anna), Night(anna, visibility="private")
    paths = [night.path, f"{night.path}standings.csv", private.path, "tournaments/?status=x", "nothing/", "tournaments"]
    answers = [public.raw(method, path, **SHOP) for path in paths]
    assert [answer.status_code for answer in answers] == [200, 200, 403, 400, 404, 301]
    assert all(map(is_shared, answers))


def test_a_busy_server_lets_a_script_read_when_to_come_back(monkeypatch):
    async def refuse(job):
        raise pools.Busy

    async def ask():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(application), base_url="http://localhost") as client:
            return await client.get("/api/v1/tournaments/", headers=SHOP)

    monkeypatch.setattr(pools.PUBLIC_READS, "run", refuse)
    answer = asyncio.run(ask())
    assert (answer.status_code, is_shared(answer)) == (503, True)
    assert "Retry-After" in cors_headers(answer)["access-control-expose-headers"]


def test_no_write_and_no_answer_to_a_token_or_a_cookie_is_shared(anna, public, desk):
    answers = [
        public.raw("POST", "tables/", {}, **SHOP),
        anna.raw("GET", "tournaments/", **SHOP),
        desk.get("/api/v1/tournaments/", headers=SHOP),
    ]
    assert [cors_headers(answer) for answer in answers] == [{}, {}, {}]


def test_a_script_gets_leave_to_read_but_not_to_write_or_to_send_a_token(db):
    allowed = cors_headers(preflight("GET"))
    assert allowed["access-control-allow-methods"] == "GET, HEAD"
    assert "authorization" not in allowed["access-control-allow-headers"]
    assert "access-control-allow-private-network" not in allowed
    assert [cors_headers(preflight(method)) for method in ("POST", "PATCH", "DELETE")] == [{}, {}, {}]


@pytest.mark.parametrize("path", ["/", "/setup/", "/administration/backups/", "/api/v1/docs/", "/api/v1/docs/?script"])
def test_no_page_is_shared_even_with_a_browser_on_this_computer(db, path):
    assert cors_headers(Browser(REMOTE_ADDR="127.0.0.1", HTTP_HOST="localhost").get(path, headers=SHOP)) == {}
