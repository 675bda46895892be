"""What the stream overlay is given, and who gets it. `tests/browser/test_stream.py` watches it change."""

import json
import re

from frontend.overlay_sockets import OverlayGameConsumer, OverlayTournamentConsumer
from tests.support.children import CHILDREN, confirm, has_short_name, surnames_in
from tests.support.clients import Browser, Night, organiser, text_of
from tests.support.leagues import Season
from tests.support.open_play import OpenEvening
from tournaments.models import Stream, Tournament


def feature(night, table=1):
    return night.post("stream/", {"table": table})["url"]


def overlay(url):
    return text_of(Browser().get(url))


def featured(url):
    return json.loads(re.search(r'id="featured"[^>]*>(.*?)</script>', overlay(url))[1])


def admits(consumer_class, subject, key):
    consumer = consumer_class()
    consumer.scope = {"url_route": {"kwargs": {"id": subject}}, "query_string": f"key={key}".encode()}
    return consumer.may_listen()


def test_one_address_follows_a_table_through_its_waves_and_rounds_and_shows_no_draft(anna):
    night = Night(anna, max_tables=1)
    url = feature(night)
    night.draw(draft=True)
    assert featured(url) is None
    night.post("rounds/1/publish/")
    first, second = night.round(1)["matches"]
    assert featured(url)["id"] == first["games"][0]
    night.report(first)
    assert featured(url)["id"] == second["games"][0]
    night.report(second)
    assert (featured(url)["id"], featured(url)["state"]["finished"]) == (second["games"][0], True)
    assert night.draw()["matches"][0]["games"] == [featured(url)["id"]]
    assert (feature(night, None), featured(url), 'id="leaders"' in overlay(url)) == (url, None, True)


def test_in_open_play_it_shows_the_game_that_is_at_the_table_now(anna):
    evening = OpenEvening(anna, 8, max_tables=1).open()
    url = feature(evening)
    evening.report(evening.queue()["matches"][0])
    assert evening.queue()["matches"][0]["games"] == [featured(url)["id"]]


def test_a_knock_out_shows_its_bracket_and_a_series_its_score(anna):
    night = Night(anna, 4, [{"format": "knockout", "table_size": 2, "games": 3}])
    url = feature(night)
    night.report(night.draw()["matches"][0])
    assert (featured(url)["title"], 'class="bracket' in overlay(url)) == ("Table 1 · Game 2 · 1 – 0", True)


def test_it_shows_names_as_the_public_sees_them_even_to_the_organiser(anna, desk):
    night = Night(anna, CHILDREN, short_names=True)
    confirm(night)
    night.play()
    page = text_of(desk.get(feature(night)))
    assert (surnames_in(page + json.dumps(featured(feature(night)), ensure_ascii=False)), has_short_name(page)) == (
        set(),
        True,
    )


def test_the_address_keeps_the_organisers_language(anna):
    url = Night(anna).post("stream/", {"table": 1}, **{"Accept-Language": "el"})["url"]
    assert '<html lang="el">' in overlay(url)


def test_a_key_opens_only_its_own_private_tournament_until_it_is_replaced_or_turned_off(anna):
    night, other = (Night(anna, visibility="private") for _ in range(2))
    games = [each.draw()["matches"][0]["games"][0] for each in (night, other)]
    url, key = feature(night), Stream.objects.get().key
    assert "Tuesday night" in overlay(url)
    assert [admits(OverlayGameConsumer, game, key) for game in games] == [True, False]
    assert [admits(OverlayTournamentConsumer, each.id, key) for each in (night, other)] == [True, False]
    night.post("stream/new-key/")
    renewed = night.get("stream/")["url"]
    assert (Browser().get(url).status_code, admits(OverlayGameConsumer, games[0], key)) == (403, False)
    assert "Tuesday night" in overlay(renewed)
    anna.call("DELETE", f"{night.path}stream/")
    assert (Browser().get(renewed).status_code, night.get("stream/")) == (403, {"url": None, "table": None})


def test_a_takedown_or_removing_a_co_organiser_ends_the_address(anna):
    season = Season(anna)
    season.co_organiser(organiser("cleo"))
    night = season.night()
    url = feature(night)
    anna.post(f"leagues/{season.league}/dismiss/", {"username": "cleo"})
    assert Browser().get(url).status_code == 403
    Tournament.objects.update(takedown_reason="Abuse")
    assert Browser().get(night.get("stream/")["url"]).status_code == 403


def test_the_desk_offers_the_stream_only_once_it_is_on(anna, desk):
    night = Night(anna)
    home = f"/t/{night.id}/desk/"
    assert f"{home}stream/" not in text_of(desk.get(home))
    desk.post(f"{home}stream/feature/", {"table": 3})
    assert f"{home}stream/" in text_of(desk.get(home))
    assert "Table 3 is featured, and has no game" in text_of(desk.get(f"{home}stream/"))
