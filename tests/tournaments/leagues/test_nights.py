"""From one night to the next: the league's code, regular referees and the season's template."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tests.support.clients import Browser, Night, command, events_of, result, text_of
from tests.support.leagues import Season
from tournaments.models import AuditEntry
from tournaments.models.settings import TEMPLATE_SETTINGS


def in_(**span):
    return (timezone.now() + timedelta(**span)).isoformat()


def scan(season, phone=None):
    """Where the league's code leads."""
    response = (phone or Browser()).get(season.api.get(f"leagues/{season.league}/code/")["url"])
    return response.get("Location") or response.status_code


def allow_check_in(season):
    season.api.call("PATCH", f"leagues/{season.league}/", {"code_checks_in": True})


def test_the_code_leads_to_sign_up_then_check_in_then_the_table_then_next_week(anna):
    season, phone = Season(anna), Browser()
    assert scan(season) == f"/leagues/{season.league}/"
    night = season.night(starts_at=in_(minutes=30), sign_up_days=7, check_in=True, rounds=1)
    following = season.night(starts_at=in_(days=7), sign_up_days=10)
    assert scan(season, phone) == f"/t/{night.id}/sign-up/"
    phone.post(scan(season, phone), {"name": "Ada"})
    assert scan(season, phone) == f"/t/{night.id}/me/"
    allow_check_in(season)
    assert scan(season, phone) == f"/check-in/?key={night.get('check-in-code/')['key']}"
    phone.post(scan(season, phone), {"entry": night.get("entries/")[0]["id"]})
    newcomer = Browser()
    newcomer.post(scan(season, newcomer), {"name": "Ben"})
    assert [entry["status"] for entry in night.get("entries/")] == ["active", "active"]
    round_ = night.draw()
    assert (scan(season, phone), scan(season)) == (f"/t/{night.id}/me/", f"/t/{night.id}/")
    night.play(round_)
    assert (scan(season, phone), scan(season)) == (f"/t/{night.id}/me/", f"/t/{following.id}/sign-up/")


def test_the_code_tells_of_a_cancellation_and_checks_in_each_child_on_a_phone(anna):
    season, phone = Season(anna), Browser()
    allow_check_in(season)
    night = season.night("Ada Ben", starts_at=in_(minutes=30), check_in=True)
    season.night(starts_at=in_(days=7))
    for entry in night.get("entries/"):
        phone.get(entry["url"])
    door = scan(season, phone)
    assert [phone.post(door, {"entry": entry})["Location"] for entry in night.entries] == [door, f"/t/{night.id}/me/"]
    night.patch("", cancelled=True)
    for browser in (phone, Browser()):
        assert "This tournament is cancelled." in text_of(browser.get(scan(season, browser)))


def test_last_weeks_link_opens_no_personal_page_tonight(anna):
    season = Season(anna)
    earlier = season.played("Ada Ben", starts_at=in_(days=-7))
    night = season.night("Ada Ben", starts_at=in_(minutes=-5))
    night.draw()
    assert scan(season, earlier.phone(earlier.entries[0])) == f"/t/{night.id}/?q=Ada"


def test_a_night_left_unfinished_last_week_or_one_with_no_date_does_not_take_tonights_place(anna):
    season = Season(anna)
    undated = season.night()
    assert scan(season) == f"/t/{undated.id}/"
    unfinished = season.night("Ada Ben", starts_at=in_(days=-7))
    unfinished.play()
    AuditEntry.objects.filter(tournament=unfinished.id).update(at=in_(days=-7))
    night = season.night(starts_at=in_(days=1), sign_up_days=7)
    assert scan(season) == scan(season, unfinished.phone(unfinished.entries[0])) == f"/t/{night.id}/sign-up/"


@pytest.mark.parametrize("visibility", ["unlisted", "private"])
def test_the_code_gives_no_hidden_night_away(anna, visibility):
    season = Season(anna)
    allow_check_in(season)
    night = season.night("Ada Ben", starts_at=in_(minutes=5), check_in=True, visibility=visibility)
    assert scan(season) == f"/leagues/{season.league}/"
    assert scan(season, night.phone(night.entries[0])).startswith("/check-in/")


