"""Nobody but the staff finds a child's surname, at any address. The sockets are in `processes/test_short_names.py`."""

import asyncio
import json
from copy import deepcopy
from itertools import product

import httpx
import pytest
from django.core import mail
from django.db import transaction

from config.asgi import application
from tests.permission_matrix import ANYBODY, API, PAGES, STAFF, C, D, E, G, L, P, S, T, W
from tests.support.children import CHILDREN, SHORT_NAMES, SURNAMES, confirm, has_short_name, surnames_in
from tests.support.clients import Browser, Night, organiser, signed_in, text_of
from tests.support.leagues import Season
from tests.support.open_play import OpenEvening
from tests.support.world import skip_two_rounds, world_for
from tests.tournaments.events.test_push import subscribe
from tournaments.leagues.actions import demo
from tournaments.runtime import web_push

LIVE = {"X-Live": "shared"}
# These have to show a short name. Otherwise an empty page would pass for a discreet one.
NAMING_PAGES = [C, P, f"{P}standings/", f"{P}screen/", f"{P}embed/standings/", E, G, W, S, f"{S}embed/", f"{L}players/"]
NAMING_API = [f"{T}{end}" for end in ("entries/", "standings/", "export.json", "entries.<kind>", "results.<kind>")]
NAMING_API += [W, f"{C}standings/", f"{S}standings/", f"{S}standings.<kind>", f"{L}ratings/", f"{L}ratings.<kind>"]


def school(role):
    """The permission matrix's world, whose players are children. They have also played an ordinary night."""
    world = world_for(role)
    for entry, child in zip(world.night.entries, CHILDREN, strict=True):
        world.anna.call("PATCH", f"entries/{entry}/", child)
    world.season.night(CHILDREN, rounds=1).play()
    world.night.patch("", short_names=True, sign_up_open=True)
    confirm(world.night)
    return world


def all_of(response):
    return f"{dict(response.headers)} {response.content.decode(errors='replace')}"


def answers(world, send, matrix):
    """What each address answers, with the page that it leads to, where a message or an error would show."""
    cookies = deepcopy(world.browser.cookies)
    for call in matrix:
        with transaction.atomic():
            world.browser.cookies = deepcopy(cookies)
            response = send(call)
            text = all_of(response)
            if "messages" in response.cookies:
                text += all_of(world.browser.get(response.get("Location", "/"), follow=True))
            yield call, response.status_code, text
            transaction.set_rollback(True)


@pytest.mark.parametrize("role", sorted(ANYBODY - STAFF))
def test_no_address_gives_a_surname_to_anybody_but_the_staff(db, monkeypatch, role):
    monkeypatch.setattr(demo, "_play_two_rounds", skip_two_rounds)
    world = school(role)
    for send, matrix, naming in [(world.by_token, API, NAMING_API), (world.page, PAGES, NAMING_PAGES)]:
        named = set()
        for call, status, text in answers(world, send, matrix):
            assert (surnames_in(text), status < 500) == (set(), True), call
            if status == 200 and has_short_name(text):
                named.add(call)
        assert {f"GET {route}" for route in naming} <= named


def test_the_staff_see_surnames_on_their_own_pages_prints_and_files(db):
    world = school("organiser")
    pages = [D, f"{D}players/", f"{D}check-in/", f"{D}history/", f"{D}short-names/", f"{P}referee/", f"{L}players/"]
    pages += [f"{D}print/{sheet}/" for sheet in ("players", "pairings", "slips", "standings")]
    for route in pages:
        assert surnames_in(text_of(world.page(f"GET {route}"))), route
    files = [f"{T}{end}" for end in ("entries/", "entries.csv", "results.csv", "standings.csv", "export.json")]
    for route in [*files, f"{S}standings.csv", f"{L}ratings.csv"]:
        assert surnames_in(text_of(world.by_token(f"GET {route}"))) == SURNAMES, route
    browser, api = world.admit("referee")
    assert surnames_in(text_of(browser.get(world.path(f"/{P}referee/")))) == SURNAMES
    assert surnames_in(str(api.get(world.path(f"{T}entries/")))) == SURNAMES


def test_what_a_room_sees_has_no_surname_although_the_organiser_opens_it(db):
    world = school("organiser")
    for route in [*NAMING_PAGES[:-1], *(f"{D}print/{sheet}/?names=short" for sheet in ("pairings", "standings"))]:
        text = text_of(world.page(f"GET {route}"))
        assert (surnames_in(text), has_short_name(text)) == (set(), True), route
    for route in (f"{D}print/poster/", f"{D}print/check-in/", f"{L}poster/"):
        assert surnames_in(text_of(world.page(f"GET {route}"))) == set(), route


@pytest.mark.parametrize("stages", [[{"rounds": 1}], [{"format": "knockout"}]])
def test_no_surname_shows_before_play_in_a_bracket_or_on_the_podium(anna, stages):
    night = Night(anna, CHILDREN, stages, short_names=True, check_in=True, check_in_open=True)
    confirm(night)
    phone, door = night.phone(night.entries[0]), night.get("check-in-code/")

    def check(*urls):
        for url in [*urls, *(f"/t/{night.id}/{end}" for end in ("", "me/"))]:
            text = text_of(phone.get(url, follow=True))
            assert (surnames_in(text), has_short_name(text)) == (set(), True), url

    check(f"/check-in/?key={door['key']}")
    for entry in night.entries:
        anna.post(f"entries/{entry}/check-in/")
    night.play()
    if stages[0].get("format"):
        check(f"/t/{night.id}/stages/1/", f"/t/{night.id}/embed/stages/1/", f"/t/{night.id}/screen/")
        night.play(night.round(2))
    assert night.get()["status"] == "finished"
    check(f"/t/{night.id}/screen/", f"/t/{night.id}/standings/")


