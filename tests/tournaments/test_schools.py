"""Teams and categories, through the API."""

import csv
from collections import defaultdict
from statistics import mean

import pytest

from tests.support.clients import SAMPLES, Night
from tests.support.leagues import Season
from tests.support.schools import school
from tournaments.exchange.roster import pasted_table, read_table


def read(text):
    return [(person.club, person.category) for person in read_table(pasted_table(text)).people]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ((SAMPLES / "rosters" / "school.csv").read_text("utf-8"), [("Δ1", "9"), ("Δ1", "10"), ("Ε2", "11")]),
        ("Όνομα;Τάξη;Τμήμα\nΖωή Καλλή;Δ;1\nΝίκος Ρήγας;Ε;Ε2", [("Δ1", ""), ("Ε2", "")]),
        ("Name,School,Class\nAda Finch,Elm,4B\nBen Oake,Elm,5A", [("4B", ""), ("5A", "")]),
        ("Name,School,Class\nAda Finch,Elm,4B\nBen Oake,Oak,5A", [("Elm", ""), ("Oak", "")]),
        ("Name,Club,Age\nAda Finch,Owls,41", [("Owls", "")]),
        ("Name,Club,Age group\nAda Finch,Owls,U12", [("Owls", "U12")]),
        ("Name;Class;Age\nAda Finch;4B;9,0\nBen Oake;4B;n/a", [("4B", "9"), ("4B", "")]),
    ],
    ids=[
        "class and age",
        "year and class",
        "one school",
        "several schools",
        "an adult's age",
        "a category",
        "odd ages",
    ],
)
def test_a_sheet_gives_classes_and_categories(text, expected):
    assert read(text) == expected


def test_a_sheet_of_classes_and_ages_with_no_names_is_refused(anna):
    assert Night(anna, 0).refused("roster/", {"text": "Τμήμα;Ηλικία\nΔ1;9\nΔ1;10"}) == (400, "no_name_column")


def points_by_class(night):
    found = defaultdict(list)
    for row in night.standings().values():
        found[row["club"]].append(row["points"])
    return found


def test_the_team_table_goes_by_the_mean_or_the_best_players(anna, public):
    night = school(anna, 16)
    night.play()
    points, rows = points_by_class(night), public.get(f"{night.path}teams/")["rows"]
    assert {row["club"]: row["points"] for row in rows} == pytest.approx({club: mean(points[club]) for club in points})
    assert [row["rank"] for row in rows] == list(range(1, 8))
    assert [row["points"] for row in rows] == sorted((row["points"] for row in rows), reverse=True)
    night.patch("", team_best=1)
    assert {row["club"]: row["points"] for row in night.get("teams/")["rows"]} == {
        club: max(own) for club, own in points.items()
    }


def test_a_disqualification_never_raises_a_teams_mean(anna):
    night = Night(anna, [{"name": name, "club": "Owls"} for name in "ABCD"], teams=True)
    (match,) = night.play()["matches"]
    anna.post(f"entries/{match['seats']['W']}/disqualify/", {"reason": "Cheating"})
    assert night.get("teams/")["rows"][0]["points"] == 1.5
    anna.post(f"entries/{match['seats']['N']}/disqualify/", {"reason": "Cheating"})
    assert night.get("teams/")["rows"][0]["points"] == 0.75


def test_a_category_has_standings_of_its_own_in_the_overall_order(anna):
    night = school(anna, rounds=1)
    night.play()
    older = [entry for entry, row in night.standings().items() if row["category"] == "10+"]
    answer = night.get("standings/?category=10%2B")
    assert [(row["entry"], row["rank"]) for row in answer["rows"]] == list(zip(older, range(1, 7), strict=True))
    assert answer["champion"] == older[0]
    assert night.get("standings/?category=Adults")["rows"] == []


def test_ages_move_to_their_ranges_when_those_are_listed_later(anna):
    night = school(anna, categories=[])
    night.patch("", categories=["8-10"])
    assert {entry["category"] for entry in night.get("entries/")} == {"8-10", "11"}