def test_a_private_leagues_code_and_a_replaced_code_open_nothing(anna):
    season = Season(anna, visibility="private")
    allow_check_in(season)
    season.night("Ada Ben", starts_at=in_(minutes=5), check_in=True, visibility="unlisted")
    assert scan(season) == 403
    public = Season(anna)
    old = anna.get(f"leagues/{public.league}/code/")["url"]
    anna.post(f"leagues/{public.league}/new-code/")
    assert (Browser().get(old).status_code, scan(public)) == (403, f"/leagues/{public.league}/")


def test_a_phone_that_signed_up_under_a_known_name_finds_it_filled_in(anna):
    season, phone = Season(anna), Browser()
    season.played("Ada Ben")
    first, second = (season.night(sign_up_open=True) for _ in range(2))
    phone.post(f"/t/{first.id}/sign-up/", {"name": "Ada"})
    assert 'name="name" value="Ada"' in text_of(phone.get(f"/t/{second.id}/sign-up/"))


@pytest.mark.parametrize(("url", "warns"), [("http://192.168.1.7:8000", True), ("https://bullets.test", False)])
def test_a_poster_with_a_wifi_address_warns_that_it_can_change(anna, desk, settings, url, warns):
    season, settings.PUBLIC_URL = Season(anna), url
    for path in (f"/leagues/{season.league}/poster/", f"/t/{season.night().id}/desk/print/poster/"):
        assert ("can change from one night to the next" in text_of(desk.get(path))) == warns


# Referees


def referees_of(night):
    return [referee for link in night.get("referee-links/") for referee in link["referees"]]


def may_enter(referee, night):
    return referee.raw("GET", f"{night.path}calls/").status_code == 200


def test_a_regular_referee_keeps_access_to_the_leagues_nights_and_to_no_others(anna):
    season = Season(anna)
    first, second, elsewhere = season.night(), season.night(4), Season(anna).night()
    rena, sam = first.referee("Rena"), first.referee("Sam")
    for _ in range(2):
        anna.post(f"referees/{referees_of(first)[0]['id']}/regular/")
    third = season.night()
    assert [may_enter(rena, night) for night in (first, second, third, elsewhere)] == [True, True, True, False]
    assert not may_enter(sam, second)
    assert [referee["name"] for referee in referees_of(second)] == ["Rena"]
    (match,) = second.draw()["matches"]
    rena.post(events_of(match), command(result(match)))
    assert second.trail()[0]["who"] == "Rena (referee)"


def test_a_referee_who_is_no_longer_regular_keeps_only_that_night_and_one_shut_out_keeps_none(anna, desk):
    season = Season(anna)
    first, second = season.night(), season.night()
    rena, sam = first.referee("Rena"), first.referee("Sam")
    for referee in referees_of(first):
        anna.post(f"referees/{referee['id']}/regular/")
    renas_second, sams_second = referees_of(second)
    anna.post(f"referees/{renas_second['id']}/not-regular/")
    desk.post(f"/referees/{sams_second['id']}/revoke/")
    nights = first, second, season.night()
    assert [may_enter(rena, night) for night in nights] == [False, True, False]
    assert [may_enter(sam, night) for night in nights] == [False, False, False]


def test_a_phone_that_joined_two_nights_is_one_regular_and_goes_with_its_first_link(anna):
    season, phone = Season(anna), Browser()
    first, second = season.night(), season.night()
    for night in (first, second):
        phone.post(night.get("referee-links/")[0]["url"], {"name": "Rena"})
    for night in (first, second):
        anna.post(f"referees/{referees_of(night)[0]['id']}/regular/")
    nights = first, second, season.night()
    assert [len(referees_of(night)) for night in nights] == [1, 1, 1]
    anna.post(f"referee-links/{first.get('referee-links/')[0]['id']}/revoke/")
    assert [phone.get(f"/t/{night.id}/referee/").status_code for night in (*nights, season.night())] == [403] * 4


