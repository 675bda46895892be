import re

from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP
from tests.support.clients import Night
from tests.support.pages import press
from tests.support.schools import CLASSES, SURNAMES, school_list


def test_120_children_from_a_spreadsheet_to_their_diplomas(venue):
    desk = venue.desk
    desk.goto("/new/")
    desk.get_by_label("Name", exact=True).fill("Σχολικό πρωτάθλημα 3ου Δημοτικού Πάτρας")
    desk.get_by_label("Players, roughly").fill("120")
    desk.get_by_label("Rounds", exact=True).fill("2")
    expect(desk.locator("#preset-school")).to_contain_text("2 rounds")
    desk.locator("#preset-school").click()
    press(desk, "Create, and add players")
    press(desk, "Import a spreadsheet")
    sheet = {"name": "school.csv", "mimeType": "text/csv", "buffer": school_list(120).encode("cp1253")}
    desk.get_by_label("A spreadsheet").set_input_files(sheet)
    desk.locator("main button.primary").click()
    expect(desk.get_by_label("Ηλικία")).to_have_value("category")
    desk.get_by_role("button", name="Import", exact=True).click()
    desk.get_by_role("link", name="First name first").click()
    press(desk, "Confirm these names")
    expect(desk.locator("#step")).to_contain_text("Ready to start")
    night = Night.existing(venue.api, re.search(r"/t/(\w+)/", desk.url)[1])
    home = f"/t/{night.id}/"

    desk.goto(f"{home}desk/settings/")
    desk.get_by_text("Teams and categories").click()
    desk.get_by_label("Categories").fill("8-9, 10+")
    desk.get_by_label("Draw each category apart").check()
    venue.look(desk, "school-settings")
    press(desk, "Save")
    press(desk, "Start round 1")
    expect(desk.locator("#step")).to_contain_text("31 tables still playing")
    desk.goto(f"{home}desk/print/pairings/")
    press(desk, "A page for each: Class")
    expect(desk.locator(".page-heading h2")).to_have_text([f"Class {name}" for name in CLASSES])
    venue.look(desk, "school-lists")

    parent = venue.phone(f"/language/el/?back={home}teams/")
    night.play(night.round(1))
    night.play()
    night.standings()
    expect(parent.locator(".teams tbody th")).to_have_text([row["club"] for row in night.get("teams/")["rows"]])
    venue.look(parent, "school-teams")
    press(parent, "10+")
    expect(parent.locator(".ranked tbody tr")).to_have_count(51)
    assert not any(surname in parent.content() for surname in SURNAMES)
    venue.look(parent, "school-category")
    screen = venue.device(LAPTOP, f"{home}screen/")
    expect(screen.locator(".slide.shown")).to_contain_text("Category 8-9")
    expect(screen.locator("#slide-teams-1 tr")).to_have_count(len(CLASSES))

    desk.goto(f"{home}desk/")
    expect(desk.locator(".podium")).to_have_count(2)
    venue.look(desk, "school-finished")
    desk.locator("#step").get_by_role("link", name="Diplomas").click()
    expect(desk.locator(".diploma")).to_have_count(120)
    winner = next(iter(night.standings("?category=8-9")))
    name = next(entry["name"] for entry in night.get("entries/") if entry["id"] == winner)
    diploma = desk.locator(".diploma", has=desk.get_by_text(name, exact=True))  # Άννα is part of Ιωάννα.
    expect(diploma).to_contain_text("1st place in the category 8-9")
    assert len(re.findall(rb"/Type /Page\b", desk.pdf(prefer_css_page_size=True))) == 120
