"""What is listed, and what search engines may index."""

import re

import pytest

from tests.support.clients import Browser, Night
from tournaments.models import AuditEntry


def test_a_new_tournament_is_unlisted_on_the_page_and_public_through_the_api(anna, desk):
    assert desk.get("/new/").context["form"]["visibility"].value() == "unlisted"
    assert Night(anna).get()["visibility"] == "public"


@pytest.mark.parametrize("visibility", ["public", "unlisted"])
def test_only_a_public_tournaments_pages_may_be_indexed(anna, visibility):
    night = Night(anna, visibility=visibility)
    game = night.draw()["matches"][0]["games"][0]
    for url in (
        f"/t/{night.id}/",
        f"/t/{night.id}/embed/standings/",
        f"/games/{game}/",
        f"/entries/{night.entries[0]}/",
    ):
        page = Browser().get(url)
        assert (page.status_code, 'content="noindex"' in page.text) == (200, visibility != "public"), url
    for url in (f"/api/v1/{night.path}entries.csv", f"/api/v1/{night.path}entries/", f"/games/{game}/log.jsonl"):
        assert Browser().get(url)["X-Robots-Tag"] == "noindex"


@pytest.mark.parametrize(
    ("lan", "address", "listed"),
    [(True, "192.168.1.7", ["Tonight"]), (True, "8.8.8.8", []), (False, "192.168.1.7", [])],
)
def test_the_home_page_leads_phones_at_the_venue_to_the_unlisted_event_that_is_on(anna, settings, lan, address, listed):
    settings.OPEN_TO_LAN = lan
    Night(anna, name="Tonight", visibility="unlisted")
    Night(anna, name="Later", visibility="unlisted", starts_at="2099-01-01T20:00Z")
    abandoned = Night(anna, name="Abandoned", visibility="unlisted")
    AuditEntry.objects.filter(tournament=abandoned.id).update(at="2020-01-01T00:00Z")
    Night(anna, name="Secret", visibility="private")
    page = Browser(REMOTE_ADDR=address).get("/")
    assert re.findall("<strong>(.*?)</strong>", page.text) == listed