def test_the_tables_are_divided_among_those_who_are_here(anna):
    night = Night(anna, 26)
    assert night.refused("divide-tables/") == (409, "no_referees")
    for name in ("Rena", "Sam", "Tom"):
        night.referee(name)
    night.post("divide-tables/")
    assert [referee["tables"] for referee in referees_of(night)] == [[1, 2, 3], [4, 5], [6, 7]]
    night.patch("", max_tables=4)
    night.draw()
    night.post("divide-tables/", {"referees": [referee["id"] for referee in referees_of(night)[1:]]})
    assert [referee["tables"] for referee in referees_of(night)] == [[], [1, 2], [3, 4]]


# The template

UNUSUAL = {
    **{"description": "Bring a friend", "address": "Ermou 1", "fee": 2.5, "currency": "£", "prizes": "Cake"},
    **{"venue": "Saloon", "capacity": 12, "sign_up_days": 3, "check_in": True, "check_in_minutes": 10},
    **{"round_minutes": 12, "sit_down_seconds": 60, "points": "winner", "tiebreaks": ["wins"], "pace": "auto"},
    **{"grace_seconds": 5, "hold_drafts": True, "max_tables": 3, "clubs_apart": True, "player_reports": True},
    "short_names": True,
    **{"teams": True, "team_word": "Class", "team_best": 3, "categories": ["9-10"], "categories_apart": True},
}


def test_one_nights_settings_and_stages_become_those_of_the_others_and_of_an_added_one(anna, desk):
    assert UNUSUAL.keys() == set(TEMPLATE_SETTINGS)
    season = Season(anna)
    season.repeat(first_night=in_(days=1), nights=2)
    model = season.night(stages=[{"format": "mixer"}, {"format": "swiss", "players": 4}], **UNUSUAL)
    desk.post(f"/seasons/{season.id}/new/", {"name": "Added before"})
    model.post("use-as-template/")
    desk.post(f"/seasons/{season.id}/new/", {"name": "Extra"})
    anna.post(f"{season.path}tournaments/", {"name": "By a program", "from_template": True})
    nights = [night.get() for night in season.nights()]
    assert len(nights) == 6
    for night in nights:
        assert night.items() >= {**UNUSUAL, "stages": model.get()["stages"]}.items()


def test_a_season_has_all_its_nights_at_once_and_the_last_can_be_moved_or_cancelled(anna, desk):
    season = Season(anna)
    *_, moved, cancelled = nights = season.repeat(first_night="2090-01-05T20:00", nights=20)
    desk.post(f"/t/{moved.id}/desk/move/", {"starts_at": "2090-06-01T19:30"})
    desk.post(f"/t/{cancelled.id}/desk/switch/", {"cancelled": "true"})
    page = text_of(desk.get(f"/seasons/{season.id}/dates/"))
    assert (len(nights), page.count("<li id="), page.count("Hold it after all")) == (20, 20, 1)
    assert 'value="2090-06-01T19:30"' in page


def test_a_night_that_was_added_by_hand_is_not_made_again_and_none_is_moved_into_the_past(anna, desk):
    season = Season(anna)
    (first,) = season.repeat(first_night="2090-01-05T20:00", nights=1)
    desk.post(f"/seasons/{season.id}/new/", {"name": "Extra", "starts_at": "2090-01-12T20:00"})
    assert [night.get()["name"] for night in season.repeat(nights=3)] == ["Autumn #1", "Extra", "Autumn #3"]
    answer = desk.post(f"/t/{first.id}/desk/move/", {"starts_at": "2009-01-05T20:00"}, follow=True)
    assert "That time has already passed." in text_of(answer)


def test_points_for_coming_count_for_every_night_played_even_a_dropped_one(anna):
    season = Season(anna, {"attendance_points": 10, "best_nights": 1})
    season.played("Ada Ben"), season.played("Ada Cy")
    assert season.points() == {"Ada": 120, "Ben": 10, "Cy": 10}
    assert season.table()["Ada"]["attendance_points"] == 20
