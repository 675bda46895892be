"""Who is who: hidden names, shared records, erasure, and phones that hold several players."""

import re

import pytest

from tests.support.clients import Browser, Night, organiser, signed_in
from tests.support.leagues import Season

HIDDEN = {"name": "Ada Lovelace", "alias": "The Countess", "email": "ada@example.org"}


def sign_up(phone, night, **form):
    return phone.post(f"/t/{night.id}/sign-up/", form, follow=True).text


def labels(night):
    return [entry["label"] for entry in night.get("entries/")]


@pytest.fixture
def season(anna):
    """A league in which Ada has signed up under an alias, from `season.phone`."""
    season = Season(anna)
    season.phone, season.first = Browser(), season.night(sign_up_open=True)
    season.page = sign_up(season.phone, season.first, **HIDDEN)
    return season


def test_her_phone_signs_her_up_under_the_alias_by_her_name_or_in_one_tap(season):
    typed, tapped = season.night(sign_up_open=True), season.night(sign_up_open=True)
    sign_up(season.phone, typed, name="LOVELACE ADA")
    offer = season.phone.get(f"/t/{tapped.id}/sign-up/").text
    sign_up(season.phone, tapped, player=re.search(r'value="(\w+)">Sign up as The Countess', offer)[1])
    assert (labels(typed), labels(tapped), len(season.players())) == (["The Countess"], ["The Countess"], 1)


def test_her_account_is_recognised_on_another_phone(anna, season):
    key = anna.get(f"players/{season.players()['Ada Lovelace']}/claim-link/")["key"]
    organiser("ada").post("claims/", {"key": key})
    night = season.night(sign_up_open=True)
    sign_up(signed_in("ada"), night, name="Ada Lovelace")
    assert (labels(night), len(season.players())) == (["The Countess"], 1)


@pytest.mark.parametrize("more", [{}, {"email": "ada@example.org"}, {"namesake": ""}, {"alias": "ada lovelace"}])
def test_from_elsewhere_the_name_is_not_published_and_the_alias_is_not_revealed(season, more):
    night = season.night(sign_up_open=True)
    answer = sign_up(Browser(), night, name="Ada Lovelace", **more)
    assert "You are shown as “Guest 1”" in answer
    assert not re.search("Countess|Lovelace", answer)
    assert labels(night) == ["Guest 1"]


def test_a_link_that_was_got_by_typing_an_alias_proves_nothing(season):
    stranger, nights = Browser(), [season.night(sign_up_open=True) for _ in range(2)]
    sign_up(stranger, nights[0], name="The Countess")
    sign_up(stranger, nights[1], name="Ada Lovelace")
    assert [labels(night) for night in nights] == [["The Countess"], ["Guest 1"]]


@pytest.mark.parametrize(
    ("answer", "label", "records"), [("same-person", "The Countess", 1), ("namesake", "Guest 1", 2)]
)
def test_the_desk_says_who_it_is_and_is_asked_once(anna, desk, season, answer, label, records):
    night = season.night(sign_up_open=True)
    sign_up(Browser(), night, name="Ada Lovelace")
    question = "Is Ada Lovelace the player whom everybody knows as The Countess?"
    assert question in desk.get(f"/t/{night.id}/desk/").text
    for _ in range(2):
        assert desk.post(f"/entries/{night.get('entries/')[0]['id']}/{answer}/").status_code == 302
    assert (labels(night), len(anna.get(f"leagues/{season.league}/players/")["results"])) == ([label], records)
    page = desk.get(f"/t/{night.id}/desk/")
    assert (page.status_code, question in page.text) == (200, False)


@pytest.mark.parametrize("in_league", [True, False])
def test_the_same_person_signed_up_twice_keeps_one_entry(anna, desk, in_league):
    night = Season(anna).night(sign_up_open=True) if in_league else Night(anna, 0, sign_up_open=True)
    sign_up(Browser(), night, **HIDDEN), sign_up(phone := Browser(), night, name="Ada Lovelace")
    desk.post(f"/entries/{night.get('entries/')[1]['id']}/same-person/")
    assert labels(night) == ["The Countess"]
    assert "<h2>The Countess</h2>" in phone.get(f"/t/{night.id}/me/").text


@pytest.mark.parametrize(("whose", "earlier"), [("same", "Kostas Mavros"), ("other", "Kostas")])
def test_renaming_a_shared_record_asks_whether_it_is_the_same_person(anna, desk, whose, earlier):
    old, new = (Night(anna, [{"name": "Kostas"}]) for _ in range(2))
    url = f"/entries/{new.entries[0]}/edit/"
    assert "shared with another tournament: Tuesday night" in desk.get(url).text
    assert "Say whether this is the same person" in desk.post(url, {"name": "Kostas Mavros"}).text
    assert labels(new) == ["Kostas"]
    desk.post(url, {"name": "Kostas Mavros", "whose": whose})
    assert (labels(old), labels(new)) == ([earlier], ["Kostas Mavros"])


def test_somebody_else_gets_none_of_the_first_players_details(anna, desk):
    first = {"name": "Kostas", "email": "k@example.org"}
    _, new = (Night(anna, [first]) for _ in range(2))
    desk.post(f"/entries/{new.entries[0]}/edit/", {**first, "name": "Kostas Mavros", "whose": "other"})
    assert [(entry["name"], entry["email"]) for entry in new.get("entries/")] == [("Kostas Mavros", "")]


