from fractions import Fraction

from tournaments.formats.review import Review, review
from tournaments.formats.seating import Constraints, Seating


def seating(tables, byes=""):
    return Seating(tuple(map(tuple, tables.split())), tuple(byes))


def test_an_empty_seating_gives_nothing_up():
    nothing = Review((), 0, 0, Fraction(0), (), ())
    assert review(Seating(()), [seating("ab")], {}, 4) == nothing
    assert review(Seating(((),)), [], {}, 4) == nothing


def test_a_repeat_is_listed_once_however_often_the_pair_has_met():
    assert review(seating("bac de"), [seating("ab cd")] * 2, {}, 3).repeats == (("a", "b"),)


def test_gaps_include_this_round():
    found = review(seating("abc de"), [seating("acb ed")], {}, 3)
    assert (found.first_reveal_gap, found.short_table_gap) == (2, 2)


def test_gaps_count_a_player_with_a_bye_but_not_one_who_has_left():
    history = [seating("xa")] * 3 + [seating("ba")]
    assert review(seating("ab"), history, {}, 2).first_reveal_gap == 0
    assert review(seating("ab", byes="c"), history, {}, 2).first_reveal_gap == 1


def test_spread_is_the_mean_over_tables_and_unknown_players_have_no_points():
    points = {"a": Fraction(3), "b": Fraction(3, 2), "c": Fraction(2)}
    assert review(seating("ab cd"), [], points, 2).spread == Fraction(7, 4)


def test_broken_constraints_are_named():
    constraints = Constraints((frozenset("abc"), frozenset("ab")), {"a": 1, "b": 2, "z": 1})
    found = review(seating("ab cd"), [], {}, 2, constraints)
    assert (found.together, found.misplaced) == ((("a", "b"),), ("b",))
