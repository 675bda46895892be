from collections import Counter

import pytest

from tests.support.clients import PEOPLE, Night, command, events_of, result, seated


def test_a_night_of_23_ends_with_a_champion_and_even_shares(anna):
    night = Night(anna, PEOPLE, rounds=4)
    rounds = [night.play() for _ in range(4)]
    matches = [match for round_ in rounds for match in round_["matches"]]
    assert all(sorted(seated(round_)) == sorted(night.entries) for round_ in rounds)
    assert Counter(len(match["seats"]) for match in matches) == {4: 20, 3: 4}
    firsts = Counter(match["seats"][match["first"]] for match in matches)
    assert sorted(firsts.values()) == [1] * 22 + [2]
    assert len({entry for match in matches if len(match["seats"]) == 3 for entry in match["seats"].values()}) == 12
    rows = list(night.standings().values())
    assert sum(row["points"] for row in rows) == 23 * 4 * 1.5
    assert (night.get()["status"], night.get("standings/")["champion"]) == ("finished", rows[0]["entry"])
    assert night.refused("rounds/") == (409, "no_rounds_left")


def test_an_odd_field_at_twos_passes_the_bye_around_and_sits_opposite(anna):
    night = Night(anna, players=5, rounds=5, table_size=2)
    rounds = [night.play() for _ in range(5)]
    assert sorted(entry for round_ in rounds for entry in round_["byes"]) == sorted(night.entries)
    assert {tuple(match["seats"]) for round_ in rounds for match in round_["matches"]} == {("N", "S")}
    assert sum(row["points"] for row in night.standings().values()) == 5 * 9


def test_a_round_is_refused_until_it_is_due(anna):
    assert Night(anna, players=1).refused("rounds/") == (409, "too_few_players")
    night = Night(anna)
    assert night.refused("rounds/", {"number": 2}) == (409, "wrong_round")
    first = night.draw(number=1)
    night.report(first["matches"][0])
    assert night.refused("rounds/") == (409, "results_missing")
    night.report(first["matches"][1])
    assert night.round(1)["status"] == "finished"
    night.draw(draft=True)
    assert night.refused("rounds/") == (409, "round_pending")


def test_a_draft_is_for_staff_only_and_has_no_games_until_published(anna, public):
    night = Night(anna)
    draft = night.draw(draft=True)
    assert (draft["status"], [match["games"] for match in draft["matches"]]) == ("draft", [[], []])
    assert public.get(night.path + "rounds/1/")["matches"] == []
    night.post("rounds/1/publish/")
    assert seated(public.get(night.path + "rounds/1/")) == seated(draft)


def test_a_draft_shows_the_repeats_that_a_swap_makes(anna):
    night = Night(anna, players=4, table_size=2)
    one, met = night.play()["matches"][0]["seats"].values()
    draft = night.draw(draft=True)
    assert draft["fairness"]["repeats"] == []
    (opponent,) = next({*m["seats"].values()} - {one} for m in draft["matches"] if one in m["seats"].values())
    assert len(night.post("rounds/2/swap/", {"one": met, "other": opponent})["fairness"]["repeats"]) == 2


def test_a_draft_that_the_field_has_outgrown_is_not_published(anna):
    night = Night(anna)
    night.draw(draft=True)
    anna.post(f"entries/{night.entries[0]}/drop/")
    assert night.refused("rounds/1/publish/") == (409, "draft_outdated")
    night.post("rounds/1/redraw/")
    assert sorted(seated(night.post("rounds/1/publish/"))) == sorted(night.entries[1:])


def test_a_round_can_be_withdrawn_only_while_it_has_no_result(anna):
    night = Night(anna)
    night.draw()
    assert night.post("rounds/1/withdraw/")["status"] == "draft"
    assert night.get()["status"] == "open"
    night.report(night.post("rounds/1/publish/")["matches"][0])
    assert night.refused("rounds/1/withdraw/") == (409, "round_has_results")
    assert night.refused("rounds/1/", method="DELETE") == (409, "round_published")


