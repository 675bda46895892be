import json

import pytest
from django.core import mail
from django.core.management import call_command

from tests.support.administrators import Administrator, with_password
from tests.support.clients import Browser, Caller, Night, organiser, signed_in, text_of
from tests.support.leagues import Season
from tournaments.models import Player

REASON = "It names <b>children</b>."


@pytest.fixture
def alma(anna):
    with_password("anna", email="anna@example.org"), with_password("bob")
    return Administrator()


def patch_league(season, **settings):
    return season.api.raw("PATCH", f"leagues/{season.league}/", settings)


def test_a_league_is_handed_over_with_its_nights_and_players(anna, alma):
    season, bob = Season(anna, visibility="private"), organiser("bob")
    season.co_organiser(bob), season.co_organiser(organiser("cleo"))
    night = season.played("Ada Ben")
    alma.press("events/hand-over/", "bob", event=season.league)
    for path in (f"leagues/{season.league}/", night.path, f"players/{Player.objects.first().pk}/"):
        assert (anna.refused(path, method="GET")[0], bob.raw("GET", path).status_code) == (403, 200)
    assert [each["username"] for each in bob.get(f"leagues/{season.league}/organisers/")] == ["bob", "cleo"]
    assert anna.get("players/")["results"] == []
    Night(bob, [{"name": "Ada"}], at=f"{season.path}tournaments/")
    assert Player.objects.count() == 2
    assert "Handed the tournament over" in text_of(signed_in("bob").get(f"/t/{night.id}/desk/history/"))


@pytest.mark.parametrize("new_player_links", [False, True])
def test_a_handover_ends_the_links_that_the_old_organiser_saw(anna, alma, new_player_links):
    season = Season(anna)
    night = season.night(4)
    (match,), referee = night.draw()["matches"], night.referee()
    for_staff = [
        night.get("referee-links/")[0]["url"],
        anna.post(f"leagues/{season.league}/invitations/")["url"],
        anna.get(f"players/{season.players()['Player 1']}/claim-link/")["url"],
    ]
    for_players = [
        f"/me/?key={night.player(night.entries[0]).token}",
        season.night(2, check_in=True, check_in_open=True).get("check-in-code/")["url"],
        anna.get(f"leagues/{season.league}/code/")["url"],
    ]
    alma.press("events/hand-over/", "bob", event=season.league, new_player_links=new_player_links)
    assert [Browser().get(url).status_code for url in for_staff] == [403] * 3
    assert [Browser().get(url).status_code >= 400 for url in for_players] == [new_player_links] * 3
    night.report(match, by=referee)


def test_a_lone_tournament_takes_its_players_along_and_leaves_the_others_whole(anna, alma):
    handed, kept = Night(anna, 4, rounds=1), Night(anna, 2)
    handed.play()
    before, bob = handed.standings(), organiser("bob")
    alma.press("events/hand-over/", "bob", event=handed.id)
    assert Night.existing(bob, handed.id).standings() == before
    assert handed.refused("audit/", method="GET")[0] == 403
    directories = [{row["id"] for row in api.get("players/")["results"]} for api in (anna, bob)]
    assert directories == [{row["player"] for row in night.get("entries/")} for night in (kept, handed)]
    assert directories[0].isdisjoint(directories[1])
    call_command("verify")


def test_a_handover_that_cannot_work_says_why(anna, alma):
    season = Season(anna)
    assert "Hand the league over instead" in alma.press("events/hand-over/", "bob", event=season.night().id)
    assert "has been deleted" in alma.press("events/hand-over/", "bob", event="gone")
    alma.press("organisers/suspend/", "bob")
    assert "“bob” is suspended" in alma.press("events/hand-over/", "bob", event=season.league)


