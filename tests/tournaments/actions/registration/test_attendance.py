import re
from unittest.mock import patch

import pytest
from django.core import mail

from tests.support.clients import Browser, Caller, Night, seated
from tests.support.leagues import Season, at
from tournaments.accounts.organisers import find_or_create
from tournaments.models import OutgoingEmail


def sign_up(night, name, **more):
    return Caller.in_process().post(f"{night.path}sign-up/", {"name": name, **more})


def statuses(night):
    return {entry["label"]: entry["status"] for entry in night.get("entries/")}


def test_the_waiting_list_moves_up_in_order_when_a_place_is_free(anna):
    night = Night(anna, 0, capacity=2, sign_up_open=True)
    ada, *_ = [sign_up(night, name) for name in ("Ada", "Ben", "Cy", "Dee", "Eve")]
    Caller.in_process(ada["key"]).post(f"{night.path}withdraw/")
    assert statuses(night) == {"Ben": "active", "Cy": "active", "Dee": "waiting", "Eve": "waiting"}
    night.patch("", capacity=3)
    assert (len(seated(night.draw())), len(night.standings()), statuses(night)["Eve"]) == (3, 3, "waiting")
    assert not night.get()["sign_up_open"]


@pytest.mark.parametrize("format_", ["swiss", "mixer", "round_robin", "knockout", "double_elimination"])
def test_only_those_present_are_drawn_and_listed(anna, public, format_):
    night = Night(anna, 6, stages=[{"format": format_}], check_in=True)
    key = night.get("check-in-code/")["key"]
    assert public.refused("check-ins/", {"key": key, "entry": night.entries[0]}) == (409, "check_in_closed")
    night.patch("", check_in_open=True)
    public.post("check-ins/", {"key": key, "entry": night.entries[0]})
    for entry in night.entries[1:5]:
        night.referee().post(f"entries/{entry}/check-in/")
    anna.post(f"entries/{night.entries[4]}/check-out/")
    assert set(seated(night.play())) == set(night.standings()) == set(night.entries[:4])
    late = anna.raw("POST", f"entries/{night.entries[5]}/check-in/")
    assert late.status_code == (200 if format_ in ("swiss", "mixer", "round_robin") else 409)


def test_a_name_is_enough_to_be_the_same_player_next_week_and_a_namesake_is_told_apart(anna, public):
    season = Season(anna)
    season.played("Ada Ben")
    night = season.night(sign_up_open=True)
    assert sign_up(night, " ADA ", email="ada@example.org", club="Gulch")["claim"] is None
    assert public.refused(f"{night.path}sign-up/", {"name": "Ada"}) == (409, "already_entered")
    assert sign_up(night, "Ada", namesake=True)["claim"]
    assert list(statuses(night)) == ["Ada (#1)", "Ada (#2)"]
    assert {row["email"] for row in anna.get(f"leagues/{season.league}/players/")["results"]} == {""}
    third = season.night(sign_up_open=True)
    choice = public.raw("POST", f"{third.path}sign-up/", {"name": "Ada"}).json()
    assert (choice["code"], len(choice["players"])) == ("ambiguous_name", 2)
    sign_up(third, "Ada", player=choice["players"][0]["id"])
    assert third.get("entries/")[0]["player"] == choice["players"][0]["id"]


def test_mail_confirms_promotes_reminds_once_and_tells_of_a_move(anna, mailing):
    with at("2026-10-12T12:00"):
        (night,) = Season(anna).repeat(first_night="2026-10-18T20:00", nights=1, sign_up_days=7, capacity=2)
        first, _, _ = [sign_up(night, name, email=f"{name}@example.org") for name in ("a", "b", "c")]
        anna.call("DELETE", f"entries/{first['id']}/")
    with at("2026-10-17T17:00"), at("2026-10-17T17:01"):
        night.patch("", starts_at="2026-10-19T17:00Z")
    assert [(letter.to[0][0], letter.subject.replace("Autumn #1", "…")) for letter in mail.outbox] == [
        *((name, "You are signed up for …") for name in "ab"),
        ("c", "You are on the waiting list for …"),
        ("c", "A place is free: you are in …"),
        *((name, "Reminder: …") for name in "bc"),
        *((name, "… has moved") for name in "bc"),
    ]
    assert "Sunday 18 October 2026, 20:00" in mail.outbox[0].body
    assert f"https://bullets.test/me/?key={first['key']}" in mail.outbox[0].body


def test_mail_is_in_the_language_of_the_sign_up(anna, public, mailing):
    night = Night(anna, 0, sign_up_open=True, starts_at="2099-10-18T17:00Z", time_zone="Europe/Athens")
    public.post(f"{night.path}sign-up/", {"name": "Ίρις", "email": "i@example.org"}, **{"Accept-Language": "el"})
    assert "Κυριακή 18 Οκτωβρίου 2099, 20:00" in mail.outbox[0].body
    assert re.findall("[A-Za-z]{3,}", re.sub(r"https\S+|Europe/Athens|Tuesday night", "", mail.outbox[0].body)) == []


