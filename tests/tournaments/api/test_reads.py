"""The names and results in a round, and the filters of the tournament list."""

import pytest

from tests.support.children import CHILDREN, SURNAMES, surnames_in
from tests.support.clients import Night


def test_a_round_names_its_players_and_gives_each_result_once_it_is_in(anna, public):
    night = Night(anna, players=5, table_size=2)
    names = {entry["id"]: entry["name"] for entry in night.get("entries/")}
    night.report(night.draw()["matches"][0], (7, 0))
    round_ = public.get(f"{night.path}rounds/1/")
    played, waiting = round_["matches"]
    assert [player["result"] for player in played["players"]] == [
        {"place": 2, "points": 0, "forfeit": False, "cards_left": [7]},
        {"place": 1, "points": 3, "forfeit": False, "cards_left": [0]},
    ]
    assert waiting["players"] == [
        {"seat": seat, "entry": entry, "name": names[entry], "label": names[entry], "result": None}
        for seat, entry in waiting["seats"].items()
    ]
    (bye,) = round_["byes"]
    assert round_["bye_players"] == [{"entry": bye, "name": names[bye], "label": names[bye]}]


def test_a_draft_names_nobody_to_the_public(anna, public):
    night = Night(anna, players=5, table_size=2)
    assert "Player 1" in str(night.draw(draft=True))
    assert "Player" not in str(public.get(f"{night.path}rounds/1/"))


def test_a_round_gives_hidden_surnames_to_staff_alone_and_never_in_a_label(anna, public):
    night = Night(anna, players=CHILDREN, short_names=True)
    night.draw()
    assert surnames_in(public.raw("GET", f"{night.path}rounds/1/").text) == set()
    for staff in (anna, night.referee()):
        players = [player for match in staff.get(f"{night.path}rounds/1/")["matches"] for player in match["players"]]
        assert surnames_in(" ".join(player["name"] for player in players)) == SURNAMES
        assert surnames_in(" ".join(player["label"] for player in players)) == set()


def listed(caller, query):
    return {tournament["name"] for tournament in caller.get(f"tournaments/?{query}")["results"]}


def test_the_list_filters_by_the_day_on_each_tournaments_own_clock(anna, public):
    for name, zone, start in [
        ("Athens", "Europe/Athens", "2090-03-02T00:30+02:00"),
        ("Denver", "America/Denver", "2090-03-01T23:30-07:00"),
    ]:
        anna.post("tournaments/", {"name": name, "time_zone": zone, "starts_at": start, "visibility": "public"})
    anna.post("tournaments/", {"name": "Undated", "visibility": "public"})
    anna.post("tournaments/", {"name": "Secret", "starts_at": "2090-03-02T12:00Z", "visibility": "private"})
    assert listed(public, "date_from=2090-03-02") == {"Athens"}
    assert listed(public, "date_to=2090-03-01") == {"Denver", "Undated"}
    assert listed(public, "date_from=2090-03-01&date_to=2090-03-01") == {"Denver"}
    assert listed(anna, "date_from=2090-03-02&mine=true") == {"Athens", "Secret"}


def test_the_list_filters_by_one_status_or_several(anna):
    Night(anna, name="Open")
    Night(anna, name="Running").draw()
    Night(anna, name="Finished", rounds=1).play()
    assert listed(anna, "status=running") == {"Running"}
    assert listed(anna, "status=open&status=finished&date_from=2000-01-01") == {"Open", "Finished"}


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("status=live", "status: The status must be open, running or finished."),
        ("date_from=tomorrow", "YYYY-MM-DD"),
        ("date_to=2030-02-30", "date_to: "),
        ("date_from=0001-01-01", "date_from: The year must be from 2000 to 2099."),
        ("date_from=2030-01-02&date_to=2030-01-01", "date_to: The last day cannot be before the first."),
    ],
)
def test_a_bad_filter_gets_a_400_that_names_the_cause(public, query, cause):
    response = public.raw("GET", f"tournaments/?{query}")
    assert response.status_code == 400
    assert cause in response.json()["detail"]
