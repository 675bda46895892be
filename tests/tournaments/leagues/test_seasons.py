from datetime import UTC, datetime

import pytest
from icalendar import Calendar

from tests.support.clients import Browser, Night, events_of, lost_messages, organiser, seated
from tests.support.leagues import Season, at


def starts(nights):
    return [
        datetime.fromisoformat(night.get()["starts_at"]).astimezone(UTC).strftime("%d %b %H:%M") for night in nights
    ]


def test_sunday_nights_keep_their_hour_when_the_clocks_change(anna):
    with at("2026-10-01T12:00"):
        nights = Season(anna).repeat(first_night="2026-10-18T20:00", nights=2)
    assert starts(nights) == ["18 Oct 17:00", "25 Oct 18:00"]


def test_a_tick_makes_each_night_once_and_a_deleted_one_stays_deleted(anna):
    season = Season(anna)
    with at("2026-10-01T12:00"), lost_messages():
        assert season.repeat(first_night="2026-10-04T20:00", nights=12) == []
    with at("2026-10-01T12:00"), at("2026-10-01T12:01"):
        assert len(season.nights()) == 12
        anna.call("DELETE", season.nights()[3].path)
    with at("2027-01-01T12:00"):
        assert [night.get()["name"] for night in season.nights()] == [f"Autumn #{n}" for n in range(1, 13) if n != 4]


def test_nights_follow_the_template_except_where_they_were_changed_by_hand(anna):
    season = Season(anna)
    with at("2026-10-01T12:00"):
        first, moved, _, _ = season.repeat(first_night="2026-10-04T20:00", nights=4, venue="Saloon")
        moved.patch("", starts_at="2026-10-13T18:00Z")
        nights = season.repeat(first_night="2026-10-04T21:00", nights=3, venue="Barn", stages=[{"format": "mixer"}])
        assert starts(nights) == ["04 Oct 18:00", "13 Oct 18:00", "18 Oct 18:00"]
        assert (moved.get()["venue"], first.get()["stages"][0]["format"]) == ("Barn", "mixer")
        assert len(season.repeat(nights=5)) == 5


def test_sign_up_and_check_in_open_and_close_by_themselves(anna):
    with at("2026-10-01T12:00"):
        (night,) = Season(anna).repeat(first_night="2026-10-18T20:00", nights=1, sign_up_days=7, check_in=True)
    moments = {"11T16:59": (0, 0), "11T17:00": (1, 0), "18T16:00": (1, 1), "18T17:00": (0, 1), "18T18:00": (0, 0)}
    for moment, switches in moments.items():
        with at(f"2026-10-{moment}"):
            assert (night.get()["sign_up_open"], night.get()["check_in_open"]) == switches, moment


def test_the_organisers_switch_holds_until_its_own_next_milestone(anna):
    with at("2026-10-12T12:00"):
        (night,) = Season(anna).repeat(first_night="2026-10-18T20:00", nights=1, sign_up_days=7, check_in=True)
        night.patch("", sign_up_open=False)
    with at("2026-10-18T16:30"):
        assert (night.get()["sign_up_open"], night.get()["check_in_open"]) == (False, True)


def test_a_cancelled_night_takes_no_sign_up_and_no_draw_and_calendars_show_it(anna, public):
    season = Season(anna)
    with at("2026-10-12T12:00"):
        off, _ = season.repeat(first_night="2026-10-18T20:00", nights=2, sign_up_days=7, venue="A; B,\\ C")
        player = off.post("entries/", [{"name": "Ada"}, {"name": "Ben"}])[0]["player"]
        off.patch("", cancelled=True)
        assert public.refused(f"{off.path}sign-up/", {"name": "Cy"}) == (409, "sign_up_closed")
        assert off.refused("rounds/") == (409, "cancelled")
        assert events(public.get(f"leagues/{season.league}/")) == [
            ("Autumn #1", 17, "CANCELLED", "A; B,\\ C"),
            ("Autumn #2", 18, "CONFIRMED", "A; B,\\ C"),
        ]
        assert len(events(public.get(f"players/{player}/"))) == 1
        assert off.patch("", cancelled=False)["sign_up_open"]


def events(subject):
    feed = Calendar.from_ical(Browser().get(subject["calendar"]).content)
    return [(each["summary"], each["dtstart"].dt.hour, each["status"], each["location"]) for each in feed.events]


