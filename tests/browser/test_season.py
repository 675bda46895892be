"""A season of eight weekly nights in Greek, from a spreadsheet to a final that is seeded from the table."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.utils import translation
from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP, PHONE
from tests.support.clients import PEOPLE, Night, eventually
from tests.support.pages import press
from tournaments.exchange.spreadsheets import write_xlsx

GREEK = {"locale": "el-GR", "timezone_id": "Europe/Athens"}


def el(text):
    with translation.override("el"):
        greek = translation.gettext(text)
    assert greek != text
    return greek


def plan_season(venue, desk):
    press(desk, el("New league"))
    desk.locator("[name=name]").fill("Λίγκα του Σαλούν")
    press(desk, el("Create, and plan a season"))
    soon = datetime.now(ZoneInfo("Europe/Athens")) + timedelta(minutes=30)
    fields = {
        "name": "Χειμώνας",
        "best_nights": 6,
        "first_night": f"{soon:%Y-%m-%dT%H:%M}",
        "rounds": 1,
        "capacity": 24,
    }
    for fold in ("Season table", "Each night's format", "Sign-up and check-in"):
        desk.locator("summary", has_text=el(fold)).click()
    for name, value in fields.items():
        desk.locator(f"[name={name}]").fill(str(value))
    venue.look(desk, "season-new")
    press(desk, el("Save"))
    expect(desk.get_by_text("Χειμώνας #5")).to_be_visible()


def import_players(venue, desk, folder):
    rows = [["Ονοματεπώνυμο", "E-mail", "Σύλλογος"], *(list(person.values()) for person in PEOPLE)]
    (folder / "παίκτες.xlsx").write_bytes(write_xlsx(rows, "Παίκτες"))
    press(desk, el("Import a spreadsheet"))
    desk.locator("[name=file]").set_input_files(folder / "παίκτες.xlsx")
    press(desk, el("Show a preview"))
    venue.look(desk, "season-preview")
    desk.get_by_role("button", name=el("Import")).click()
    expect(desk.get_by_role("heading", name="23 παίκτες")).to_be_visible()


def first_night(venue, desk, night):
    phone = venue.device({**PHONE, **GREEK}, f"/t/{night.id}/")
    press(phone, el("Sign up"))
    phone.locator("[name=name]").fill("σταυρου αγλαια")
    venue.look(phone, "season-sign-up")
    phone.get_by_role("button", name=el("Sign up")).tap()
    expect(phone.get_by_role("heading", name="Αγλαΐα Σταύρου")).to_be_visible()
    phone.goto(night.get("check-in-code/")["url"])
    venue.look(phone, "season-door")
    press(phone, el("I am here"))
    expect(phone.get_by_text(el("You are checked in"))).to_be_visible()

    desk.goto(f"/t/{night.id}/desk/players/")
    desk.get_by_text(el("Pick from the league's players")).click()
    for box in desk.locator("#regulars [name=player]").all()[:4]:
        box.check()
    desk.locator("#regulars [name=present]").uncheck()
    press(desk, el("Enter the ticked players"))
    desk.goto(f"/t/{night.id}/desk/check-in/")
    for left in (3, 2, 1):
        desk.locator("#arrivals .primary").first.click()
        expect(desk.locator("#arrivals .primary")).to_have_count(left)
    venue.look(desk, "season-check-in")
    (match,) = night.play()["matches"]
    assert len(match["seats"]) == 4
    return phone


def test_a_season_in_greek_from_a_spreadsheet_to_its_final(venue, tmp_path):
    desk = venue.device({**LAPTOP, **GREEK}, "/")
    desk.context.add_cookies(venue.desk.context.cookies())
    desk.reload()
    plan_season(venue, desk)
    league = desk.url.split("/")[-2]
    import_players(venue, desk, tmp_path)
    listed = eventually(lambda: venue.api.get(f"leagues/{league}/tournaments/")["results"])
    first, *others = (Night.existing(venue.api, night["id"]) for night in listed)
    phone, season = first_night(venue, desk, first), listed[0]["season"]

    phone.goto(f"/seasons/{season}/")
    for at, night in enumerate(others):
        night.post("entries/?present=true", PEOPLE[at : at + 8] + PEOPLE[15:])
        night.play()
    expect(phone.locator(".season thead a")).to_have_count(8)
    expect(phone.locator(".season s")).not_to_have_count(0)
    table = eventually(lambda: (found := venue.api.get(f"seasons/{season}/standings/"))["current"] and found)["rows"]
    expect(phone.locator(".season tbody a")).to_have_text([row["name"] for row in table])
    venue.look(phone, "season-table")

    desk.goto(f"/seasons/{season}/")
    press(desk, el("Hold a final"))
    press(desk, el("Create the final"))
    desk.wait_for_url("**/desk/")
    final = Night.existing(venue.api, desk.url.split("/")[-3])
    final.play(), final.play(final.round(2))
    players = {entry["id"]: entry["player"] for entry in final.get("entries/")}
    assert [players[entry] for entry in final.get("stages/1/")["seeds"]] == [row["player"] for row in table[:8]]
    expect(phone.locator(".champion")).to_contain_text(next(iter(final.standings().values()))["name"])
    for name, url in {"home": f"/leagues/{league}/", "profile": f"/players/{table[0]['player']}/"}.items():
        phone.goto(url), desk.goto(url)
        venue.look(phone, f"season-{name}"), venue.look(desk, f"season-{name}-laptop")