def test_a_result_for_a_withdrawn_table_is_kept_but_does_not_count(anna):
    night = Night(anna)
    match = night.draw()["matches"][0]
    night.post("rounds/1/withdraw/")
    late = command(result(match))
    assert anna.refused(events_of(match), late) == anna.refused(events_of(match), late) == (409, "game_void")
    assert anna.get(f"games/{match['games'][0]}/")["state"]["finished"]
    assert [line["action"] for line in night.trail()[:2]] == ["late_result", "withdrawn"]
    assert {row["points"] for row in night.standings().values()} == {0}


def test_swapping_two_unstarted_tables_leaves_a_finished_one_alone(anna):
    night = Night(anna, players=16)
    done, other, third, fourth = night.draw()["matches"]
    night.report(done)
    reported = night.round(1)["matches"][0]
    after = night.post("rounds/1/swap/", {"one": third["seats"]["E"], "other": fourth["seats"]["N"]})["matches"]
    assert after[:2] == [{**done, "finished": True, "players": reported["players"]}, other]
    assert (after[2]["seats"]["E"], after[3]["seats"]["N"]) == (fourth["seats"]["N"], third["seats"]["E"])
    assert anna.get(f"games/{after[2]['games'][0]}/")["state"]["players"] == after[2]["seats"]
    assert (
        night.refused("rounds/1/swap/", {"one": done["seats"]["N"], "other": other["seats"]["N"]})[1] == "table_started"
    )


def test_a_drop_shrinks_a_table_and_a_latecomer_fills_it(anna):
    night = Night(anna)
    full, match = night.draw()["matches"]
    anna.post(f"entries/{match['seats']['E']}/drop/")
    assert len(night.post("rounds/1/unseat/", {"entry": match["seats"]["E"]})["matches"][1]["seats"]) == 3
    assert night.refused("rounds/1/seat/", {"entry": match["seats"]["E"], "table": 2}) == (400, "not_playing")
    late = night.post("entries/", [{"name": "Late"}])[0]["id"]
    assert night.refused("rounds/1/seat/", {"entry": late, "table": 1}) == (409, "table_full")
    after = night.post("rounds/1/seat/", {"entry": late, "table": 2})["matches"]
    assert (after[0], after[1]["seats"]["W"]) == (full, late)


def test_an_opponent_left_alone_gets_a_bye_until_somebody_comes(anna):
    night = Night(anna, players=4, table_size=2)
    leaver, alone = night.draw()["matches"][1]["seats"].values()
    assert night.post("rounds/1/unseat/", {"entry": leaver})["byes"] == [alone]
    assert night.standings()[alone]["points"] == 3
    again = night.post("rounds/1/seat/", {"entry": leaver, "table": 2})
    assert (again["byes"], len(seated(again)), night.standings()[alone]["points"]) == ([], 4, 0)


def test_rounds_can_be_added_and_removed_mid_event(anna):
    night = Night(anna, rounds=3)
    night.play()
    night.play()
    night.draw(draft=True)
    assert night.refused("stages/1/", {"rounds": 1}, "PATCH") == (409, "rounds_played")
    night.patch("stages/1/", rounds=2)
    assert (night.get()["status"], len(night.get("rounds/"))) == ("finished", 2)
    night.patch("stages/1/", rounds=3)
    assert (night.get()["status"], night.draw()["number"]) == ("running", 3)


@pytest.mark.parametrize("players", [2, 3, 5, 6, 7, 9])
@pytest.mark.parametrize("table_size", [2, 3, 4])
def test_a_small_field_plays_on_when_repeats_cannot_be_avoided(anna, players, table_size):
    night = Night(anna, players=players, rounds=3, table_size=table_size)
    for round_ in [night.play() for _ in range(3)]:
        assert sorted(seated(round_) + round_["byes"]) == sorted(night.entries)
