"""Pages that are rendered once for many readers."""

import re
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from benchmarks.instrumented import PROGRAM
from tests.support.clients import Night, command, events_of, text_of
from tests.support.installation import Installation
from tests.support.leagues import Season


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("sharing"), PROGRAM) as running:
        running.front = running.serve()
        running.api = running.organiser(running.front)
        yield running
        assert "Traceback" not in running.front.output().partition("Invalid HTTP_HOST")[0]


def reader(service, link=None, **headers):
    client = httpx.Client(base_url=service.front.url, trust_env=False, headers=headers, timeout=60)
    if link:
        client.get(link)
    return client


def renderings(service):
    return int(reader(service).get("/renderings/").text)


def test_a_round_is_rendered_once_a_language_for_spectators_and_players_alike(service):
    night = Night(service.api)
    links = [None] * 8 + [entry["url"] for entry in night.get("entries/")]
    headers = [{"X-Live": "shared", "Accept-Language": language} for language in ("el-GR,el", "en", "el", "de")]
    readers = [reader(service, link, **each) for link, each in zip(links, headers * 4, strict=True)]
    night.draw(), night.standings()
    before = renderings(service)
    with ThreadPoolExecutor(len(readers)) as pool:
        pages = list(pool.map(lambda each: each.get(f"/t/{night.id}/").text, readers))
    assert renderings(service) - before == 2
    assert [re.search(r'lang="(\w+)"', page)[1] for page in pages] == ["el", "en"] * 8


def test_a_copy_is_never_out_of_date(service):
    season, anybody = Season(service.api), reader(service)
    night = season.played("Ada Ben")
    night.standings()
    urls = [f"/t/{night.id}/", f"/entries/{night.entries[0]}/", f"/games/{night.match['games'][0]}/"]
    urls += [f"/seasons/{season.id}/", f"/leagues/{season.league}/ratings/", f"/t/{night.id}/embed/standings/"]
    assert all("Ada" in anybody.get(url).text for url in urls)
    service.api.call("PATCH", f"entries/{night.entries[0]}/", {"alias": "The Countess"})
    assert not any("Ada" in text_of(anybody.get(url)) for url in urls)
    match = Night(service.api).draw()["matches"][0]
    for after in (1, 2, 3):
        service.api.post(events_of(match), command({"type": "reveal", "seat": "N", "live": []}, after=after))
        assert f"({32 - after} left)" in anybody.get(f"/games/{match['games'][0]}/").text


def test_nobody_gets_the_page_of_another_role(service):
    night = Night(service.api)
    url, anybody, player = f"/t/{night.id}/", reader(service), reader(service, night.get("entries/")[0]["url"])
    stranger = reader(service, Night(service.api).get("entries/")[0]["url"])
    assert ["My page" in text_of(each.get(url)) for each in (player, anybody, stranger) * 2] == [True, False, False] * 2
    night.patch("", visibility="private")
    for headers in ({"Authorization": "Basic cHJveHk6"}, {}, {"X-Live": "shared"}):
        statuses = [each.get(url, headers=headers).status_code for each in (player, anybody, stranger) * 2]
        assert statuses == [200, 403, 403] * 2


def test_a_copy_has_the_headers_of_the_page(service):
    url = f"/t/{Night(service.api).id}/"
    for _ in range(2):
        headers = reader(service).get(url).headers
        assert "default-src 'self'" in headers["Content-Security-Policy"]
        assert ("unsafe" in headers["Content-Security-Policy"], headers["Content-Encoding"]) == (False, "gzip")
    assert reader(service, Host="elsewhere.test").get(url).status_code == 400


def test_a_made_up_query_gets_the_copy_and_a_search_its_own_page(service):
    night, anybody = Night(service.api), reader(service)
    night.draw(), night.standings()
    before = renderings(service)
    assert len({anybody.get(f"/t/{night.id}/?x={n}").text for n in range(5)}) == renderings(service) - before == 1
    assert anybody.get(f"/t/{night.id}/?q=player+3").text.count('class="found"') == 1
