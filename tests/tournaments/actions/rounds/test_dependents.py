"""Corrections that change who sits at a later table."""

import pytest
from django.core.management import call_command

from tests.support.clients import Night, command, events_of, seated

SECOND_AND_THIRD_SWAPPED = (0, 6, 3, 9)


class Semi:
    """Eight players, two going on from each table of four, and the final seated."""

    def __init__(self, anna):
        self.night = Night(anna, stages=[{"format": "knockout", "advance": 2}])
        self.match = self.night.play()["matches"][0]
        self.wrong, self.right = self.match["seats"]["E"], self.match["seats"]["S"]
        self.path = events_of(self.match)

    def final(self):
        return self.night.round(2)["matches"][0]

    def correction(self, counts=SECOND_AND_THIRD_SWAPPED, **more):
        return self.night.correction(self.match, counts, **more)


@pytest.fixture
def semi(anna):
    yield Semi(anna)
    call_command("verify")


def test_a_correction_that_changes_nobodys_advancement_just_applies(anna, semi):
    final = semi.final()
    anna.post(semi.path, semi.correction((3, 0, 9, 6)))
    assert semi.final() == final


def test_the_preview_names_the_table_and_the_choices_and_changes_nothing(anna, semi):
    final = semi.final()
    preview = anna.post(semi.path, semi.correction(dry_run=True))
    (table,) = preview["dependents"]
    assert (table["round"], table["started"], preview["choices"]) == (2, False, ["reseat", "keep"])
    assert {seat["entry"] for seat in table["after"]} - {seat["entry"] for seat in table["before"]} == {semi.right}
    assert semi.final() == final


def test_an_unstarted_table_is_reseated_only_once_the_organiser_confirms(anna, semi):
    final = semi.final()
    assert semi.night.referee().refused(semi.path, semi.correction(dependents="reseat"))[0] == 403
    assert anna.refused(semi.path, semi.correction()) == (409, "dependents_required")
    assert (semi.final(), anna.get(semi.path)["seq"]) == (final, 2)
    anna.post(semi.path, semi.correction(dependents="reseat"))
    assert set(semi.final()["seats"].values()) == set(final["seats"].values()) - {semi.wrong} | {semi.right}
    assert anna.get(f"games/{final['games'][0]}/")["void"]


def test_a_started_table_can_be_voided_and_its_log_stays(anna, semi):
    final = semi.final()
    semi.night.report(final)
    assert anna.refused(semi.path, semi.correction(dependents="reseat")) == (409, "dependents_started")
    anna.post(semi.path, semi.correction(dependents="void"))
    assert (semi.night.get()["status"], semi.right in semi.final()["seats"].values()) == ("running", True)
    assert [event["type"] for event in anna.get(events_of(final))["events"]] == ["start", "result"]


def test_a_kept_seating_stands_through_a_rebuild_and_a_further_harmless_correction(anna, semi):
    final = semi.final()
    anna.post(events_of(final), command({"type": "reveal", "seat": "N", "live": []}))
    anna.post(semi.path, semi.correction(dependents="keep"))
    call_command("rebuild")
    anna.post(semi.path, semi.correction((0, 7, 3, 9)))
    assert semi.final() == final
    assert anna.get(f"games/{semi.match['games'][0]}/")["state"]["places"]["S"] == 2
    assert semi.night.standings()[semi.right]["place"] == 5
    assert semi.night.trail()[1]["action"] == "dependents_keep"


def test_taking_a_result_back_unseats_the_final(anna, semi):
    undo = command({"type": "retract", "to": 1}, after=2, reason="Wrong table")
    assert anna.refused(semi.path, undo) == (409, "dependents_required")
    anna.post(semi.path, {**undo, "dependents": "reseat"})
    assert [round_["status"] for round_ in semi.night.get("rounds/")] == ["published"]


def test_a_referee_can_correct_until_the_next_table_is_seated(anna):
    night = Night(anna, stages=[{"format": "knockout", "table_size": 2}])
    first, second, third, _ = night.draw()["matches"]
    for match in (first, second, third):
        night.report(match)
    night.referee().post(events_of(first), night.correction(first, (5, 0)))
    assert night.referee().refused(events_of(second), night.correction(second, (5, 0)))[0] == 403


@pytest.mark.parametrize("second_stage", ["knockout", "swiss", "round_robin"])
def test_a_correction_across_the_cut_gives_the_right_player_the_seat(anna, second_stage):
    night = Night(anna, stages=[{"rounds": 1}, {"format": second_stage, "players": 4, "table_size": 2}])
    match = night.play()["matches"][0]
    before = night.draw()
    anna.post(events_of(match), night.correction(match, (3, 0, 6, 9)))
    assert night.round(2) == before
    correction = night.correction(match, SECOND_AND_THIRD_SWAPPED)
    assert anna.refused(events_of(match), correction) == (409, "dependents_required")
    anna.post(events_of(match), {**correction, "dependents": "reseat"})
    assert set(seated(night.round(2))) == set(seated(before)) - {match["seats"]["E"]} | {match["seats"]["S"]}
    assert sum(table in before["matches"] for table in night.round(2)["matches"]) == 1
    call_command("verify")


def test_a_match_that_is_open_again_cannot_keep_its_winner_at_the_next_table(anna, semi):
    undo = command({"type": "retract", "to": 1}, after=2, reason="Wrong table", dependents="keep")
    assert anna.raw("POST", semi.path, undo).json()["choices"] == ["reseat"]


def test_voiding_across_the_cut_takes_back_the_rounds_that_followed(anna):
    night = Night(anna, stages=[{"rounds": 1}, {"rounds": 3, "players": 4, "table_size": 2}])
    match = night.play()["matches"][0]
    night.play(), night.play()
    anna.post(events_of(match), night.correction(match, SECOND_AND_THIRD_SWAPPED, dependents="void"))
    assert [round_["status"] for round_ in night.get("rounds/")] == ["finished", "published"]


def test_a_kept_qualifier_stays_through_a_correction_at_another_table(anna):
    night = Night(anna, stages=[{"rounds": 1}, {"format": "knockout", "players": 4}])
    one, other = night.play()["matches"]
    night.draw()
    anna.post(events_of(one), night.correction(one, SECOND_AND_THIRD_SWAPPED, dependents="keep"))
    anna.post(events_of(other), night.correction(other, SECOND_AND_THIRD_SWAPPED, dependents="reseat"))
    assert set(seated(night.round(2))) == {
        one["seats"]["N"],
        one["seats"]["E"],
        other["seats"]["N"],
        other["seats"]["S"],
    }


def test_a_reset_that_turns_out_needless_leaves_no_gap_before_the_next_stage(anna):
    double = {"format": "double_elimination", "table_size": 2, "reset": True}
    night = Night(anna, players=2, stages=[double, {"rounds": 2, "table_size": 2}])
    winner = night.play()["matches"][0]["seats"]["N"]
    (final,) = night.round(2)["matches"]
    upset = [5 if entry == winner else 0 for entry in final["seats"].values()]
    night.report(final, upset)
    night.play(night.round(3))
    night.play()
    anna.post(events_of(final), night.correction(final, upset[::-1], dependents="void"))
    assert night.draw()["number"] == 5
    call_command("verify")
