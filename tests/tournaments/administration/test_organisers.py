import re
from datetime import timedelta
from importlib import import_module
from unittest.mock import patch

import pytest
from django.apps import apps
from django.contrib.auth.tokens import default_token_generator
from django.core import mail
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils import timezone

from frontend.personal.updates import OpenPage, find_outdated, page_frames
from tests.support.administrators import PASSWORD, Administrator, sign_in, with_password
from tests.support.clients import Browser, Night, organiser, signed_in, text_of
from tests.support.leagues import Season
from tournaments.accounts.actor import Actor
from tournaments.accounts.organisers import find_or_create
from tournaments.accounts.permissions import acting_entry
from tournaments.administration.organisers import administrators
from tournaments.models import AdministrationEntry, OrganiserInvitation, Player, Tournament, User


@pytest.fixture
def alma(anna):
    with_password("anna")
    return Administrator()


def link_in(text, path):
    return re.search(rf'/{path}/\?key=[^"<]+', text)[0]


def names(users):
    return sorted(user.username for user in users)


def register(link, name):
    browser = Browser()
    assert browser.post(link, {"username": name, "password": PASSWORD}).status_code == 302
    return browser


def test_in_existing_data_the_earliest_organiser_who_can_sign_in_becomes_the_administrator(db):
    find_or_create("script")
    with_password("player", is_organiser=False), with_password("gone", is_active=False)
    with_password("ada"), with_password("zoe")
    for days, name in enumerate(["ada", "zoe", "gone", "player", "script"]):
        User.objects.filter(username=name).update(date_joined=timezone.now() - timedelta(days=days))
    migration = import_module("tournaments.migrations.0010_administrators")
    migration.appoint_the_earliest_organiser(apps, connection.schema_editor())
    assert names(User.objects.filter(is_administrator=True)) == ["zoe"]


def test_the_first_password_set_by_command_makes_the_administrator_and_a_command_appoints_another(db):
    with patch("tournaments.management.commands.password.getpass", return_value=PASSWORD):
        call_command("password", "ada", create=True), call_command("password", "ben", create=True)
    assert names(administrators()) == ["ada"]
    call_command("appoint", "ben"), call_command("appoint", "ben")
    assert (names(administrators()), AdministrationEntry.objects.count()) == (["ada", "ben"], 2)
    find_or_create("script")
    for name, cause in {"script": "no password", "bem": "Known: ada, ben"}.items():
        with pytest.raises(CommandError, match=cause):
            call_command("appoint", name)


@pytest.mark.parametrize("button", ["suspend", "demote"])
def test_the_last_administrator_stays(alma, button):
    assert "“alma” is the only administrator" in alma.press(f"organisers/{button}/", "alma")
    alma.press("organisers/appoint/", "anna")
    alma.press(f"organisers/{button}/", "alma")
    assert names(administrators()) == ["anna"]


def test_an_invitation_makes_one_organiser_and_is_not_used_up_by_its_sender(alma):
    link = link_in(alma.press("organisers/invite/"), "organiser-invitation")
    alma.browser.post(link)
    assert register(link, "ben").get("/leagues/new/").status_code == 200
    assert Browser().post(link, {"username": "cy", "password": PASSWORD}).status_code == 403
    assert (names(administrators()), "Invited ben, who has accepted." in alma.read("status/")) == (["alma"], True)


def test_an_invitation_can_be_revoked_and_expires(alma):
    link = link_in(alma.press("organisers/invite/"), "organiser-invitation")
    alma.press("organisers/uninvite/", invitation=OrganiserInvitation.objects.get().pk)
    old = link_in(alma.press("organisers/invite/"), "organiser-invitation")
    OrganiserInvitation.objects.update(created_at=timezone.now() - timedelta(days=15))
    assert [Browser().get(each).status_code for each in (link, old)] == [403, 403]


def test_a_password_link_works_once_with_no_mail(alma):
    link = link_in(alma.press("organisers/", "anna"), "password")
    assert sign_in("anna").status_code == 302  # This also ends the link, as the password was not lost after all.
    assert Browser().get(link).status_code == 403
    link = link_in(alma.press("organisers/", "anna"), "password")
    assert [Browser().post(link, {"password": "new saloon door"}).status_code for _ in range(2)] == [302, 403]
    assert (sign_in("anna", "new saloon door").status_code, mail.outbox) == (302, [])


