"""What a player's own page tells them, and what they can do there."""

import re
from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from frontend.tags import ordinal
from tests.support.clients import Night, text_of
from tests.support.leagues import Season
from tournaments.models import Round, Tournament
from tournaments.queries.standings import stored_rows


def page_of(night, entry):
    return text_of(night.phone(entry).get(f"/t/{night.id}/me/"))


def alert_of(night, entry):
    return re.search(r'data-alert="(.*?)"', page_of(night, entry))[1]


def verdicts(night):
    rows = stored_rows(Tournament.objects.get(pk=night.id))[None]
    return {row["entry"]: row.get("cut") for row in rows}


@pytest.mark.parametrize(
    "stage",
    [
        {"format": "swiss", "rounds": 4, "table_size": 2},
        {"format": "mixer", "rounds": 5},
        {"format": "round_robin", "table_size": 2, "groups": 2},
    ],
)
def test_whatever_is_said_about_the_cut_comes_true(anna, stage):
    night, random, said = Night(anna, 9, [stage, {"format": "knockout", "players": 4}]), Random(1), []
    while (round_ := night.draw())["stage"] == 1:
        for match in round_["matches"]:
            strength = {entry: night.entries.index(entry) + random.uniform(0, 4) for entry in match["seats"].values()}
            night.report(match, [3 * sorted(strength, key=strength.get).index(entry) for entry in strength])
            said += verdicts(night).items()
    seeds = set(night.get("stages/2/")["seeds"])
    assert {entry for entry, verdict in said if verdict == "through"} == seeds
    assert {entry for entry, verdict in said if verdict == "out"} == set(night.entries) - seeds


def test_a_bye_puts_nobody_through_while_the_desk_can_still_seat_them(anna):
    night = Night(anna, 5, [{"rounds": 2, "table_size": 2}, {"format": "knockout", "players": 4}])
    leader = night.play()["matches"][0]["seats"]["N"]
    anna.post(f"entries/{leader}/bye/")
    assert night.draw()["byes"].count(leader) == 1
    assert verdicts(night)[leader] == "still_in"


def test_the_page_and_the_standings_show_the_cut(anna, desk):
    night = Night(anna, 4, [{"rounds": 1}, {"format": "knockout", "players": 2}])
    (match,) = night.draw()["matches"]
    first, *_, last = match["seats"].values()
    assert "You are still in it." in page_of(night, first)
    night.report(match)
    assert "You are through" in page_of(night, first)
    assert "You are out of the next stage" in page_of(night, last)
    above, _below = text_of(desk.get(f"/t/{night.id}/standings/")).split("Above this line go on to: Knock-out")
    assert above.count("<tr data-entry") == 2
    night.draw()
    assert "You did not reach the next stage." in page_of(night, last)


def test_afterwards_it_gives_the_place_the_season_points_and_the_next_night(anna):
    season = Season(anna, {"attendance_points": 5})
    following = season.night(starts_at=(timezone.now() + timedelta(days=7)).isoformat(), sign_up_days=10)
    night = season.played("Ada Ben Cy")
    page = page_of(night, night.entries[1])
    assert "You finished 2nd of 3" in page
    assert re.findall("<dd>(.*?)</dd>", page) == ["+55", "55", "2nd"]
    assert f"/t/{following.id}/sign-up/" in page
    assert "I finished 2nd of 3 at Tuesday night!" in page


def test_places_have_their_english_endings():
    assert [ordinal(n) for n in (1, 2, 3, 9, 11, 12, 21, 113)] == [
        "1st",
        "2nd",
        "3rd",
        "9th",
        "11th",
        "12th",
        "21st",
        "113th",
    ]


def test_a_player_leaves_early_and_the_desk_is_asked_about_their_seat(anna, desk):
    night = Night(anna, 8)
    leaver = night.entries[0]
    assert night.player(leaver).refused(f"entries/{leaver}/leave/") == (409, "not_in_play")
    round_, phone = night.draw(), night.phone(leaver)
    phone.get(f"/me/?key={night.player(night.entries[1]).token}")  # A parent's phone now shows another child.
    for _ in range(2):
        phone.post(f"/entries/{leaver}/leave/")
    assert [line["action"] for line in night.trail()].count("left_early") == 1
    assert "You have left" in page_of(night, leaver)
    assert alert_of(night, leaver) == ""
    assert "Player 1 is not playing, but has a seat" in text_of(desk.get(f"/t/{night.id}/desk/"))
    night.play(round_)
    assert all(leaver not in match["seats"].values() for match in night.draw()["matches"])


def test_a_later_wave_is_called_when_its_table_is_free(anna):
    night = Night(anna, 12, max_tables=1)
    first, second, third = night.draw()["matches"]
    next_up, after_that = second["seats"]["E"], third["seats"]["E"]
    assert alert_of(night, next_up) == "Table 1 once it is free · Round 1, seat E"
    night.report(first)
    assert alert_of(night, next_up) == "Go to table 1 · Round 1, seat E"
    assert alert_of(night, after_that) == "Table 1 once it is free · Round 1, seat E"


def test_the_clock_waits_for_the_players_to_sit_down(anna):
    night = Night(anna, 4, round_minutes=10, sit_down_seconds=60)
    night.draw()
    night.post("rounds/1/clock/", {"operation": "extend", "minutes": 2})
    round_ = Round.objects.get()
    assert round_.time_left == timedelta(minutes=12)
    assert timedelta(minutes=12) < round_.clock_ends_at - timezone.now() <= timedelta(minutes=13)
    assert "starts in" in page_of(night, night.entries[0])
    for operation in ("pause", "resume"):
        night.post("rounds/1/clock/", {"operation": operation})
    assert Round.objects.get().time_to_sit_down == timedelta(0)
