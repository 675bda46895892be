"""Closing an account."""

import pytest

from tests.support.administrators import PASSWORD, Administrator, sign_in, with_password
from tests.support.clients import Night, organiser, signed_in, text_of
from tests.support.leagues import Season
from tournaments.accounts.actor import Actor
from tournaments.administration import handovers, log
from tournaments.models import Invitation, League, Player, Tournament, User

PAGE = "/account/close/"


def browser_of(name, **fields):
    with_password(name, **fields)
    return signed_in(name)


def close(browser, **fields):
    return text_of(browser.post(PAGE, {"current": PASSWORD, **fields}, follow=True))


def test_closing_needs_the_password_and_then_ends_every_way_in_and_frees_the_name(anna):
    laptop, phone = browser_of("anna", email="anna@example.org"), signed_in("anna")
    assert "not your password" in close(laptop, current="a guess")
    assert phone.get("/account/").status_code == 200
    assert "Your account is closed." in close(laptop)
    assert (phone.get("/account/").status_code, sign_in("anna").status_code) == (302, 200)
    assert anna.refused("leagues/", method="GET")[0] == 401
    assert "anna" not in str(list(User.objects.values()))


def test_a_league_passes_to_its_first_co_organiser_and_its_histories_still_read(anna, public):
    season, helpers = Season(anna), {name: organiser(name) for name in ("no-password", "zoe", "cleo")}
    for helper in helpers.values():
        season.co_organiser(helper)
    with_password("zoe"), with_password("cleo")
    night, to_come, points = season.played("Ada Ben"), season.night(starts_at="2099-01-01T20:00"), season.points()
    browser = browser_of("anna")
    assert "passes to its co-organiser zoe" in text_of(browser.get(PAGE))
    close(browser)
    season.api = night.api = to_come.api = zoe = helpers["zoe"]
    assert zoe.get(f"leagues/{season.league}/organisers/")[0] == {"username": "zoe"}
    assert (season.points(), to_come.get()["cancelled"]) == (points, False)
    latest = zoe.get(f"leagues/{season.league}/audit/")["results"][0]
    assert (latest["who"], latest["what"]) == ("Closed account", "Handed the league over to zoe.")
    assert night.trail()[-1]["who"] == night.get("export.json")["trail"][0]["author"] == "Closed account"


def test_with_nobody_to_take_over_results_stay_and_what_is_to_come_is_cancelled(anna, public, mailing, mailoutbox):
    season, alma = Season(anna), Administrator()
    season.played("Ada Ben")
    season.night([{"name": "Cy", "email": "cy@example.org"}], name="Next", starts_at="2099-01-01T20:00")
    Night(anna, 2, name="Lone")
    anna.post(f"leagues/{season.league}/invitations/")
    points, browser = season.points(), browser_of("anna")
    assert "2 events that have not begun are cancelled" in text_of(browser.get(PAGE))
    close(browser)
    season.api = public
    assert season.points() == points
    assert set(Tournament.objects.filter(cancelled=True).values_list("name", flat=True)) == {"Next", "Lone"}
    assert ([email.subject for email in mailoutbox], Invitation.objects.count()) == (["Next is cancelled"], 0)
    assert "Closed account" in alma.read("events/")
    handovers.hand_over(Actor(alma.user), League.objects.get(), alma.user)
    assert "without an organiser" in text_of(alma.browser.get(f"/leagues/{season.league}/history/"))


def test_a_co_organiser_leaves_the_league(anna):
    season = Season(anna)
    season.co_organiser(organiser("cleo"))
    close(browser_of("cleo"))
    assert anna.get(f"leagues/{season.league}/organisers/") == [{"username": "anna"}]


@pytest.mark.parametrize("is_organiser", [False, True])
@pytest.mark.parametrize(("fields", "name"), [({}, "Ada"), ({"erase_records": "on"}, "Former player")])
def test_a_claimed_record_keeps_its_results_and_loses_its_name_on_request(anna, is_organiser, fields, name):
    season = Season(anna)
    season.played("Ada Ben")
    browser = browser_of("lovelace", is_organiser=is_organiser)
    Player.objects.filter(name="Ada").update(account=User.objects.get(username="lovelace"))
    assert "Your account is closed." in close(browser, **fields)
    assert season.points() == {name: 100, "Ben": 0}
    assert not (Player.objects.exclude(account=None).exists())
    assert not (User.objects.filter(username="lovelace").exists())


def test_the_last_administrator_cannot_close_and_a_former_ones_log_still_reads(db):
    alma = Administrator()
    assert "only administrator" in close(alma.browser)
    with_password("bob")
    log.record(alma.user, "backup_restored", made="Monday")
    alma.press("organisers/appoint/", "bob")
    assert "Your account is closed." in close(alma.browser)
    status = text_of(signed_in("bob").get("/administration/status/"))
    assert "Closed account" in status
    assert "alma" not in status
