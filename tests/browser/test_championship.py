import pytest
from playwright.sync_api import expect

from tests.support.clients import PEOPLE, Night
from tests.support.pages import press, press_again


def await_round(desk, number, tables):
    expect(desk.locator("#step")).to_contain_text(f"Round {number}: {tables} table{'s' * (tables > 1)} still playing")


def type_slips(desk, number, tables, answer=""):
    """Whoever sits at N wins, and the others follow clockwise. A bracket's later tables ask for an `answer`."""
    await_round(desk, number, tables)
    sizes = {
        card.locator("h3").inner_text().split()[1]: card.locator("li").count()
        for card in desk.locator("#round .table[id]:not(.done)").all()
    }
    desk.locator("#slip").get_by_label("Table").click()
    for table, size in sizes.items():
        desk.keyboard.type(" ".join([table, "0", "3", "6", "9"][: size + 1]) + "\n" + answer)


def test_150_players_a_cut_to_16_and_a_semi_final_corrected_after_the_final_was_seated(venue):
    desk = venue.desk
    desk.goto("/new/")
    desk.get_by_role("textbox", name="Name").fill("Panhellenic Championship")
    desk.get_by_label("Players, roughly").fill("150")
    desk.get_by_label("Minutes to play").fill("90")
    expect(desk.locator("#preset-championship")).to_contain_text("6 rounds (3, then the best 16)")
    expect(desk.locator("#preset-championship input")).to_be_checked()
    venue.look(desk, "new-championship")
    press(desk, "Create, and add players")
    names = [f"{first['name'].split()[0]} {last['name'].split()[1]}" for first in PEOPLE[:10] for last in PEOPLE[:15]]
    desk.get_by_label("Names").fill("\n".join(names))
    press(desk, "Add players")
    watcher = venue.phone(desk.url.replace("desk/", "stages/2/"))
    expect(watcher.locator("#card-final")).to_contain_text("2nd of table 2")

    press(desk, "Start round 1")
    type_slips(desk, 1, 38)
    night = Night.existing(venue.api, desk.url.split("/")[4])
    for number in (2, 3):
        press(desk, f"Start round {number}")
        await_round(desk, number, 38)
        night.play(night.round(number))
    expect(desk.locator("#qualifiers li")).to_have_count(16)
    venue.look(desk, "desk-cut")
    press(desk, "Start round 4")
    type_slips(desk, 4, 4)
    await_round(desk, 5, 2)
    expect(desk.get_by_role("heading", name="Round 5 · Semi-finals")).to_be_visible()
    wrong, right = desk.locator("#table-5-1 .name").all_inner_texts()[1:3]
    type_slips(desk, 5, 2, answer="y")
    await_round(desk, 6, 1)
    expect(watcher.locator("#card-final .ready")).to_contain_text(wrong)

    desk.get_by_role("navigation", name="Rounds").get_by_role("link", name="5").click()
    desk.locator("#table-5-1").get_by_role("link", name="Correct").click()
    desk.get_by_label(f"Cards left: {wrong}").fill("6")
    desk.get_by_label(f"Cards left: {right}").fill("3")
    desk.get_by_label("Reason").fill("Second and third were the wrong way round")
    press(desk, "Preview the correction")
    expect(desk.get_by_text(f"{right} in place of {wrong}.")).to_be_visible()
    desk.get_by_label("Reseat them").check()
    venue.look(desk, "correction-dependents")
    press_again(desk, "Apply the correction")
    expect(watcher.locator("#card-final")).to_contain_text(right)
    expect(watcher.locator("#card-final")).not_to_contain_text(wrong)

    watcher.get_by_role("button", name=right).first.tap()
    press(desk, "Desk")
    type_slips(desk, 6, 1, answer="y")
    expect(watcher.locator(".podium li")).to_have_count(2)
    expect(watcher.locator("#bracket-rounds button.followed")).to_have_count(3)
    venue.look(watcher, "bracket-phone-rounds")
    press(watcher, "Show the whole bracket")
    expect(watcher.locator("button.followed:visible")).to_have_count(3)
    expect(watcher.locator("path.followed")).to_have_count(2)
    venue.look(watcher, "bracket-phone")
    desk.goto(watcher.url)
    venue.look(desk, "bracket-laptop")
    press(watcher, "Standings")
    expect(watcher.locator("tbody tr")).to_have_count(150)
    venue.look(watcher, "standings-overall")
    assert venue.installation.run("verify").returncode == 0


@pytest.mark.parametrize(
    ("name", "players", "stage", "shown"),
    [
        ("bracket-64", 64, {"format": "knockout", "table_size": 2, "third_place": True}, "1st of table 1"),
        ("bracket-double", 13, {"format": "double_elimination", "table_size": 2, "reset": True}, "Lower bracket"),
        ("bracket-threes", 20, {"format": "knockout", "table_size": 3}, "Semi-finals"),
        ("cross-table", 11, {"format": "round_robin", "table_size": 2, "groups": 2}, "Group 2"),
        ("schedule", 14, {"format": "mixer", "games": 2}, "Round 4"),
    ],
)
def test_each_format_has_its_page(venue, name, players, stage, shown):
    night = Night(venue.api, PEOPLE[:players] if players < 23 else players, stages=[stage], max_tables=12)
    night.play()
    night.standings()
    phone = venue.phone(f"/t/{night.id}/stages/1/")
    expect(phone.locator("main")).to_contain_text(shown)
    venue.look(phone, f"{name}-phone")
    for end in ("stages/1/", "", "standings/", "about/", "desk/", "desk/stages/"):
        assert venue.desk.goto(f"/t/{night.id}/{end}").ok
        venue.look(venue.desk, f"{name}-{end.replace('/', '')}")


def test_the_organiser_shapes_stages_scoring_and_the_draw_on_the_pages(venue):
    night, desk = Night(venue.api, PEOPLE[:12]), venue.desk
    desk.goto(f"/t/{night.id}/desk/stages/")
    press(desk, "Add a stage")
    second = desk.locator("#stage-2")
    second.get_by_label("Format").select_option("double_elimination")
    second.get_by_label("2", exact=True).check()
    second.get_by_label("Replay a final").check()
    second.get_by_label("Seeding").select_option("manual")
    second.get_by_role("button", name="Save").click()
    venue.look(desk, "desk-stages")
    press(desk, "Set the seeds")
    desk.get_by_label("Μαρία Βλάχου").fill("1")
    venue.look(desk, "desk-seeds")
    press(desk, "Save")
    press(desk, "Settings")
    desk.get_by_text("Points and tie-breaks").click()
    desk.get_by_label("My own").check()
    desk.get_by_label("At a table of 4").fill("5 3 1,5 0")
    desk.get_by_label("Tie-break 4").select_option("head_to_head")
    venue.look(desk, "desk-settings")
    press(desk, "Save")
    press(desk, "Players")
    press(desk, "Μαρία Βλάχου")
    desk.get_by_label("Always at table").fill("3")
    desk.get_by_label("Νίκος Γαλάνης").check()
    venue.look(desk, "desk-player")
    press(desk, "Save")
    expect(desk.get_by_text("Saved.")).to_be_visible()
    saved, maria = night.get(), night.get("entries/")[1]
    assert (saved["points"]["4"], saved["tiebreaks"][-1]) == ([5, 3, 1.5, 0], "head_to_head")
    assert saved["stages"][1].items() >= {"format": "double_elimination", "table_size": 2, "reset": True}.items()
    assert (maria["seed"], maria["pinned_table"], maria["apart_from"]) == (1, 3, [night.entries[2]])
