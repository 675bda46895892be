import html
import json
import re
from base64 import b64encode

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.clients import PEOPLE, ROSTER, SAMPLES, Browser, Night, organiser
from tests.support.leagues import Season
from tournaments.accounts.organisers import find_or_create
from tournaments.spreadsheets import write_xlsx

WORKBOOK = write_xlsx([["Ονοματεπώνυμο", "E-mail", "Σύλλογος"], *(list(person.values()) for person in PEOPLE)], "x")


@pytest.fixture
def desk(anna):
    browser = Browser()
    browser.force_login(find_or_create("anna"))
    return browser


def import_file(desk, url, data, **choices):
    preview = desk.post(url, {"file": SimpleUploadedFile("players", data)}).text
    desk.post(f"{url}confirm/", {"rows": html.unescape(re.search(r'name="rows" value="(.*?)"', preview)[1]), **choices})
    return preview


@pytest.mark.parametrize("data", [WORKBOOK, ROSTER.encode("utf-16")], ids=["xlsx", "utf-16"])
def test_importing_twice_adds_nobody_twice_to_a_league_or_to_its_night(anna, desk, data):
    season = Season(anna)
    night = season.night()
    for url in 2 * [f"/leagues/{season.league}/players/import/"] + 2 * [f"/t/{night.id}/desk/players/import/"]:
        import_file(desk, url, data)
    assert [{part: entry[part] for part in PEOPLE[0]} for entry in night.get("entries/")] == PEOPLE
    assert len(anna.get(f"leagues/{season.league}/players/")["results"]) == len(PEOPLE)


def test_a_preview_saves_nothing_and_asks_about_a_repeated_name(anna, desk):
    night = Night(anna, 0)
    url = f"/t/{night.id}/desk/players/import/"
    assert 'name="row2"' in desk.post(url, {"roster": "Ada\nBen\nAda"}).text
    assert night.get("entries/") == []
    import_file(desk, url, b"Ada\nBen\nAda", row2="namesake")
    assert [entry["label"] for entry in night.get("entries/")] == ["Ada (#1)", "Ben", "Ada (#3)"]


def test_every_bad_row_is_named_and_nobody_is_entered(anna, desk):
    night, data = Night(anna, 0), b"name,email\nAda,nowhere\nBen,\nCy,@"
    page = desk.post(f"/t/{night.id}/desk/players/import/", {"file": SimpleUploadedFile("a.csv", data)}).text
    refusal = anna.raw("POST", f"{night.path}roster/", {"file": b64encode(data).decode()}).json()
    assert (re.findall(r"Row (\d)", page), [row["row"] for row in refusal["rows"]]) == (["2", "4"], [2, 4])
    assert night.get("entries/") == []


def test_a_log_uploaded_to_a_table_gives_its_result_once(anna, desk):
    (match,) = Night(anna, 4).draw()["matches"]
    name, state = next(
        each
        for each in json.loads((SAMPLES / "games" / "expected.json").read_text()).items()
        if each[1]["finished"] and len(each[1]["places"]) == 4
    )
    game, data = f"games/{match['games'][0]}/", (SAMPLES / "games" / name).read_bytes()
    assert "Line 1" in desk.post(f"/{game}log/", {"log": SimpleUploadedFile("a", b"nonsense")}, follow=True).text
    desk.post(f"/{game}log/", {"log": SimpleUploadedFile("a", data)})
    logged = anna.get(game)
    assert logged["state"]["places"] == state["places"]
    assert anna.post(f"{game}log/", {"text": data.decode()}) == {
        "kept": False,
        "seq": logged["seq"],
        "state": logged["state"],
    }


def test_a_download_can_be_imported_on_the_page_and_through_the_api(anna, desk):
    night = Night(anna)
    night.play()
    data = anna.raw("GET", f"{night.path}export.json").content
    by_page = desk.post("/import/", {"file": SimpleUploadedFile("a.json", data)})["Location"].split("/")[2]
    bob = organiser("bob")
    for copy in (Night.existing(anna, by_page), Night.existing(bob, bob.post("imports/", data.decode())["id"])):
        assert [row["name"] for row in copy.standings().values()] == [row["name"] for row in night.standings().values()]


def test_only_embeds_can_be_framed_and_links_have_previews(anna, desk):
    night = Night(anna, venue="The Saloon", sign_up_open=True)
    page, embed = desk.get(f"/t/{night.id}/"), desk.get(f"/t/{night.id}/embed/standings/")
    assert (page["X-Frame-Options"], "X-Frame-Options" in embed, "/desk/" in embed.text) == ("DENY", False, False)
    assert re.search(r'og:title" content="Tuesday night".*\n.*content="Sign-up is open · .* · The Saloon"', page.text)