def test_a_tournament_that_is_taken_down_is_private_and_its_organiser_is_told_why(anna, alma, mailing):
    night, desk = Night(anna), signed_in("anna")
    assert "Give a reason" in alma.press("events/take-down/", event=night.id, reason=" ")
    alma.press("events/take-down/", event=night.id, reason=REASON)
    alma.press("events/take-down/", event=night.id, reason=REASON)
    assert [each.get(f"/t/{night.id}/").status_code for each in (Browser(), alma.browser)] == [403, 403]
    for page in ("", "settings/", "history/"):
        assert "It names &lt;b&gt;children" in text_of(desk.get(f"/t/{night.id}/desk/{page}"))
    assert [(email.to, REASON in email.body) for email in mail.outbox] == [(["anna@example.org"], True)]
    night.play(), night.patch("", name="Still mine")
    assert "children" not in text_of(night.phone(night.entries[0]).get(f"/t/{night.id}/me/"))
    for visibility in ("public", "unlisted"):
        assert night.refused("", {"visibility": visibility}, "PATCH") == (409, "taken_down")
    alma.press("events/lift-takedown/", event=night.id)
    assert night.get()["visibility"] == "private"
    night.patch("", visibility="public")
    assert Browser().get(f"/t/{night.id}/").status_code == 200


def test_no_night_of_a_league_that_is_taken_down_can_be_published(anna, alma):
    season, outside = Season(anna), Night(anna, 0)
    usual, unlisted, secret = (season.night(visibility=each) for each in ("public", "unlisted", "private"))
    alma.press("events/take-down/", event=season.league, reason=REASON)
    assert patch_league(season, visibility="public").json()["code"] == "taken_down"
    form = {"name": "Saloon", "time_zone": "UTC", "visibility": "public", "currency": "€"}
    assert "has to stay private" in text_of(signed_in("anna").post(f"/leagues/{season.league}/settings/", form))
    assert usual.refused("", {"visibility": "public"}, "PATCH")[1] == "taken_down"
    assert anna.refused(f"{season.path}tournaments/", {"name": "New", "visibility": "public"})[1] == "taken_down"
    assert anna.refused(f"{season.path}adopt/", {"tournament": outside.id})[1] == "taken_down"
    season.repeat(first_night="2099-01-01T20:00", nights=2), usual.post("use-as-template/")
    assert [night.get()["visibility"] for night in season.nights()] == ["private"] * 5
    alma.press("events/lift-takedown/", event=season.league)
    assert patch_league(season, visibility="public").status_code == 200
    assert [night.get()["visibility"] for night in (usual, unlisted, secret)] == ["public", "private", "private"]


def test_a_night_that_is_taken_down_does_not_follow_its_league_into_the_open(anna, alma):
    season = Season(anna, visibility="private")
    night = season.night()
    alma.press("events/take-down/", event=night.id, reason=REASON)
    following = anna.post(f"leagues/{season.league}/seasons/", {"name": "Next"})["id"]
    anna.post(f"seasons/{following}/adopt/", {"tournament": night.id})
    assert patch_league(season, visibility="public").status_code == 200
    assert night.get()["visibility"] == "private"


@pytest.mark.parametrize("whole_league", [False, True])
def test_an_export_of_what_was_taken_down_comes_back_taken_down_even_after_deletion(anna, alma, whole_league):
    season, innocent = Season(anna), Night(anna, 2)
    night = season.played("Ada Ben")
    earlier = Caller.in_process().get(f"{night.path}export.json")
    alma.press("events/take-down/", event=season.league if whole_league else night.id, reason=REASON)
    later = night.get("export.json")
    anna.call("DELETE", f"leagues/{season.league}/")
    for file in (earlier, later):
        copy = Night.existing(anna, anna.post("imports/", json.dumps(file))["id"])
        assert copy.get()["visibility"] == "private"
        assert copy.refused("", {"visibility": "public"}, "PATCH")[1] == "taken_down"
    assert anna.post("imports/", innocent.get("export.json"))["visibility"] == "public"


def test_the_list_names_private_events_and_shows_nothing_that_is_in_them(anna, alma):
    season = Season(anna, visibility="private", description="Behind the barn")
    hidden, shown = season.night(2, name="Secret night"), season.night(name="Ανοιχτή βραδιά", visibility="public")
    listed = alma.read("events/") + alma.read("events/?q=anna")
    assert "Saloon League" in listed
    assert not any(text in listed for text in ("Secret night", "Player 1", "Behind the barn", hidden.id))
    assert all(shown.id in alma.read(f"events/?q={sought}") for sought in ("ΒΡΑΔΙΑ", f"https://x.test/t/{shown.id}/"))