def test_the_queue_of_open_play_shows_surnames_to_the_staff_alone(anna, desk):
    confirm(evening := OpenEvening(anna, CHILDREN, short_names=True, max_tables=1))
    queue = evening.open().queue()
    playing, waiting, resting = queue["matches"][0]["seats"]["N"], *queue["waiting"][:2]
    anna.post(f"entries/{resting}/leave-queue/")
    door = f"/check-in/?key={evening.get('check-in-code/')['key']}"
    for end in ("desk/", "referee/", "referee/queue/", "referee/new-game/"):
        assert surnames_in(text_of(desk.get(f"/t/{evening.id}/{end}", headers=LIVE))), end
    urls = [door, *(f"/t/{evening.id}/{end}" for end in ("", "rounds/1/", "screen/", "standings/", "me/"))]
    for phone, url in product(map(evening.phone, (playing, waiting, resting)), urls):
        text = text_of(phone.get(url, headers=LIVE))
        assert (surnames_in(text), has_short_name(text)) == (set(), True), url
    assert surnames_in(text_of(desk.get(f"/t/{evening.id}/screen/"))) == set()


def test_teams_and_categories_show_short_names_and_diplomas_full_ones(anna, desk):
    children = [{**child, "category": str(8 + number % 2)} for number, child in enumerate(CHILDREN)]
    confirm(night := Night(anna, children, rounds=1, short_names=True, teams=True))
    night.play()
    assert surnames_in(text_of(desk.get(f"/t/{night.id}/teams/"))) == set()
    for end in ("", "standings/?category=8", "screen/", "desk/print/standings/?by=team&names=short"):
        text = text_of(desk.get(f"/t/{night.id}/{end}"))
        assert (surnames_in(text), has_short_name(text)) == (set(), True), end
    assert surnames_in(text_of(desk.get(f"/t/{night.id}/desk/print/diplomas/"))) == SURNAMES


@pytest.mark.parametrize("staff_first", [True, False])
def test_live_pages_of_the_staff_and_the_public_share_no_names(anna, desk, staff_first):
    confirm(night := Night(anna, CHILDREN, short_names=True))
    night.draw()
    readers = [(desk, "desk/", SURNAMES), (desk, "referee/", SURNAMES), (Browser(), "", set())]
    for browser, end, surnames in readers if staff_first else reversed(readers):
        assert surnames_in(text_of(browser.get(f"/t/{night.id}/{end}", headers=LIVE))) == surnames, end


def test_the_page_cache_forgets_surnames_at_the_switch_and_never_passes_on_the_organisers(committed):
    season = Season(organiser("anna"), visibility="public")
    night = season.night(CHILDREN)
    night.play()
    own = {name: cookie.value for name, cookie in signed_in("anna").cookies.items()}
    directory = f"/leagues/{season.league}/players/"
    paths = [directory, f"/seasons/{season.id}/", f"/players/{night.get('entries/')[0]['player']}/"]
    paths += [f"/t/{night.id}/{end}" for end in ("", "standings/", "screen/")]
    paths += [f"/api/v1/{night.path}standings.csv"]

    async def fetch(path, cookies=None, headers=None):
        async with httpx.AsyncClient(transport=httpx.ASGITransport(application), cookies=cookies) as client:
            return text_of(await client.get(f"http://localhost{path}", headers=headers))

    for path, headers in product(paths, [None, LIVE]):
        assert surnames_in(asyncio.run(fetch(path, headers=headers))), path
    night.patch("", short_names=True)
    confirm(night)
    assert surnames_in(asyncio.run(fetch(directory, own))) == SURNAMES
    for path, headers in product(paths, [None, LIVE]):
        asyncio.run(fetch(path, own, headers))
        text = asyncio.run(fetch(path, headers=headers))
        assert (surnames_in(text), has_short_name(text)) == (set(), True), path


def test_mail_pushes_and_calendars_hold_no_surname(anna, public, mailing, monkeypatch):
    pushes = []
    monkeypatch.setattr(web_push, "send", lambda *sent: pushes.append(json.loads(sent[-1])) or web_push.Outcome.SENT)
    monkeypatch.setattr(web_push, "is_known_service", lambda endpoint: True)
    children = [{**child, "email": f"parent{number}@example.org"} for number, child in enumerate(CHILDREN)]
    night = Season(anna).night(children, short_names=True, starts_at="2099-01-01T10:00")
    confirm(night)
    night.patch("", starts_at="2099-01-02T10:00")
    assert len(mail.outbox) == len(CHILDREN)
    assert surnames_in(" ".join(f"{each.to} {each.subject} {each.body}" for each in mail.outbox)) == set()
    subscribe(night, night.entries[2], "https://push.test/")
    night.draw()
    assert ([push["body"] for push in pushes], surnames_in(str(pushes))) == ([SHORT_NAMES[2]], set())
    profile = public.get(f"players/{night.get('entries/')[2]['player']}/")
    calendar = text_of(Browser().get(profile["calendar"]))
    assert (surnames_in(calendar), has_short_name(calendar)) == (set(), True)