def test_a_calendar_stops_when_its_league_is_hidden(anna):
    path = f"leagues/{Season(anna).league}/"
    before, after = anna.get(path)["calendar"], anna.call("PATCH", path, {"visibility": "private"})["calendar"]
    assert [Browser().get(url).status_code for url in (before, after)] == [403, 200]


def test_a_season_counts_the_best_nights_and_follows_a_correction(anna):
    season = Season(anna, {"best_nights": 2})
    season.played("Ada Ben Cy Dee"), season.played("Ben Ada Cy")
    last = season.played("Cy Ada", weight=2)
    assert season.points() == {"Cy": 233.33, "Ben": 166.67, "Ada": 150, "Dee": 0}
    assert [(each["score"], each["dropped"]) for each in season.table()["Ada"]["nights"]] == [
        (100, False),
        (50, False),
        (0, True),
    ]
    counts = [3 * (entry == last.entries[0]) for entry in last.match["seats"].values()]
    anna.post(events_of(last.match), last.correction(last.match, counts))
    assert season.points() == {"Ada": 300, "Ben": 166.67, "Cy": 33.33, "Dee": 0}


@pytest.mark.parametrize(
    ("rules", "points"),
    [({"scoring": "points"}, [3, 1.5, 0]), ({"scoring": "places", "place_points": [10, 6.5]}, [10, 6.5, 0])],
)
def test_a_night_can_give_its_own_points_or_a_table_by_place(anna, rules, points):
    season = Season(anna, rules)
    season.played("Ada Ben Cy")
    assert list(season.points().values()) == points


def test_no_shows_get_nothing_and_do_not_count_among_those_who_played(anna):
    season = Season(anna)
    night = season.night("Ada Ben Cy Dee Eve", rounds=1, check_in=True)
    for entry in night.entries[:4]:
        anna.post(f"entries/{entry}/check-in/")
    (match,) = night.draw()["matches"]
    night.report(match, (0, 3, 6), forfeits=["W"])
    assert list(season.points().values()) == [100, 50, 0]


def test_a_night_more_hidden_than_its_league_shows_in_no_table_rating_or_profile(anna, public):
    season = Season(anna)
    season.played("Ada Ben"), season.played("Cy Ada", visibility="private")
    assert list(season.points()) == list(season.ratings()) == ["Ada", "Ben"]
    assert len(public.get(f"players/{season.players()['Ada']}/")["results"]) == 1
    assert public.refused(f"players/{season.players()['Cy']}/", method="GET") == (403, "private")


def test_a_final_is_seeded_from_the_table_and_leaves_it_as_it_is(anna):
    season = Season(anna)
    season.played("Ada Ben Cy Dee"), season.played("Cy Eve Ada")
    before = season.points()
    final = Night.existing(anna, anna.post(f"{season.path}final/", {"players": 4, "stage": {"table_size": 2}})["id"])
    names = {entry["id"]: entry["name"] for entry in final.get("entries/")}
    tables = [{names[entry] for entry in match["seats"].values()} for match in final.play()["matches"]]
    assert (tables, season.points()) == ([{"Cy", "Eve"}, {"Ada", "Ben"}], before)


def test_ratings_follow_places_and_corrections_and_can_seed_a_night(anna):
    season = Season(anna)
    night = season.played("Ada Ben Cy Dee")
    assert list(season.ratings()) == ["Ada", "Ben", "Cy", "Dee"]
    counts = [9 - 3 * night.entries.index(entry) for entry in night.match["seats"].values()]
    anna.post(events_of(night.match), night.correction(night.match, counts))
    assert list(season.ratings()) == ["Dee", "Cy", "Ben", "Ada"]
    stages = [{"format": "knockout", "table_size": 2, "seeding": "rating"}]
    seeded = season.night("Ada Ben Cy Dee", stages=stages)
    seeded.draw()
    assert seeded.get("stages/1/")["seeds"] == seeded.entries[::-1]
    assert anna.refused("tournaments/", {"name": "Alone", "stages": stages}) == (400, "bad_stage")


def test_a_tournament_from_before_the_league_can_be_counted(anna):
    season, earlier = Season(anna), Night(anna, [{"name": "ADA"}, {"name": "Zoe"}], rounds=1)
    season.played("Ada Ben")
    earlier.play()
    assert organiser("bob").refused(f"{Season(organiser('bob')).path}adopt/", {"tournament": earlier.id})[0] == 403
    anna.post(f"{season.path}adopt/", {"tournament": earlier.id})
    assert (set(season.points()), sum(season.points().values())) == ({"Ada", "Ben", "Zoe"}, 200)