def test_of_her_two_entries_the_one_that_is_checked_in_stays(anna, desk):
    night = Season(anna).night(sign_up_open=True, check_in=True)
    sign_up(Browser(), night, **HIDDEN), sign_up(Browser(), night, name="Ada Lovelace")
    guest = night.get("entries/")[1]["id"]
    anna.post(f"entries/{guest}/check-in/")
    desk.post(f"/entries/{guest}/same-person/")
    assert [(entry["id"], entry["label"]) for entry in night.get("entries/")] == [(guest, "The Countess")]


def test_a_roster_sent_by_a_program_publishes_no_hidden_name_and_a_guest_who_leaves_is_forgotten(anna, season):
    anna.call("PATCH", f"entries/{season.first.get('entries/')[0]['id']}/", {"email": "ada@example.org"})
    night = season.night()
    night.post("roster/", {"text": "Ada Lovelace,mum@example.org"})
    assert labels(night) == ["Guest 1"]
    anna.call("DELETE", f"entries/{night.get('entries/')[0]['id']}/")
    assert labels(season.night([{"name": "Ada Lovelace"}])) == ["The Countess"]


def test_switching_to_a_claimed_player_gives_the_phone_no_link_of_its_own(anna):
    night, eve = Season(anna).night("Ada Ben"), organiser("eve")
    path = f"players/{night.get('entries/')[0]['player']}/"
    eve.post("claims/", {"key": anna.get(f"{path}claim-link/")["key"]})
    phone = signed_in("eve")
    assert phone.post(f"/entries/{night.entries[0]}/show/", follow=True).status_code == 200
    anna.post(f"{path}release/")
    assert phone.get(f"/t/{night.id}/me/").status_code == 403


def test_a_merged_spelling_is_recognised_from_then_on(anna):
    season = Season(anna)
    season.played("Ada Ben"), season.played("Aida Cy")
    players = season.players()
    anna.post(f"players/{players['Ada']}/merge/", {"duplicate": players["Aida"]})
    assert labels(season.night("Aida")) == ["Ada"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Χρήστος Ξενάκης", "τον Χρήστο Ξενάκη"),
        ("Χρήστος Ξενάκης", "του ΧΡΗΣΤΟΥ Xenaki"),
        ("Μαρία Καλλή", "της Μαρίας Καλλής"),
        ("Kostas Papadopoulos", "του Κώστα Παπαδόπουλου"),
    ],
)
def test_erasing_finds_a_name_in_every_case_in_reasons_and_announcements(anna, name, text):
    night = Season(anna).played([{"name": name}, {"name": "Ben"}])
    anna.post(f"entries/{night.entries[1]}/adjust/", {"points": 1, "reason": text})
    night.patch("", announcement=text)
    anna.post(f"players/{night.get('entries/')[0]['player']}/erase/")
    article, first, last = text.split()
    export = anna.raw("GET", f"{night.path}export.json").text
    assert (export.count(f"{article} … …"), first in export, last in export) == (3, False, False)


def test_a_phone_with_two_players_switches_between_them_and_says_when_a_link_has_ended(anna):
    night = Night(anna, [{"name": "Ada"}, {"name": "Ben"}])
    (ada, ben), me = night.entries, f"/t/{night.id}/me/"
    phone = night.phone(ada)
    assert "Switch to Ada" in phone.get(f"/me/?key={night.player(ben).token}", follow=True).text
    assert "<h2>Ada</h2>" in phone.post(f"/entries/{ada}/show/", follow=True).text
    anna.post(f"entries/{ada}/new-link/")
    assert re.search("Ada has a new personal link.*Switch to Ben", phone.get(me).text, re.DOTALL)
    assert phone.post(f"/entries/{ada}/show/").status_code == 403
    assert "<h2>Ben</h2>" in phone.post(f"/entries/{ben}/show/", follow=True).text


def test_a_removed_co_organiser_cannot_use_the_links_that_he_saw(anna, desk, public):
    season, bob = Season(anna), organiser("bob")
    season.co_organiser(bob)
    night = season.night("Ada Ben")
    rena, his_phone = night.referee(), night.referee("Bob")
    link = bob.get(f"{night.path}referee-links/")[0]
    claim = {"key": bob.get(f"players/{season.players()['Ada']}/claim-link/")["key"]}
    anna.post(f"leagues/{season.league}/dismiss/", {"username": "bob"})
    assert public.refused("referees/", {"key": link["key"], "name": "Bob"}) == (403, "bad_link")
    assert bob.refused("claims/", claim) == (403, "bad_link")

    def listed():
        return re.findall(r"<b>(\w+)</b><small>Tuesday", desk.get(f"/leagues/{season.league}/settings/").text)

    assert listed() == ["Bob", "Rena"]
    desk.post(f"/referees/{link['referees'][1]['id']}/revoke/")
    assert listed() == ["Rena"]
    desk.post(f"/leagues/{season.league}/keep-referees/")
    assert listed() == []
    assert [each.raw("GET", f"{night.path}calls/").status_code for each in (rena, his_phone)] == [200, 403]
    assert [referee["name"] for referee in night.get("referee-links/")[0]["referees"]] == ["Rena"]
