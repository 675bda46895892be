"""Every role against every address. An address that `tests/permission_matrix.py` lacks fails the first test."""

import asyncio
import re
from copy import deepcopy
from itertools import product

import httpx
import pytest
from django import forms
from django.db import transaction
from django.urls import get_resolver, resolve

from config.asgi import application
from tests.permission_matrix import ANYBODY, API, FRIENDLY, OPENED_BY_A_KEY_OR_HARMLESS, OWNER, PAGES, PLAYERS, STAFF
from tests.support.clients import Browser, text_of
from tests.support.world import skip_two_rounds, world_for
from tournaments.accounts.organisers import find_or_create
from tournaments.leagues.actions import demo
from tournaments.models import Tournament


def routes(patterns, prefix=""):
    for pattern in patterns:
        route = prefix + re.sub(r"<\w+:", "<", str(pattern.pattern))
        yield from routes(pattern.url_patterns, route) if hasattr(pattern, "url_patterns") else [route]


def test_the_matrix_covers_every_address():
    covered = {f"api/v1/{call.split(' ')[1]}" for call in API} | {call.split(" ")[1] for call in PAGES}
    assert set(routes(get_resolver().url_patterns)) == covered | FRIENDLY | OPENED_BY_A_KEY_OR_HARMLESS


@pytest.fixture
def form_errors(monkeypatch):
    """The fields that forms have found missing or invalid. A page answers such a form with a 200 or a redirect."""
    found, add_error = [], forms.BaseForm.add_error

    def record(form, field, error):
        found.extend([field] if field else [])
        add_error(form, field, error)

    monkeypatch.setattr(forms.BaseForm, "add_error", record)
    return found


@pytest.mark.parametrize("role", sorted(ANYBODY))
def test_each_role_can_do_its_own_and_changes_nothing_else(db, form_errors, monkeypatch, role):
    monkeypatch.setattr(demo, "_play_two_rounds", skip_two_rounds)
    world = world_for(role)
    for send, matrix in [(world.by_token, API), (world.by_login, API), (world.page, PAGES)]:
        check_every_call(world, role, send, matrix, form_errors)


def check_every_call(world, role, send, matrix, form_errors):
    cookies = deepcopy(world.browser.cookies)
    revisions = list(Tournament.objects.order_by("pk").values_list("revision"))
    for call, allowed in matrix.items():
        with transaction.atomic():
            form_errors.clear()
            world.browser.cookies = deepcopy(cookies)  # A new session would be rolled back with the rest.
            response = send(call)
            shut_out = response.status_code in (401, 403) or "sign-in" in response.get("Location", "")
            assert shut_out == (role not in allowed), call
            assert response.status_code not in (400, 404, 405, 429, 500), (call, response.content[:200])
            assert form_errors == [] or call.startswith("GET"), call
            if shut_out:
                assert list(Tournament.objects.order_by("pk").values_list("revision")) == revisions, call
            transaction.set_rollback(True)
    world.browser.cookies = cookies


@pytest.mark.parametrize("visibility", ["public", "private"])
def test_the_page_cache_gives_each_role_what_django_would(committed, visibility):
    world = world_for("public", visibility)
    browsers = [world.admit(role)[0] for role in ["organiser", *sorted(ANYBODY)]]
    paths = [f"/{world.path(call[4:])}" for call in PAGES if call.startswith("GET")]
    shared = [path for path in paths if hasattr(resolve(path).func, "shared_parameters")]
    assert len(shared) > 10

    def seen(response):
        return response.status_code, re.findall(r'<a [^>]*href="(/[^"?]*)', response.text)

    async def through_the_cache(path, browser):
        cookies = {name: cookie.value for name, cookie in browser.cookies.items()}
        async with httpx.AsyncClient(transport=httpx.ASGITransport(application), cookies=cookies) as client:
            return await client.get(f"http://localhost{path}")

    for path, browser in product(shared, browsers):
        direct = browser.get(path, headers={"Host": "localhost"})
        assert seen(asyncio.run(through_the_cache(path, browser))) == seen(direct), path


@pytest.mark.parametrize("role", sorted(ANYBODY - STAFF - PLAYERS | {"player", "co-organiser"}))
@pytest.mark.parametrize(("send", "matrix"), [("by_token", API), ("page", PAGES)])
def test_what_is_private_is_open_to_its_staff_and_players_alone(db, role, send, matrix):
    world = world_for(role, "private")
    for call, allowed in matrix.items():
        if allowed == ANYBODY and re.search("<(tournament|league|season|player|entry|game)>", call):
            response = getattr(world, send)(call)
            insider = role in STAFF | PLAYERS and "embed" not in call
            assert (response.status_code == 403) != insider, call
            assert insider or not re.search(b"Tuesday night|Player 1|Saloon", response.content), call
    listed = "".join(text_of(world.by_token(f"GET {end}/")) for end in ("tournaments", "leagues"))
    assert bool(re.search("Tuesday night|Saloon", listed)) == (role in OWNER)
    assert bool(re.search("Tuesday night|Saloon", text_of(world.page("GET ")))) == (role in OWNER | PLAYERS)


def test_a_browsers_login_is_no_use_to_another_site(anna):
    browser = Browser(enforce_csrf_checks=True)
    browser.force_login(find_or_create("anna"))
    assert browser.post("/api/v1/tournaments/", {"name": "x"}, "application/json").status_code == 403
    assert browser.post("/demo/").status_code == 403
