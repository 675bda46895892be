"""Hidden names, shared phones and other tools' lists."""

from playwright.sync_api import expect

from tests.support.clients import SAMPLES, Night
from tests.support.leagues import Season
from tests.support.pages import press


def test_the_desk_resolves_a_sign_up_under_a_hidden_name(venue):
    season = Season(venue.api)
    season.night(sign_up_open=True).post("sign-up/", {"name": "Ada Lovelace", "alias": "The Countess"})
    night = season.night(sign_up_open=True)
    venue.desk.goto(f"/t/{night.id}/desk/")
    phone = venue.phone(f"/t/{night.id}/sign-up/")
    phone.get_by_label("Name", exact=True).fill("Ada Lovelace")
    phone.get_by_role("button", name="Sign up").tap()
    expect(phone.locator("#my-name")).to_contain_text("Guest 1")
    expect(venue.desk.get_by_text("whom everybody knows as The Countess")).to_be_visible()
    venue.look(venue.desk, "desk-same-person")
    press(venue.desk, "The same person")
    expect(phone.locator("#my-name")).to_contain_text("The Countess")


def test_an_open_page_never_turns_into_that_of_the_phones_other_player(venue):
    night = Night(venue.api, [{"name": "Ada"}, {"name": "Ben"}])
    ada, ben = night.get("entries/")
    phone = venue.phone(ada["url"])
    phone.goto(ben["url"])
    venue.look(phone, "me-two-players")
    venue.api.post(f"entries/{ben['id']}/new-link/")
    expect(phone.get_by_text("Ben has a new personal link")).to_be_visible()
    press(phone, "Switch to Ada")
    expect(phone.locator("#my-name")).to_contain_text("Ada")


def test_a_column_is_changed_in_the_preview(venue):
    night, desk = Night(venue.api, 0), venue.desk
    desk.goto(f"/t/{night.id}/desk/players/import/")
    desk.get_by_label("A spreadsheet").set_input_files(SAMPLES / "rosters" / "school.csv")
    press(desk, "Show a preview")
    desk.get_by_label("Τμήμα").select_option("Club, class or team")
    expect(desk.locator(".preview")).to_contain_text("Ε2")
    venue.look(desk, "import-columns")
    desk.get_by_role("button", name="Import").click()
    expect(desk.get_by_text("Added 3 players.")).to_be_visible()
    assert [entry["club"] for entry in night.get("entries/")] == ["Δ1", "Δ1", "Ε2"]
