"""The code at the door of open play."""

import re
from datetime import timedelta

import pytest
from django.test import Client, RequestFactory
from django.utils import timezone

from tests.support.children import CHILDREN, confirm, surnames_in
from tests.support.clients import Night, text_of
from tests.support.leagues import Season
from tests.support.open_play import OpenEvening
from tournaments.accounts.links import league_code_url
from tournaments.models import League

MARIA = CHILDREN[0]


def door_key(night):
    return night.get("check-in-code/")["key"]


def walk_in(night, name, key, **fields):
    return Client().post(f"/t/{night.id}/sign-up/?key={key}", {"name": name, **fields}, follow=True)


def offers(response):
    """The address and the entry of the "That is me" button."""
    return re.findall(r'(?s)action="(/check-in/[^"]+)".*? name="join" value="(\w+)"', text_of(response))


def names(night):
    return [entry["name"] for entry in night.get("entries/")]


def test_a_name_at_the_door_joins_the_queue_although_sign_up_is_closed(anna):
    evening = OpenEvening(anna, 0, check_in=True)
    walk_in(evening, "Early", door_key(evening))
    evening.open()
    assert "You are in the queue" in text_of(walk_in(evening, "Zoe", door_key(evening)))
    assert (sorted(names(evening)), len(evening.queue()["waiting"])) == (["Early", "Zoe"], 2)


def test_the_door_lets_nobody_in_with_a_wrong_key_or_when_time_is_up(anna):
    evening = OpenEvening(anna, 0).open()
    assert "Sign-up is closed" in text_of(walk_in(evening, "Zoe", "wrong"))
    evening.post("rounds/1/close-queue/")
    assert "Sign-up is closed" in text_of(walk_in(evening, "Zoe", door_key(evening)))
    assert "Time is up" in Client().get(f"/check-in/?key={door_key(evening)}").text
    assert names(evening) == []


def test_the_door_of_a_night_in_rounds_does_not_open_sign_up(anna):
    night = Night(anna, 0)
    assert "Sign-up is closed" in text_of(walk_in(night, "Zoe", door_key(night)))


def test_somebody_with_no_personal_link_leaves_and_joins_again_by_name(anna):
    evening = OpenEvening(anna, 1).open()
    door, (entry,) = f"/check-in/?key={door_key(evening)}", evening.queue()["waiting"]
    for button, waiting in [("leave", []), ("leave", []), ("join", [entry]), ("join", [entry])]:
        assert Client().post(door, {button: entry}).url == door
        assert evening.queue()["waiting"] == waiting


@pytest.mark.parametrize(
    ("short_names", "confirmed", "typed"),
    [(False, False, "Μαρία Παπαδοπούλου"), (True, False, "μαρια παπαδοπουλου"), (True, True, "Μαρία Π")],
)
def test_somebody_who_types_their_name_again_is_offered_their_place_in_the_queue(anna, short_names, confirmed, typed):
    evening = OpenEvening(anna, [MARIA], short_names=short_names).open()
    if confirmed:
        confirm(evening)
    anna.post(f"entries/{evening.entries[0]}/leave-queue/")
    ((door, entry),) = offers(walk_in(evening, typed, door_key(evening)))
    Client().post(door, {"join": entry})
    assert (names(evening), evening.queue()["waiting"]) == ([MARIA["name"]], evening.entries)


def test_the_door_asks_the_same_of_the_right_surname_and_a_wrong_one_and_lets_another_child_in(anna):
    confirm(evening := OpenEvening(anna, [MARIA], short_names=True).open())
    key = door_key(evening)
    assert offers(walk_in(evening, "Μαρία Παπαδοπούλου", key)) == offers(walk_in(evening, "Μαρία Παπαδάκη", key)) != []
    assert surnames_in(text_of(walk_in(evening, "Μαρία Παπαδάκη", key))) == set()
    walk_in(evening, "Μαρία Παπαδάκη", key, namesake="")
    assert len(names(evening)) == 2


def test_only_the_code_at_the_door_offers_a_place_in_the_queue(anna):
    evening = OpenEvening(anna, [MARIA], sign_up_open=True)
    page = walk_in(evening, MARIA["name"], "")
    assert ("signed up already" in page.text, door_key(evening) in page.text) == (True, False)


def test_the_desk_merges_a_child_who_has_played_with_their_second_entry_at_a_table_that_has_not_begun(anna, desk):
    evening = OpenEvening(anna, CHILDREN[:4], rules={"patience_seconds": 0}, short_names=True).open()
    maria = evening.entries[0]
    for entry in evening.entries:
        anna.post(f"entries/{entry}/leave-queue/")
    evening.report(evening.queue()["matches"][0], (0, 3, 6, 9))
    walk_in(evening, MARIA["name"], door_key(evening), namesake="")
    second = evening.get("entries/")[-1]["id"]
    evening.post("matches/", {"entries": [second, *evening.entries[1:]]})
    desk.post(f"/entries/{second}/same-person/")
    assert [entry["id"] for entry in evening.get("entries/")] == evening.entries
    assert (list(evening.tables().values()), evening.standings()[maria]["played"]) == ([set(evening.entries)], 1)


def test_the_desk_puts_a_name_that_is_entered_already_back_in_the_queue(anna, desk):
    evening = OpenEvening(anna, [MARIA]).open()
    anna.post(f"entries/{evening.entries[0]}/leave-queue/")
    page = desk.post(f"/t/{evening.id}/desk/players/", {"roster": MARIA["name"], "present": ""})
    (address,) = re.findall(r'formaction="([^"]+/queue/)"', text_of(page))
    desk.post(address)
    assert evening.queue()["waiting"] == evening.entries


def test_a_player_is_offered_a_break_instead_of_leaving_and_the_door_offers_nothing_that_it_refuses(anna):
    evening = OpenEvening(anna, [MARIA]).open()
    phone, key = evening.phone(evening.entries[0]), door_key(evening)
    assert "can-leave" not in text_of(phone.get(f"/t/{evening.id}/me/"))
    anna.post(f"entries/{evening.entries[0]}/drop/")
    for page in map(text_of, (phone.get(f"/check-in/?key={key}"), walk_in(evening, MARIA["name"], key))):
        assert ('name="join"' in page, "Ask at the desk" in page) == (False, True)


@pytest.mark.parametrize(("ahead", "is_open"), [(timedelta(days=3), False), (timedelta(minutes=20), True)])
def test_the_door_and_the_leagues_code_let_people_in_only_once_arrivals_have_begun(anna, ahead, is_open):
    season = Season(anna, visibility="public")
    anna.call("PATCH", f"leagues/{season.league}/", {"code_checks_in": True})
    starts_at = (timezone.now() + ahead).isoformat()
    night = season.night(stages=[{"format": "open_play", "minutes": 120}], starts_at=starts_at)
    night.patch("", sign_up_open=False)
    key = door_key(night)
    walk_in(night, "Zoe", key)
    led_to = Client().get(league_code_url(RequestFactory().get("/"), League.objects.get())).url
    assert (bool(names(night)), key in led_to) == (is_open, is_open)


def test_the_door_of_a_private_evening_says_where_the_tables_are_shown(anna):
    evening = OpenEvening(anna, 1, visibility="private").open()
    assert "on the screen and at the desk" in text_of(Client().get(f"/check-in/?key={door_key(evening)}"))
