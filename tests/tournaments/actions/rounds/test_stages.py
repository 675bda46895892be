from collections import Counter
from itertools import combinations

import pytest

from tests.support.clients import PEOPLE, Night, command, events_of, result, seated


def pairs(rounds):
    tables = (sorted(match["seats"].values()) for round_ in rounds for match in round_["matches"])
    return Counter(pair for table in tables for pair in combinations(table, 2))


def sets(round_):
    return [set(match["seats"].values()) for match in round_["matches"]]


def play_all(night):
    rounds = []
    while night.get()["status"] != "finished":
        in_play = [round_["number"] for round_ in night.get("rounds/") if round_["status"] == "published"]
        rounds.append(night.play(night.round(in_play[0]) if in_play else None))
        assert rounds[-1]["status"] == "published"
    return rounds


def test_a_mixer_follows_its_schedule_and_is_redrawn_when_the_field_changes(anna):
    night = Night(anna, players=16, stages=[{"format": "mixer", "rounds": 5}])
    first = night.play()
    planned = night.get("stages/1/")["planned"]
    second = night.play()
    assert (len(planned), sets(second)) == (4, [set(table) for table in planned[0]["tables"]])
    anna.post(f"entries/{night.entries[0]}/drop/")
    rest = play_all(night)
    assert night.entries[0] not in [entry for round_ in rest for entry in seated(round_)]
    assert (len(rest), max(pairs([first, second, *rest]).values())) == (3, 1)


@pytest.mark.parametrize(("players", "table_size", "rounds"), [(5, 2, 5), (6, 2, 5), (9, 3, 4), (16, 4, 5)])
def test_in_a_round_robin_everybody_meets_everybody_once(anna, players, table_size, rounds):
    night = Night(anna, players=players, stages=[{"format": "round_robin", "table_size": table_size}])
    played = play_all(night)
    assert (len(played), pairs(played)) == (rounds, Counter(combinations(sorted(night.entries), 2)))


def test_a_round_robin_makes_room_for_a_latecomer(anna):
    night = Night(anna, players=4, stages=[{"format": "round_robin", "table_size": 2}])
    first = night.play()
    late = night.post("entries/", [{"name": "Late"}])[0]["id"]
    assert pairs([first, *play_all(night)]) == Counter(combinations(sorted([*night.entries, late]), 2))


def test_groups_never_mix_and_their_winners_qualify_first(anna):
    stages = [{"format": "round_robin", "table_size": 2, "groups": 2}, {"format": "knockout", "players": 2}]
    night = Night(anna, players=7, stages=stages)
    one, other = (match["seats"]["N"] for match in night.draw()["matches"][::2])
    assert night.refused("rounds/1/swap/", {"one": one, "other": other}) == (400, "groups_mixed")
    *groups, final = play_all(night)
    rows = night.standings("?stage=1")
    assert all(rows[one]["group"] == rows[other]["group"] for one, other in pairs(groups))
    assert sorted(rows[entry]["group"] for entry in seated(final)) == [1, 2]


def test_a_cut_is_snake_seeded_from_the_stage_before_and_final_standings_list_everybody(anna):
    night = Night(anna, PEOPLE, stages=[{"rounds": 2}, {"format": "knockout", "players": 8, "advance": 2}])
    night.play(), night.play()
    swiss = list(night.standings())
    semis = night.draw()
    assert (semis["number"], semis["stage"]) == (3, 2)
    assert sets(semis) == [{swiss[n - 1] for n in seeds} for seeds in ((1, 4, 5, 8), (2, 3, 6, 7))]
    assert night.refused("entries/", [{"name": "Late"}]) == (409, "entries_closed")
    night.play(semis)
    (final,) = night.play(night.round(4))["matches"]
    rows = list(night.standings().values())
    assert [row["entry"] for row in rows[:4]] == list(final["seats"].values())
    assert [row["place"] for row in rows[:8]] == [1, 2, 3, 4, 5, 5, 7, 7]
    assert ([row["entry"] for row in rows[8:]], list(night.standings("?stage=1"))) == (swiss[8:], swiss)
    assert night.get("standings/")["champion"] == final["seats"]["N"]


def test_a_qualifier_who_has_left_is_replaced_by_the_next_in_line(anna):
    night = Night(anna, stages=[{"rounds": 1}, {"format": "knockout", "players": 4, "table_size": 2}])
    night.play()
    order = list(night.standings())
    anna.post(f"entries/{order[0]}/drop/")
    before = night.draw()
    assert set(seated(before)) == set(order[1:5])
    assert anna.refused(f"entries/{order[1]}/replace/") == (409, "not_replaceable")
    anna.post(f"entries/{order[1]}/drop/")
    anna.post(f"entries/{order[1]}/replace/")
    assert (set(seated(night.round(2))), night.round(2)["matches"][1]) == (set(order[2:6]), before["matches"][1])


