from fractions import Fraction

import pytest

from tournaments.formats.categories import category_for, in_order, pools
from tournaments.formats.teams import team_table

PLAYERS = [("Large", 3), ("Large", 2), ("Large", 1), ("Large", 0), ("Small", 3), ("Small", 1), ("", 3), ("Small", None)]


def table(players, best=None):
    exact = [(club, None if points is None else Fraction(points)) for club, points in players]
    return [(row.place, row.club, row.points, row.players) for row in team_table(exact, best)]


def test_a_team_scores_the_mean_of_those_who_have_a_result():
    assert table(PLAYERS) == [(1, "Small", 2, 2), (2, "Large", 1.5, 4)]


def test_a_team_can_score_its_best_players_instead():
    assert table(PLAYERS, best=2) == [(1, "Large", 5, 4), (2, "Small", 4, 2)]
    assert table(PLAYERS, best=1) == [(1, "Large", 3, 4), (1, "Small", 3, 2)]


def test_a_class_is_one_team_however_it_is_typed():
    assert table([("Ε2", 1), ("Ε2", 1), ("E2", 1), ("ε 2", 1), ("Ε΄2", 1)]) == [(1, "Ε2", 1, 5)]


@pytest.mark.parametrize(
    ("given", "category"),
    [("9", "9-10"), ("10 ετών", "9-10"), ("9 – 10", "9-10"), ("14", "11+"), ("8", "8"), ("ADULTS", "Adults")],
)
def test_an_age_goes_to_the_listed_range_that_holds_it(given, category):
    assert category_for(given, ["9-10", "11+", "Adults"]) == category


def test_categories_come_as_listed_and_then_by_their_numbers():
    assert in_order(["U12", "", "U8", "Adults"], ["Adults"]) == ["Adults", "U8", "U12", ""]


def test_somebody_alone_in_a_category_joins_the_smaller_one_next_to_it():
    assert pools("abcdef", [frozenset("abc"), frozenset("d"), frozenset("ef")]) == [list("abc"), list("efd")]
