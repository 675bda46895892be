"""The home page, and the demo that it offers."""

import re
from datetime import timedelta

from django.utils import timezone

from tests.support.clients import Browser, Night, text_of
from tests.support.leagues import Season, at
from tournaments.models import League, MatchGame


def in_(**span):
    return (timezone.now() + timedelta(**span)).isoformat()


def outline(browser, query=""):
    """The page's headings and names, in order."""
    page = text_of(browser.get(f"/{query}"))
    return [heading or name for heading, name in re.findall(r"<h2>(.*?)</h2>|<strong>(.*?)</strong>", page)]


def test_it_lists_tonight_mine_and_what_is_coming_each_once(anna):
    season = Season(anna)
    for days in (0, 7, 14):
        season.night(name=f"Day {days}", starts_at=in_(days=days, hours=1))
    hidden = Night(anna, 2, name="Birthday", starts_at=in_(days=3), visibility="private")
    public = ["Tonight", "Day 0", "Coming up", "Day 7", "Leagues", "Saloon League"]
    assert outline(Browser()) == public
    assert outline(hidden.phone(hidden.entries[0])) == [*public[:2], "Mine", "Birthday", *public[2:]]


def test_the_search_ignores_capitals_and_accents_and_finds_nothing_hidden(anna):
    Night(anna, 0, name="Κύπελλο Πάτρας")
    Night(anna, 0, name="Friday", venue="Πάτρα")
    Night(anna, 0, name="Πάτρα, unlisted", visibility="unlisted")
    assert outline(Browser(), "?q=ΠΑΤΡΑ") == ["Tournaments", "Κύπελλο Πάτρας", "Friday"]


def test_the_demo_takes_the_visitors_time_zone_plays_on_and_goes_in_one_tap(desk):
    page = text_of(desk.post("/demo/", {"time_zone": "Asia/Kolkata"}, follow=True))
    league = League.objects.get()
    assert "Things to try" in page
    assert {night.time_zone for night in league.tournaments.all()} == {"Asia/Kolkata"}
    before = MatchGame.objects.get(pk=league.demo_game).game.seq
    with at(f"{timezone.now():%Y-%m-%dT%H:%M:%S}"):
        assert MatchGame.objects.get(pk=league.demo_game).game.seq >= before + 3
    extra = league.seasons.create(name="A real one")
    assert desk.post(f"/leagues/{league.pk}/remove-demo/")["Location"] == f"/leagues/{league.pk}/delete/"
    extra.delete()
    assert desk.post(f"/leagues/{league.pk}/remove-demo/")["Location"] == "/"
    assert not League.objects.exists()