def test_only_the_desk_can_start_a_category(anna, public):
    night = school(anna, sign_up_open=True)
    assert public.refused(f"{night.path}sign-up/", {"name": "Ada", "category": "Adults"}) == (400, "unknown_category")
    entry = public.post(f"{night.path}sign-up/", {"name": "Ada", "category": "9"})["id"]
    assert night.get("entries/")[-1]["category"] == "8-9"
    assert anna.call("PATCH", f"entries/{entry}/", {"category": "Adults"})["category"] == "Adults"


@pytest.mark.parametrize("format_", ["swiss", "mixer"])
def test_categories_that_are_drawn_apart_never_share_a_table(anna, format_):
    night = school(anna, 21, stages=[{"format": format_, "rounds": 3}], categories_apart=True)
    category = {entry["id"]: entry["category"] for entry in night.get("entries/")}
    for _ in range(3):
        tables = [match["seats"].values() for match in night.play()["matches"]]
        assert sum(map(len, tables)) == 21
        assert all(len({category[entry] for entry in table}) == 1 for table in tables)


def test_a_format_that_cannot_draw_categories_apart_is_refused_whichever_comes_first(anna):
    refusal, knockout = (400, "categories_not_apart"), {"format": "knockout"}
    assert anna.refused("tournaments/", {"name": "Cup", "stages": [knockout], "categories_apart": True}) == refusal
    assert Night(anna, stages=[knockout]).refused("", {"categories_apart": True}, "PATCH") == refusal
    night = school(anna, categories_apart=True)
    assert night.refused("stages/", knockout) == refusal
    assert night.refused("stages/1/", {"format": "round_robin"}, "PATCH") == refusal
    template = f"seasons/{Season(anna).id}/template/"
    assert anna.refused(template, {"stages": [knockout], "categories_apart": True}, "PATCH") == refusal


def test_a_night_with_a_format_of_its_own_does_not_stop_its_season_drawing_categories_apart(anna):
    season = Season(anna)
    cup, usual = season.repeat(first_night="2099-01-05T18:00", nights=2)
    cup.patch("stages/1/", format="knockout")
    season.repeat(categories_apart=True)
    assert [night.get()["categories_apart"] for night in (cup, usual)] == [False, True]


def test_a_finished_tournament_keeps_the_class_that_a_child_was_in(anna):
    last_year = school(anna, 4, rounds=1)
    last_year.play()
    child = last_year.get("entries/")[0]
    this_year = Night(anna, [{"player": child["player"]}])
    anna.call("PATCH", f"entries/{this_year.entries[0]}/", {"club": "Δ1"})
    assert [night.get("entries/")[0]["club"] for night in (last_year, this_year)] == ["Γ1", "Δ1"]


def test_the_sheets_have_the_organisers_word_the_categories_and_the_teams(anna):
    night = school(anna)
    night.play()

    def sheet(name):
        return list(csv.DictReader(anna.raw("GET", f"{night.path}{name}.csv").content.decode("utf-8-sig").splitlines()))

    assert [row["Class"] for row in sheet("teams")] == [row["club"] for row in night.get("teams/")["rows"]]
    assert sheet("standings")[0]["Place in the category"] == "1"
    assert read(anna.raw("GET", f"{night.path}entries.csv").content.decode("utf-8-sig")) == [
        (entry["club"], entry["category"]) for entry in night.get("entries/")
    ]


@pytest.mark.parametrize("reader", ["anna", "public"])
def test_teams_and_categories_survive_an_export(anna, request, reader):
    night = school(anna, team_best=2, categories_apart=True)
    night.play()
    file = request.getfixturevalue(reader).get(f"{night.path}export.json")
    copy = Night.existing(anna, anna.post("imports/", file)["id"])
    assert copy.get("teams/") == night.get("teams/")
    for name in ("teams", "team_word", "team_best", "categories", "categories_apart"):
        assert copy.get()[name] == night.get()[name]
    names = [[row["name"] for row in each.standings("?category=8-9").values()] for each in (night, copy)]
    assert len(names[0]) == 8
    assert names[0] == names[1]