def test_an_invitation_makes_one_co_organiser_until_they_are_removed(anna):
    season, bob = Season(anna), organiser("bob")
    night, key = season.night("Ada Ben"), anna.post(f"leagues/{season.league}/invitations/")["key"]
    bob.post("acceptances/", {"key": key})
    assert organiser("cleo").refused("acceptances/", {"key": key}) == (403, "bad_link")
    bob.post(f"{night.path}rounds/")
    assert "bob" in [line["who"] for line in night.trail()]
    anna.post(f"leagues/{season.league}/dismiss/", {"username": "bob"})
    assert bob.refused(f"{night.path}audit/", method="GET")[0] == 403


def test_hiding_a_league_hides_its_nights(anna, public):
    season = Season(anna)
    night = season.night("Ada Ben")
    anna.call("PATCH", f"leagues/{season.league}/", {"visibility": "unlisted"})
    assert (public.get("tournaments/")["results"], public.get(night.path)["visibility"]) == ([], "unlisted")


def test_a_night_that_was_hidden_by_hand_stays_hidden_whatever_its_league_does(anna):
    season = Season(anna)
    nights = season.night(), season.night(visibility="private")
    for visibility in ("private", "public"):
        anna.call("PATCH", f"leagues/{season.league}/", {"visibility": visibility})
    assert [night.get()["visibility"] for night in nights] == ["public", "private"]


def test_a_private_leagues_players_can_sign_up_for_its_next_night(anna, public):
    season = Season(anna, visibility="private")
    first, second = season.played("Ada Ben"), season.night(sign_up_open=True)
    assert public.refused(f"{second.path}sign-up/", {"name": "Ada"}) == (403, "private")
    assert first.player(first.entries[0]).post(f"{second.path}sign-up/", {"name": "Ada"})["status"] == "active"


def test_times_are_on_the_leagues_clock_also_after_its_zone_is_corrected(anna):
    season = Season(anna, time_zone="UTC")
    with at("2026-10-01T12:00"):
        season.repeat(first_night="2026-10-18T20:00", nights=2)
        anna.call("PATCH", f"leagues/{season.league}/", {"time_zone": "Europe/Athens"})
        nights = season.repeat(nights=3)
        nights[2].patch("", starts_at="2026-11-02T21:00")
    assert starts(nights) == ["18 Oct 17:00", "25 Oct 18:00", "02 Nov 19:00"]


def test_a_first_stage_that_is_cut_by_rating_takes_the_best_rated(anna):
    season = Season(anna)
    season.played("Dee Cy Ben Ada")
    night = season.night("Ada Ben Cy Dee", stages=[{"format": "knockout", "players": 2, "seeding": "rating"}])
    assert set(seated(night.draw())) == set(night.entries[2:])


def test_counting_a_tournament_gives_its_players_no_namesakes_record(anna, public):
    season, earlier, eve = Season(anna), Night(anna, 0, sign_up_open=True), organiser("eve")
    season.played("Ada Ben")
    eve.post("claims/", {"key": public.post(f"{earlier.path}sign-up/", {"name": "Ada"})["claim"]})
    anna.post(f"{season.path}adopt/", {"tournament": earlier.id})
    assert eve.refused(f"players/{season.players()['Ada']}/data/", method="GET")[0] == 403


def test_lowering_and_raising_the_number_of_nights_leaves_a_cancelled_one_cancelled(anna):
    season = Season(anna)
    with at("2026-10-12T12:00"):
        season.repeat(first_night="2026-10-18T20:00", nights=3)[2].patch("", cancelled=True)
        season.repeat(nights=2)
        assert sorted(night.get()["cancelled"] for night in season.repeat(nights=3)) == [False, False, True]


def test_the_waiting_list_is_tentative_in_a_calendar_and_a_night_missed_does_not_count(anna, desk):
    season = Season(anna)
    night = season.night("Ada Ben Cy", capacity=2, rounds=1, starts_at="2099-10-18T17:00Z", venue="Saloon")
    cy = f"players/{season.players()['Cy']}/"
    assert [status for _name, _hour, status, _venue in events(anna.get(cy))] == ["TENTATIVE"]
    night.play()
    assert (events(anna.get(cy)), anna.get(cy)["results"]) == ([], [])


def test_a_calendar_with_no_night_still_has_a_component(anna):
    address = anna.get(f"leagues/{Season(anna).league}/")["calendar"]
    assert [each.name for each in Calendar.from_ical(Browser().get(address).content).subcomponents] == ["VTIMEZONE"]
