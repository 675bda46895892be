import pytest
from django.core.cache import cache
from django.core.management import call_command

from tests.support.clients import Browser, Night
from tournaments.accounts.organisers import create_first_organiser, setup_key
from tournaments.models import League, Referee, Tournament, User

ACCOUNT = {"username": "anna", "password": "high noon at the café"}


@pytest.fixture
def browser(db):
    cache.clear()
    return Browser()


def test_the_first_run_link_works_once(browser):
    assert browser.post("/setup/?key=guess", ACCOUNT).status_code == 403
    link = f"/setup/?key={setup_key()}"
    assert "too common" in browser.post(link, {**ACCOUNT, "password": "password"}).text
    assert "Load the demo" in browser.post(link, ACCOUNT, follow=True).text
    assert Browser().post(link, {**ACCOUNT, "username": "mallory"}).status_code == 403
    assert [user.username for user in User.objects.all()] == ["anna"]


def test_a_demo_loaded_by_command_goes_to_the_first_organiser(browser):
    call_command("demo")
    browser.post(f"/setup/?key={setup_key()}", ACCOUNT)
    browser.post(f"/leagues/{League.objects.get().pk}/delete/")
    assert not Tournament.objects.exists()


def test_passwords_are_taken_only_on_loopback_or_over_https(browser):
    create_first_organiser(**ACCOUNT)
    phone = Browser(REMOTE_ADDR="192.0.2.7")
    assert "not encrypted" in phone.post("/sign-in/", ACCOUNT).text
    assert phone.post("/sign-in/", ACCOUNT, secure=True).status_code == 302
    assert browser.post("/sign-in/", ACCOUNT).status_code == 302


def test_guessing_passwords_is_cut_short(browser):
    statuses = [browser.post("/sign-in/", ACCOUNT).status_code for _ in range(41)]
    assert (set(statuses[:20]), 429 in statuses) == ({200}, True)


def test_a_referee_joins_once_and_the_key_is_not_passed_on(anna, browser):
    night = Night(anna)
    link = f"/join/?key={night.get('referee-links/')[0]['key']}"
    assert browser.get(link)["Referrer-Policy"] == "strict-origin"
    assert browser.post(link, {"name": "Rena"})["Location"] == f"/t/{night.id}/referee/"
    assert browser.get(link).status_code == 302
    assert [referee.name for referee in Referee.objects.all()] == ["Rena"]