def test_a_brackets_table_is_seated_as_soon_as_its_players_are_known(anna):
    night = Night(anna, stages=[{"format": "knockout", "table_size": 2}])
    quarters = night.draw()["matches"]
    night.report(quarters[0]), night.report(quarters[3])
    assert sets(night.round(2)) == [{quarters[0]["seats"]["N"], quarters[3]["seats"]["N"]}]
    night.play(night.round(2))
    assert [round_["status"] for round_ in night.get("rounds/")] == ["published", "published"]
    assert night.refused("rounds/") == (409, "results_missing")


def test_a_winner_who_has_gone_home_gives_a_walkover_that_can_be_taken_back(anna):
    night = Night(anna, players=4, stages=[{"format": "knockout", "table_size": 2}])
    one, other = night.draw()["matches"]
    night.report(one)
    anna.post(f"entries/{one['seats']['N']}/drop/")
    night.report(other)
    assert night.get("standings/")["champion"] == other["seats"]["N"]
    anna.post(f"entries/{one['seats']['N']}/rejoin/")
    night.post("rounds/2/seat/", {"entry": one["seats"]["N"], "table": 1})
    assert (night.get()["status"], len(seated(night.round(2)))) == ("running", 2)


def test_a_bracket_can_be_drafted_reseeded_published_and_withdrawn(anna):
    night = Night(anna, players=5, stages=[{"format": "knockout", "table_size": 2}])
    first, _, _, fourth, fifth = night.entries
    assert sets(night.draw(draft=True)) == [{fourth, fifth}]
    assert sets(night.post("rounds/1/swap/", {"one": first, "other": fifth})) == [{fourth, first}]
    night.post("rounds/1/publish/")
    assert len(night.get("rounds/")) == 2
    night.post("rounds/1/withdraw/")
    assert [round_["status"] for round_ in night.get("rounds/")] == ["draft"]


def test_seeds_set_by_hand_start_apart_in_a_swiss(anna):
    night = Night(anna, players=8, stages=[{"seeding": "manual"}])
    for seed, entry in enumerate(reversed(night.entries), start=1):
        anna.call("PATCH", f"entries/{entry}/", {"seed": seed})
    by_seed = night.entries[::-1]
    assert sets(night.draw()) == [{by_seed[n - 1] for n in seeds} for seeds in ((1, 4, 5, 8), (2, 3, 6, 7))]


def test_best_of_three_rotates_the_first_reveal_and_ends_when_it_is_decided(anna):
    night = Night(anna, players=2, stages=[{"format": "knockout", "table_size": 2, "games": 3}])
    (match,) = night.draw()["matches"]
    assert [anna.get(f"games/{game}/")["state"]["next"] for game in match["games"]] == ["N", "S", "N"]
    for game in (0, 1):
        assert night.get()["status"] == "running"
        anna.post(events_of(match, game), command(result(match, (4, 0))))
    assert night.get("standings/")["champion"] == match["seats"]["S"]
    assert anna.refused(events_of(match, 2), command(result(match))) == (409, "match_decided")


def test_a_larger_table_sums_its_games_points(anna):
    night = Night(anna, players=4, stages=[{"rounds": 1, "games": 2}])
    (match,) = night.draw()["matches"]
    for game, counts in enumerate([(0, 1, 2, 3), (3, 0, 1, 2)]):
        anna.post(events_of(match, game), command(result(match, counts)))
    assert [night.standings()[entry]["points"] for entry in match["seats"].values()] == [1.5, 3, 1.5, 0]


def test_points_can_be_chosen_and_adjusted_with_a_reason(anna):
    night = Night(anna, players=4, points="winner")
    winner, second = seated(night.play())[:2]
    assert anna.refused(f"entries/{second}/adjust/", {"points": 1}) == (400, "invalid")
    anna.post(f"entries/{second}/adjust/", {"points": 3.5, "reason": "Lent the cards"})
    assert [(row["entry"], row["points"]) for row in night.standings().values()][:2] == [(second, 3.5), (winner, 3)]
    assert night.trail()[0]["reason"] == "Lent the cards"


def test_the_disqualified_are_listed_last_and_not_drawn(anna):
    night = Night(anna)
    winner = seated(night.play())[0]
    anna.post(f"entries/{winner}/disqualify/", {"reason": "Elbows"})
    assert (list(night.standings())[-1], winner in seated(night.draw())) == (winner, False)


