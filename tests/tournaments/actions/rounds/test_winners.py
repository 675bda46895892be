"""The right player wins, also when the field changes."""

from random import Random

import pytest

from tests.support.clients import Browser, Night
from tests.support.leagues import Season

ROUND_ROBIN = {"format": "round_robin", "table_size": 2}


def play_by_strength(night, round_=None):
    """Whoever was entered earlier wins."""
    for match in (round_ or night.draw())["matches"]:
        strongest_first = sorted(match["seats"].values(), key=night.entries.index)
        night.report(match, [3 * strongest_first.index(entry) for entry in match["seats"].values()])


def finish(night):
    while night.get()["status"] != "finished":
        play_by_strength(night)
    return night.standings()


def test_a_free_round_scores_nothing_after_somebody_sat_out(anna):
    night = Night(anna, 6, stages=[ROUND_ROBIN])
    play_by_strength(night)
    anna.post(f"entries/{night.entries[2]}/sit-out/")
    rows = finish(night)
    assert [rows[entry]["points"] for entry in night.entries] == [15, 12, 9, 6, 3, 0]


def test_an_awarded_bye_in_a_round_robin_is_worth_a_win(anna):
    night = Night(anna, 4, stages=[ROUND_ROBIN])
    anna.post(f"entries/{night.entries[3]}/bye/")
    assert finish(night)[night.entries[3]]["points"] == 3


@pytest.mark.fuzz
@pytest.mark.parametrize("seed", range(16))
def test_whoever_beats_everybody_wins_a_round_robin_however_the_field_changes(anna, seed):
    random = Random(seed)
    night = Night(anna, random.randint(5, 7), stages=[{**ROUND_ROBIN, "table_size": random.choice([2, 2, 3])}])
    for change in random.sample(["drop", "sit-out", "late"], 2):
        play_by_strength(night)
        if change == "late":
            night.entries.insert(random.choice([0, 3]), night.post("entries/", [{"name": "Late"}])[0]["id"])
        else:
            anna.post(f"entries/{random.choice(night.entries[2:])}/{change}/")
    assert next(iter(finish(night))) == night.entries[0]


@pytest.mark.parametrize("run", range(4))
def test_group_mates_do_not_meet_in_the_semi_finals(anna, run):
    night = Night(anna, 8, stages=[{**ROUND_ROBIN, "groups": 2}, {"format": "knockout", "table_size": 2, "players": 4}])
    met = [set(match["seats"].values()) for _ in range(3) for match in night.play()["matches"]]
    assert [set(match["seats"].values()) in met for match in night.draw()["matches"]] == [False, False]


def test_only_the_final_gives_a_season_its_podium_and_a_second_one_needs_a_tick(anna, desk):
    season = Season(anna)
    season.played("Ada Ben Cy Dee"), season.played("Dee Cy", weight=0)
    page, new_final = f"/seasons/{season.id}/", {"players": 2, "table_size": 2}
    assert Browser().get(page).context["podium"] == []
    final = Night.existing(anna, desk.post(f"{page}final/", new_final)["Location"].split("/")[2])
    final.entries = [entry["id"] for entry in final.get("entries/")]
    play_by_strength(final)
    assert [row["label"] for row in Browser().get(page).context["podium"]] == ["Ada", "Ben"]
    assert "has a final already" in desk.post(f"{page}final/", new_final).text
    assert desk.post(f"{page}final/", {**new_final, "second": "on"}).status_code == 302


def test_a_tie_that_a_seed_decides_is_explained_on_the_slip_the_bracket_and_the_podium(anna, desk):
    night = Night(anna, 2, stages=[{"format": "knockout", "table_size": 2}])
    (match,) = night.draw()["matches"]
    assert "A shared place goes to the better seed" in desk.get(f"/t/{night.id}/desk/print/slips/").text
    night.report(match, (4, 4), reason="time")
    assert "Tie: by seed" in desk.get(f"/t/{night.id}/stages/1/").text
    assert "the better seed is the champion" in desk.get(f"/t/{night.id}/standings/").text


def test_printed_standings_say_whether_the_round_is_over(anna, desk):
    night = Night(anna)
    night.play()
    assert "After round 1" in desk.get(f"/t/{night.id}/desk/print/standings/").text
    night.draw()
    assert "During round 2" in desk.get(f"/t/{night.id}/desk/print/standings/").text


def test_a_player_who_is_still_in_a_bracket_has_no_overall_place_yet(anna):
    night = Night(anna, 4, stages=[{"format": "knockout", "table_size": 2}])
    match = night.draw()["matches"][0]
    night.report(match)
    pages = [night.phone(entry).get(f"/t/{night.id}/me/").text for entry in match["seats"].values()]
    assert ["Overall place" in page for page in pages] == [False, True]
