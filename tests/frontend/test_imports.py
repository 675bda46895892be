import html
import json
import re
from base64 import b64encode

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.clients import PEOPLE, ROSTER, SAMPLES, Night, organiser, text_of
from tests.support.leagues import Season
from tournaments.exchange.spreadsheets import write_xlsx

WORKBOOK = write_xlsx([["Ονοματεπώνυμο", "E-mail", "Σύλλογος"], *(list(person.values()) for person in PEOPLE)], "x")


def import_file(desk, url, data, **choices):
    preview = desk.post(url, {"file": SimpleUploadedFile("players", data)}).text
    desk.post(f"{url}confirm/", {"rows": carried(preview, "rows"), **choices})
    return preview


def carried(page, name):
    return html.unescape(re.search(f'name="{name}" value="(.*?)"', page)[1])


def sample(name):
    return (SAMPLES / "rosters" / f"{name}.csv").read_bytes()


def clubs(night):
    return {entry["name"]: entry["club"] for entry in night.get("entries/")}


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
    assert (page["X-Frame-Options"], "X-Frame-Options" in embed, "/desk/" in text_of(embed)) == ("DENY", False, False)
    assert re.search(r'og:title" content="Tuesday night".*\n.*content="Sign-up is open · .* · The Saloon"', page.text)


@pytest.mark.parametrize(
    ("name", "players", "remark"),
    [
        (
            "closing-notes",
            {"Ada Finch": "Owls", "Ben Oake": "Larks"},
            "“Made by the results server” is taken for a note",
        ),
        ("team-number", {"Ada Finch": "Northfield", "Ben Oake": "Southbank"}, "team_name"),
        ("cancelled-ticket", {"Ada Finch": ""}, "Ben Oake is left out, because the list says “Not Attending”"),
        ("school", {"Μαρία Δούκα": "Δ1", "Νίκος Ρήγας": "Δ1", "Ζωή Καλλή": "Ε2"}, "Ηλικία"),
        (
            "lone-remark",
            dict.fromkeys(["Ada Finch", "Ben Oake", "Cy Marsh", "Dee Lund", "Eli Holt", "Fay Berg"], ""),
            "Keep a table near the door",
        ),
    ],
)
def test_other_tools_exports_are_read_and_the_preview_shows_what_is_not_used(anna, desk, name, players, remark):
    night = Night(anna, 0)
    assert remark in import_file(desk, f"/t/{night.id}/desk/players/import/", sample(name))
    assert clubs(night) == players


def test_greek_and_latin_names_in_windows_1253_are_text(anna):
    data = sample("mixed-names-1253")
    rows = Night(anna, 0).post("roster/", {"file": b64encode(data).decode(), "dry_run": True})
    assert [row["name"] for row in rows] == data.decode("cp1253").splitlines()[1:]


def test_the_api_names_the_rows_that_it_leaves_out(anna):
    rows = Night(anna, 0).post("roster/", {"text": sample("cancelled-ticket").decode()})
    assert [(row["name"], row["kind"]) for row in rows] == [("Ada Finch", "new"), ("Ben Oake", "left_out")]


@pytest.mark.parametrize(
    ("data", "kinds", "players"),
    [
        (sample("school"), ["name", "club"], {"Μαρία Δούκα": "Δ1", "Νίκος Ρήγας": "Δ1", "Ζωή Καλλή": "Ε2"}),
        ("Δούκα\tΕλένη\nΓαλάνης\tΝίκος".encode(), ["last", "first"], {"Ελένη Δούκα": "", "Νίκος Γαλάνης": ""}),
    ],
    ids=["a class as the club", "an unclear list"],
)
def test_the_organiser_can_say_what_each_column_holds(anna, desk, data, kinds, players):
    night = Night(anna, 0)
    url = f"/t/{night.id}/desk/players/import/"
    table = carried(desk.post(url, {"file": SimpleUploadedFile("a", data)}).text, "table")
    preview = desk.post(url, {"table": table, **{f"column{at}": kind for at, kind in enumerate(kinds)}}).text
    desk.post(f"{url}confirm/", {"rows": carried(preview, "rows")})
    assert clubs(night) == players


@pytest.mark.parametrize(("same", "records"), [(True, 2), (False, 3)])
def test_a_known_name_with_a_new_club_is_asked_about_also_when_pasted(anna, desk, same, records):
    season = Season(anna)
    season.played([{"name": "Ada Finch", "club": "Owls"}, {"name": "Ben"}])
    night = season.night()
    preview = desk.post(f"/t/{night.id}/desk/players/", {"roster": "Ada Finch\tLarks"}).text
    assert ("Same person?" in preview, clubs(night)) == (True, {})
    answer = season.players()["Ada Finch"] if same else "namesake"
    desk.post(f"/t/{night.id}/desk/players/import/confirm/", {"rows": carried(preview, "rows"), "row0": answer})
    directory = anna.get(f"leagues/{season.league}/players/")["results"]
    assert (clubs(night), len(directory)) == ({"Ada Finch": "Larks"}, records)


@pytest.mark.parametrize(("kind", "language"), [("csv", "en"), ("xlsx", "el")])
def test_our_own_entries_sheet_keeps_its_aliases(anna, kind, language):
    night = Night(anna, [{"name": "Ada Lovelace"}, {"name": "Ben"}])
    anna.call("PATCH", f"entries/{night.entries[0]}/", {"alias": "The Countess"})
    sheet = anna.raw("GET", f"{night.path}entries.{kind}", **{"Accept-Language": language}).content
    copy = Night(organiser("bob"), 0)
    copy.post("roster/", {"file": b64encode(sheet).decode()})
    assert [(entry["name"], entry["label"]) for entry in copy.get("entries/")] == [
        ("Ada Lovelace", "The Countess"),
        ("Ben", "Ben"),
    ]
