import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.clients import PEOPLE, ROSTER, Browser, Night, events_of, text_of


def pages_of(night, match):
    ends = ["", "standings/", "about/", "referee/", "desk/", "desk/?seats", "desk/players/", "desk/history/"]
    ends += ["live/", "screen/", *(f"desk/print/{sheet}/" for sheet in ("pairings", "slips", "standings", "players"))]
    entry = match["seats"]["N"]
    return [
        *(f"/t/{night.id}/{end}" for end in ends),
        *(f"/entries/{entry}/", f"/entries/{entry}/edit/", f"/games/{match['games'][0]}/"),
    ]


@pytest.mark.parametrize(
    ("sought", "tables"), [("αγλαια", 1), ("ΖΕΡΒΑΣ γιαννης", 1), ("o’neill", 1), ("Eleni douka", 1), ("nobody", 0)]
)
def test_find_my_table_ignores_case_and_accents_without_javascript(anna, sought, tables):
    night = Night(anna, PEOPLE)
    night.draw()
    page = text_of(Browser().get(f"/t/{night.id}/", {"q": sought}))
    assert (page.count("data-table>"), page.count('class="found"')) == (tables, tables)


def test_a_namesake_is_never_shown_by_name_alone(anna, desk):
    night = Night(anna, [PEOPLE[0], PEOPLE[15], PEOPLE[1]], rounds=1)
    (match,) = night.play()["matches"]
    for url in pages_of(night, match):
        assert not re.search(r'Αλεξίου(?! \(|" maxlength)', text_of(desk.get(url))), url


def test_names_and_reasons_stay_text(anna, desk):
    markup = "</script><img src=x>"
    night = Night(anna, [{"name": f"{markup}{n}", "club": markup} for n in range(4)], name=markup, announcement=markup)
    match = night.play()["matches"][0]
    night.referee(markup).post(events_of(match), night.correction(match, (3, 0, 6, 9), reason=markup))
    night.draw()
    for url in ["/", f"/t/{night.id}/desk/share/", *pages_of(night, match)]:
        response = desk.get(url)
        assert (response.status_code, "<img src=x>" in response.text) == (200, False), url


def test_a_draft_is_on_no_public_page(anna):
    night = Night(anna)
    night.draw(draft=True)
    assert "Round 1 is not drawn yet" in Browser().get(f"/t/{night.id}/").text
    assert Browser().get(f"/t/{night.id}/rounds/1/").status_code == 404
    assert "No games yet" in Browser().get(f"/entries/{night.entries[0]}/").text


def test_pasting_a_roster_twice_adds_nobody_twice(anna, desk):
    night = Night(anna, players=0)
    assert desk.post(f"/t/{night.id}/desk/players/", {"roster": ROSTER}).status_code == 302
    assert (
        "The 23 names below are already entered" in desk.post(f"/t/{night.id}/desk/players/", {"roster": ROSTER}).text
    )
    assert len(night.get("entries/")) == 23


def test_a_bad_paste_enters_nobody_and_is_still_there(anna, desk):
    night = Night(anna, players=0)
    page = desk.post(f"/t/{night.id}/desk/players/", {"roster": "name,email\nAnna,\nBo,nowhere"}).text
    assert "Line 3" in page
    assert "Bo,nowhere" in page
    assert night.get("entries/") == []


def test_a_form_sent_twice_acts_once(anna, desk):
    night = Night(anna, round_minutes=10)
    night.draw()
    for _ in range(2):
        desk.post(f"/t/{night.id}/desk/rounds/1/clock/", {"once": "a", "operation": "extend", "minutes": 2})
    assert 660 < night.round(1)["clock"]["seconds_left"] <= 720


def test_a_refused_button_comes_back_with_the_reason_and_never_leaves_the_site(anna, desk):
    night = Night(anna)
    night.draw()
    response = desk.post(f"/t/{night.id}/desk/draw/", {"back": "//example.com/"}, follow=True)
    assert response.redirect_chain == [(f"/t/{night.id}/desk/", 302)]
    assert "Round 1 still lacks results. Tables still playing: 1, 2." in response.text


def test_pages_take_no_more_queries_for_a_larger_field(anna, desk):
    def queries(url):
        with CaptureQueriesContext(connection) as captured:
            desk.get(url)
        return len(captured)

    def counts(players):
        night = Night(anna, players=players)
        match = night.play()["matches"][0]
        night.draw()
        return [queries(url) for url in pages_of(night, match)]

    desk.get("/")  # The first page renews the session.
    assert counts(4) == counts(24)


def test_a_second_click_on_delete_leads_where_the_first_did(anna, desk):
    url = f"/t/{Night(anna).id}/desk/delete/"
    assert [desk.post(url, {"once": "x"}).get("Location") for _ in range(2)] == ["/", "/"]


def test_two_taps_that_arrive_with_no_session_seat_one_guest(public):
    table = public.post("tables/", {"players": 3})["id"]
    taps = [Browser(), Browser()]
    for tap in taps:
        tap.cookies["csrftoken"] = "a" * 32
        tap.post(f"/tables/{table}/seats/", {"name": "Ada", "once": "x"})
    assert [seat["name"] for seat in public.get(f"tables/{table}/")["seats"].values()] == ["Ada", "", ""]
    assert taps[0].session["guest"] == taps[1].session["guest"]
