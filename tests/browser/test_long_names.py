"""Greek, long names and large text, on a phone, a projector and paper."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.support.clients import PEOPLE, Night
from tests.support.leagues import Season

ALIKE = [f"Κωνσταντίνος Παπα{end}" for end in ("κωνσταντίνου", "γεωργακόπουλος", "δημητρακόπουλος")]
GREEK_PHONE = {**PHONE, "locale": "el-GR"}
CUT_OFF = """(names) => names
  .filter((name) => name.scrollWidth > name.clientWidth || name.scrollHeight > name.clientHeight + 2)
  .map((name) => name.textContent)"""


def people(count):
    mixed = [f"{a['name'].split()[0]} {b['name'].split()[1]}" for a in PEOPLE[:14] for b in PEOPLE[:15]]
    return [{"name": name} for name in [*ALIKE, *mixed][:count]]


@pytest.fixture(scope="module")
def crowd(venue):
    night = Night(venue.api, people(200), round_minutes=15, announcement="Pizza after this round", max_tables=20)
    for match in night.draw()["matches"][:25]:
        night.report(match)
    night.standings()
    return night


def test_among_200_everybody_sees_their_whole_name_table_and_rank_within_30_seconds(venue, crowd):
    screen = venue.device({"viewport": {"width": 1920, "height": 1080}, "locale": "el-GR"}, "/rules/")
    screen.clock.install()
    screen.goto(f"/t/{crowd.id}/screen/")
    screen.clock.pause_at(screen.evaluate("Date.now()") / 1000 + 1)
    seconds_shown, rows = {}, {}
    for second in range(65):
        slide = screen.locator(".slide.shown")
        name = slide.get_attribute("id")
        if name not in seconds_shown:
            assert slide.locator(".who span").evaluate_all(CUT_OFF) == []
            assert slide.evaluate("(slide) => slide.scrollHeight <= slide.clientHeight + 1")
            rows[name] = slide.locator("tbody tr").all_inner_texts() if "names" in name else []
            venue.look(screen, f"projector-greek-{name}")
        seconds_shown.setdefault(name, []).append(second)
        screen.clock.fast_forward(1000)
    for seconds in (seconds for name, seconds in seconds_shown.items() if "names" in name):
        assert max(later - earlier for earlier, later in zip([0, *seconds], [*seconds, 64], strict=True)) <= 30
    lines = [line.split("\t") for slide in rows.values() for line in slide]
    assert sorted(line[0].strip() for line in lines) == sorted(person["name"] for person in people(200))
    assert all(re.match(r"\s*\d", line[1]) for line in lines)
    assert sorted(int(line[3]) for line in lines if line[3].strip()) == list(range(1, 101))


@pytest.mark.parametrize("sheet", ["pairings", "slips", "standings", "players"])
def test_every_printed_page_has_a_heading(venue, crowd, sheet):
    venue.desk.goto(f"/t/{crowd.id}/desk/print/{sheet}/")
    printed = len(re.findall(rb"/Type /Page\b", venue.desk.pdf(format="A4")))
    assert printed == venue.desk.locator(".page-heading").count() > 1


def test_the_desk_has_its_tools_at_the_top_and_a_search_for_players(venue, crowd):
    venue.desk.goto(f"/t/{crowd.id}/desk/")
    for tool in ("Projector", "Print", "Announcement"):
        expect(venue.desk.locator("#room").get_by_text(tool, exact=True)).to_be_in_viewport()
    venue.desk.goto(f"/t/{crowd.id}/desk/players/")
    venue.desk.get_by_label("Find a player").fill("παπαγεωργακ")
    expect(venue.desk.locator(".entries li:visible a")).to_have_text([ALIKE[1]])


def test_a_phone_has_one_row_of_tabs_and_cuts_no_name_also_with_large_text(venue):
    stages = [{"rounds": 1}, {"format": "knockout", "players": 16}]
    night = Season(venue.api).night(people(16), stages=stages)
    night.play()
    phone = venue.device(GREEK_PHONE, night.get("entries/")[0]["url"])
    night.play()
    expect(phone.locator("#tabs > a")).to_have_count(3)
    for end in ("me/", "", "standings/1/", "stages/2/"):
        phone.goto(f"/t/{night.id}/{end}")
        assert phone.locator("main").bounding_box()["y"] <= 112, end
        venue.look(phone, f"greek-{end.replace('/', '')}")
        phone.evaluate("document.documentElement.style.fontSize = '150%'")
        assert phone.locator(".name, .who a, .bracket-rounds .slot span").evaluate_all(CUT_OFF) == []
        venue.look(phone, f"greek-large-{end.replace('/', '')}")
    expect(phone.locator(".bracket-rounds section:visible")).to_have_attribute("data-round", "2")
    phone.locator("#bracket-bar a").first.tap()
    expect(phone.locator(".bracket-rounds .followed:visible")).to_contain_text(ALIKE[0])