def test_a_password_link_of_an_earlier_release_still_works(alma):
    user = find_or_create("anna")
    assert Browser().get(f"/password/?key={user.pk}.{default_token_generator.make_token(user)}").status_code == 200


def test_a_suspension_ends_every_way_in_and_lifting_it_brings_back_only_the_password(anna, alma):
    desk, invitation = signed_in("anna"), anna.post(f"leagues/{Season(anna).league}/invitations/")["key"]
    links = [f"/invitation/?key={invitation}", link_in(alma.press("organisers/", "anna"), "password")]
    untouched = signed_in("anna").cookies
    alma.press("organisers/suspend/", "anna")
    assert "has suspended this account" in sign_in("anna").text
    assert "suspended" not in sign_in("anna", "a guess").text
    with pytest.raises(CommandError, match="suspended"):
        call_command("token", "anna")
    for _ in range(2):
        assert desk.get("/account/").status_code == 302
        assert anna.refused("players/", method="GET")[0] == 401
        assert [Browser().get(link).status_code for link in links] == [403, 403]
        alma.press("organisers/lift-suspension/", "anna")
        desk.cookies = untouched
    assert sign_in("anna").status_code == 302


def test_a_suspended_organiser_is_mailed_no_password_link(alma, mailing):
    with_password("anna", email="anna@example.org")
    alma.press("organisers/suspend/", "anna")
    assert Browser().post("/password/", {"who": "anna"}).status_code == 302
    assert mail.outbox == []


def test_a_night_carries_on_while_its_organiser_is_suspended(anna, alma):
    season = Season(anna)
    season.co_organiser(cleo := organiser("cleo"))
    night = season.night(4, rounds=1)
    (match,), referee = night.draw()["matches"], night.referee()
    alma.press("organisers/suspend/", "anna")
    night.report(match, by=referee)
    assert Night.existing(cleo, night.id).get()["status"] == "finished"


def test_sockets_that_remember_a_suspended_organiser_no_longer_treat_them_as_a_player(anna, alma):
    night = Night(organiser("bob"))
    Player.objects.filter(entries=night.entries[0]).update(account=(user := find_or_create("anna")))
    page, tournament = (
        OpenPage(night.entries[0], Actor(user), None, "en", night.get()["revision"]),
        Tournament.objects.get(),
    )
    assert page_frames(night.id, [page])[page]
    assert acting_entry(page.actor, tournament)  # This is who may move at an online table.
    alma.press("organisers/suspend/", "anna")
    assert find_outdated(night.id, [page]).pages == [page]
    assert (page_frames(night.id, [page])[page], acting_entry(page.actor, tournament)) == (None, None)


@pytest.mark.parametrize("button", ["suspend", "demote"])
def test_a_former_administrator_cannot_return_by_the_links_that_they_made(alma, button):
    ben = Administrator("ben")
    invitation = link_in(ben.press("organisers/invite/"), "organiser-invitation")
    password = link_in(ben.press("organisers/", "alma"), "password")
    alma.press(f"organisers/{button}/", "ben")
    assert [Browser().get(link).status_code for link in (invitation, password)] == [403, 403]


def test_the_administrator_decides_whether_an_invited_co_organiser_may_start_leagues(anna, alma):
    season = Season(anna)

    def invited(name):
        return register(f"/invitation/?key={anna.post(f'leagues/{season.league}/invitations/')['key']}", name)

    assert invited("ben").get("/leagues/new/").status_code == 200
    alma.press("organisers/co-organisers/")
    season.co_organiser(established := organiser("bob"))
    browser, api = invited("cy"), organiser("cy")
    assert [browser.get(page).status_code for page in ("/leagues/new/", "/new/", "/import/")] == [403] * 3
    assert "New league" not in text_of(browser.get("/"))
    for path in ("leagues/", "tournaments/", "imports/", "demo/"):
        assert api.refused(path, {"name": "Mine"}) == (403, "co_organiser_only")
    assert browser.get(f"/{season.path}new/").status_code == 200
    assert api.post(f"{season.path}tournaments/", {"name": "Extra night"})["id"]
    assert Season(established).league
    alma.press("organisers/own-events/", "cy", allowed="on")
    assert Season(api).league


def test_only_an_administrator_has_the_link_in_the_header(alma):
    assert 'href="/administration/"' in text_of(alma.browser.get("/"))
    assert 'href="/administration/"' not in text_of(signed_in("anna").get("/"))
