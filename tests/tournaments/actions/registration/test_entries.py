import pytest

from tests.support.clients import PEOPLE, Night, organiser, seated


def test_namesakes_are_told_apart_wherever_they_are_listed(anna):
    night = Night(anna, PEOPLE)
    expected = {"Γιώργος Αλεξίου (Περιστέρι)", "Γιώργος Αλεξίου (Πειραιάς)"}
    for rows in (night.get("entries/"), night.standings().values()):
        assert {row["label"] for row in rows if row["name"] == "Γιώργος Αλεξίου"} == expected


@pytest.mark.parametrize(
    ("second", "admitted"),
    [
        ({"name": " ΑΝΝΑ  "}, False),
        ({"name": "Άννα", "club": "north"}, False),
        ({"name": "Άννα", "email": "ANNA@example.com", "club": "South"}, False),
        ({"name": "Άννα", "email": "other@example.com"}, True),
        ({"name": "Άννα", "club": "South"}, True),
        ({"name": "Άννα", "namesake": True}, True),
    ],
)
def test_a_name_already_entered_needs_something_that_tells_the_two_apart(anna, second, admitted):
    night = Night(anna, [{"name": "Άννα", "email": "anna@example.com", "club": "North"}])
    response = anna.raw("POST", night.path + "entries/", [{"name": "Bo"}, second])
    assert (response.status_code, len(night.get("entries/"))) == ((201, 3) if admitted else (409, 1))


def test_a_player_is_the_same_person_in_the_organisers_next_tournament(anna):
    players = [entry["player"] for entry in Night(anna, PEOPLE).get("entries/")]
    assert [entry["player"] for entry in Night(anna, PEOPLE).get("entries/")] == players
    by_id = Night(anna, [{"player": players[1]}])
    assert by_id.get("entries/")[0]["name"] == "Μαρία Βλάχου"
    assert by_id.refused("entries/", [{"player": players[1]}]) == (409, "already_entered")
    assert Night(organiser("bob")).refused("entries/", [{"player": players[1]}]) == (400, "unknown_player")


def test_a_known_player_brings_their_new_details(anna):
    Night(anna, [{"name": "Maria"}])
    (entry,) = Night(anna, [{"name": "Maria", "email": "m@example.com"}]).get("entries/")
    assert (entry["email"], len(anna.get("players/")["results"])) == ("m@example.com", 1)


def test_only_the_organiser_sees_addresses_and_personal_links(anna, public):
    night = Night(anna, PEOPLE)
    assert night.get("entries/")[0]["email"] == "player01@example.com"
    for caller in (public, night.referee()):
        assert not {"email", "key", "url"} & caller.get(night.path + "entries/")[0].keys()


def test_a_latecomer_starts_on_nothing_and_is_in_the_next_draw(anna):
    night = Night(anna)
    night.play()
    late = night.post("entries/", [{"name": "Late"}])[0]["id"]
    assert (night.standings()[late]["points"], night.standings()[late]["played"]) == (0, 0)
    assert late in seated(night.draw())


def test_sitting_out_misses_one_round_and_is_no_bye(anna):
    night = Night(anna)
    anna.post(f"entries/{night.entries[0]}/sit-out/")
    first = night.play()
    assert (sorted(seated(first)), first["byes"]) == (sorted(night.entries[1:]), [])
    assert night.standings()[night.entries[0]]["points"] == 0
    assert night.entries[0] in seated(night.draw())


def test_a_dropped_player_keeps_their_points_and_can_rejoin(anna):
    night = Night(anna)
    winner = night.play()["matches"][0]["seats"]["N"]
    anna.post(f"entries/{winner}/drop/")
    assert winner not in seated(night.play())
    assert (night.standings()[winner]["status"], night.standings()[winner]["points"]) == ("dropped", 3)
    anna.post(f"entries/{winner}/rejoin/")
    assert winner in seated(night.draw())


def test_an_entry_can_be_renamed_and_removed_only_until_it_is_drawn(anna):
    night = Night(anna, players=5)
    anna.call("DELETE", f"entries/{night.entries[0]}/")
    night.draw()
    assert anna.refused(f"entries/{night.entries[1]}/", method="DELETE") == (409, "entry_seated")
    anna.call("PATCH", f"entries/{night.entries[1]}/", {"name": "Renamed"})
    assert sorted(row["name"] for row in night.standings().values()) == [
        "Player 3",
        "Player 4",
        "Player 5",
        "Renamed",
    ]
    assert night.trail()[-2]["what"].startswith("Entered a removed player / Renamed")