@pytest.mark.parametrize("format_", ["swiss", "mixer"])
def test_the_draw_obeys_clubs_pairs_pins_byes_and_the_size_of_the_room(anna, format_):
    night = Night(anna, PEOPLE, stages=[{"format": format_, "rounds": 3}], clubs_apart=True, max_tables=4)
    clubs = {entry["id"]: entry["club"] for entry in night.get("entries/")}
    lucky, wheelchair, rival = (night.entries[at] for at in (6, 9, 16))
    anna.call("PATCH", f"entries/{wheelchair}/", {"pinned_table": 2, "apart_from": [rival]})
    anna.post(f"entries/{lucky}/bye/")
    rounds = play_all(night)
    assert [round_["byes"] for round_ in rounds] == [[lucky], [], []]
    assert not any(
        {one, other} == {wheelchair, rival} or "" != clubs[one] == clubs[other] for one, other in pairs(rounds)
    )
    for matches in (round_["matches"] for round_ in rounds):
        assert sorted((match["wave"], match["at_table"]) for match in matches) == [
            (1, 1),
            (1, 2),
            (1, 3),
            (1, 4),
            (2, 1),
            (2, 2),
        ]
        assert [match["at_table"] for match in matches if wheelchair in match["seats"].values()] == [2]


def test_a_pinned_player_keeps_their_table_through_a_bracket(anna):
    night = Night(anna, stages=[{"format": "knockout", "table_size": 2}])
    anna.call("PATCH", f"entries/{night.entries[0]}/", {"pinned_table": 3})
    matches = [match for round_ in play_all(night) for match in round_["matches"]]
    assert {match["at_table"] for match in matches if night.entries[0] in match["seats"].values()} == {3}


def test_an_impossible_draw_says_why_and_about_whom(anna):
    night = Night(anna, [{"name": name, "club": "Kin"} for name in "ABC"], clubs_apart=True)
    failed = night.draw()
    assert failed["status"] == "failed"
    assert "too few tables to keep" in failed["detail"]
    assert all(name in failed["detail"].split() for name in "ABC")


@pytest.mark.parametrize(
    "stage",
    [
        {"format": "knockout", "table_size": 3, "advance": 2},
        {"format": "double_elimination", "table_size": 3},
        {"format": "double_elimination", "table_size": 4, "reset": True},
        {"seeding": "standings"},
    ],
)
def test_a_stage_that_cannot_be_played_is_refused(anna, stage):
    assert anna.refused("tournaments/", {"name": "x", "stages": [stage]}) == (400, "bad_stage")
    assert anna.get("tournaments/")["results"] == []


def test_a_final_can_be_added_after_the_last_round_but_a_begun_stage_keeps_its_format(anna):
    night = Night(anna, rounds=1)
    night.play()
    assert night.refused("stages/1/", {"format": "mixer"}, "PATCH") == (409, "stage_begun")
    night.post("stages/", {"format": "knockout", "players": 4})
    assert (night.get()["status"], len(night.draw()["matches"])) == ("running", 1)
    assert night.refused("stages/1/", {"rounds": 2}, "PATCH") == (409, "stage_over")
    assert night.refused("stages/2/", method="DELETE") == (409, "stage_needed")


def test_the_cut_follows_the_published_standings_after_a_disqualification_in_groups(anna):
    groups = {"format": "round_robin", "table_size": 4, "groups": 2}
    night = Night(anna, stages=[groups, {"format": "knockout", "players": 4}])
    anna.post(f"entries/{night.play()['matches'][1]['seats']['N']}/disqualify/", {"reason": "Elbows"})
    best = list(night.standings())[:4]
    assert set(seated(night.draw())) == set(best)


def test_the_title_of_a_disqualified_winner_goes_to_the_runner_up(anna):
    night = Night(anna, players=4, stages=[{"format": "knockout"}])
    winner, second, *_ = seated(night.play())
    anna.post(f"entries/{winner}/disqualify/", {"reason": "Elbows"})
    assert night.get("standings/")["champion"] == second


def test_a_bye_is_worth_a_win_at_the_stages_tables_and_outdates_a_draft(anna):
    night = Night(anna, points={"4": [5, 3, 1, 0], "3": [4, 2, 0], "2": [3, 0]})
    night.draw(draft=True)
    anna.post(f"entries/{night.entries[0]}/bye/")
    assert night.refused("rounds/1/publish/") == (409, "draft_outdated")
    night.post("rounds/1/redraw/"), night.post("rounds/1/publish/")
    assert night.standings()[night.entries[0]]["points"] == 5


def test_seating_another_table_leaves_a_brackets_clock_alone(anna):
    night = Night(anna, stages=[{"format": "knockout", "table_size": 2}], round_minutes=10)
    first, second, third, fourth = night.draw()["matches"]
    night.report(first), night.report(fourth)
    paused = night.post("rounds/2/clock/", {"operation": "pause"})["clock"]
    night.report(second), night.report(third)
    assert night.round(2)["clock"] == paused


def test_a_knock_out_can_be_changed_to_double_elimination(anna):
    night = Night(anna, stages=[{"format": "knockout", "advance": 1}])
    assert night.patch("stages/1/", format="double_elimination")["format"] == "double_elimination"