def test_a_letter_outlasts_a_mail_server_that_is_down(anna, mailing):
    with patch("tournaments.events.mail_server.send_mail", side_effect=ConnectionRefusedError):
        sign_up(Night(anna, 0, sign_up_open=True), "Ada", email="ada@example.org")
    assert (mail.outbox, OutgoingEmail.objects.count()) == ([], 1)
    with at("2099-01-01T00:00"):
        assert (len(mail.outbox), OutgoingEmail.objects.count()) == (1, 0)


def test_with_no_mail_server_nothing_is_queued(anna):
    sign_up(Night(anna, 0, sign_up_open=True), "Ada", email="ada@example.org")
    assert (mail.outbox, OutgoingEmail.objects.count()) == ([], 0)


def test_a_forgotten_password_is_reset_by_a_link_that_works_once(anna, mailing):
    user = find_or_create("anna")
    user.email = "anna@example.org"
    user.save()
    answers = [Browser().post("/password/", {"who": who}).status_code for who in ("ANNA@example.org", "nobody")]
    (link,) = [re.search(r"/password/\S+", letter.body)[0] for letter in mail.outbox]
    answers += [Browser().post(link, {"password": "a new saloon door"}).status_code for _ in range(2)]
    assert answers == [302, 302, 302, 403]
    assert Browser().login(username="anna", password="a new saloon door")


def test_an_alias_is_the_same_player_every_night(anna, public):
    season = Season(anna)
    for night in (season.night(sign_up_open=True) for _ in range(2)):
        sign_up(night, "Ada Lovelace", alias="The Countess")
        assert (
            public.refused(f"{night.path}sign-up/", {"name": "Anybody", "alias": "the countess"})[1]
            == "already_entered"
        )
    assert list(season.players()) == ["Ada Lovelace"]


def test_signing_up_brings_nothing_out_of_a_private_tournament(anna):
    Night(anna, [{"name": "Maria", "club": "Secret"}], visibility="private")
    night = Night(anna, 0, sign_up_open=True)
    sign_up(night, "maria")
    assert night.get("entries/")[0]["club"] == ""


def test_a_sign_up_needs_a_name_and_waits_its_turn_even_after_round_1(anna, public):
    night = Night(anna, 3, capacity=2)
    night.draw()
    night.patch("", sign_up_open=True)
    assert public.refused(f"{night.path}sign-up/", {"player": "zzz"}) == (400, "invalid")
    assert sign_up(night, "Late")["status"] == "waiting"


def test_a_sign_up_form_sent_twice_acts_once_and_strangers_keys_do_not_collide(anna, public):
    night, phone = Night(anna, 0, sign_up_open=True), Browser()
    for name in ("Ben", "Cy"):
        phone.post(f"/t/{night.id}/sign-up/", {"name": "Ada", "namesake": "", "once": "x"})
        public.post(f"{night.path}sign-up/", {"name": name}, **{"Idempotency-Key": "1"})
    assert list(statuses(night)) == ["Ada", "Ben", "Cy"]


def test_a_corrected_address_replaces_the_one_given_at_sign_up(anna):
    entry = sign_up(Night(anna, 0, sign_up_open=True), "Ada", email="typo@example.org")["id"]
    assert anna.call("PATCH", f"entries/{entry}/", {"email": "ada@example.org"})["email"] == "ada@example.org"


def test_a_regular_is_recognised_surname_first_and_is_asked_about_a_second_address(anna, public):
    season = Season(anna)
    season.played([{"name": "Ελένη Δούκα"}, {"name": "Zoe", "email": "z@example.org"}])
    night, zoe = season.night(sign_up_open=True), {"name": "Zoe", "email": "work@example.org"}
    sign_up(night, "ΔΟΥΚΑ ΕΛΕΝΗ")
    (offered,) = public.raw("POST", f"{night.path}sign-up/", zoe).json()["players"]
    sign_up(night, **zoe, player=offered["id"])
    assert {entry["player"] for entry in night.get("entries/")} == set(season.players().values())


def test_letting_in_from_the_waiting_list_ahead_of_the_night_gives_a_place_and_a_mail(anna, desk, mailing):
    night = Night(anna, 0, capacity=2, sign_up_open=True, check_in=True, starts_at="2099-10-18T17:00Z")
    *_, cy, dee = [sign_up(night, name, email=f"{name}@example.org") for name in ("Ada", "Ben", "Cy", "Dee")]
    for _ in range(2):
        desk.post(f"/entries/{cy['id']}/let-in/")
    assert (mail.outbox[-1].to, mail.outbox[-1].subject[:15]) == (["Cy@example.org"], "A place is free")
    night.patch("", check_in_open=True)
    anna.post(f"entries/{dee['id']}/check-in/")
    assert (statuses(night)["Cy"], statuses(night)["Dee"]) == ("expected", "active")


def test_players_hear_of_a_cancellation_and_of_its_undoing(anna, mailing):
    night = Night(anna, 0, sign_up_open=True)
    phone = night.phone(sign_up(night, "Ada", email="ada@example.org")["id"])
    night.patch("", cancelled=True)
    page = phone.get(f"/t/{night.id}/me/").text
    assert ("This tournament is cancelled" in page, "You are entered" in page) == (True, False)
    night.patch("", cancelled=False)
    assert [letter.subject for letter in mail.outbox[1:]] == [
        "Tuesday night is cancelled",
        "Tuesday night takes place after all",
    ]
