from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gameplay.rules.places import places_by
from tournaments.formats.scoring import Finish, points_for, scale_of
from tournaments.formats.standings import DEFAULT_TIEBREAKS, Entrant, Record, standings

SCALE = scale_of("places")


def table(**cards_left):
    return tuple(Finish(entry, place, False, (cards_left[entry],)) for entry, place in places_by(cards_left).items())


def order(*entries):
    return tuple(Finish(entry, place) for place, entry in enumerate(entries, start=1))


def rows(entries, *placings, tiebreaks=DEFAULT_TIEBREAKS, scale=SCALE, **more):
    entrants = [Entrant(entry, lot) for lot, entry in enumerate(entries)]
    return {row.entry: row for row in standings(entrants, Record(placings, **more), scale, tiebreaks)}


@pytest.mark.parametrize(
    ("placing", "points"),
    [
        (table(A=0, B=1, C=2, D=3), [3, 2, 1, 0]),
        (table(A=0, B=1, C=2), [3, 1.5, 0]),
        (table(A=0, B=1), [3, 0]),
        (table(A=0, B=5, C=5, D=9), [3, 1.5, 1.5, 0]),
        (table(A=4, B=4, C=9, D=12), [2.5, 2.5, 1, 0]),
        ((*order("A", "B"), Finish("C", 3, True), Finish("D", 3, True)), [3, 2, 0, 0]),
        ((Finish("A", 1, True), Finish("B", 1, True)), [0, 0]),
    ],
)
def test_shared_places_share_their_points_and_a_forfeit_earns_none(placing, points):
    assert [points_for(finish, placing, SCALE) for finish in placing] == points


@given(st.lists(st.integers(0, 3), min_size=2, max_size=4))
def test_every_table_averages_one_and_a_half_points(counts):
    placing = table(**dict(zip("ABCD", counts, strict=False)))
    assert sum(points_for(finish, placing, SCALE) for finish in placing) == Fraction(3, 2) * len(counts)


def test_an_opponent_met_twice_counts_twice_in_opponents_strength():
    found = rows(
        "ABCDEFXYZ",
        order("B", "A", "C", "D"),
        order("A", "B", "E", "F"),
        order("X", "C", "D", "Y"),
        order("E", "F", "X", "Y"),
    )
    assert [found[entry].average for entry in "BCDEF"] == [2.5, 1.5, 0.5, 2, 1]
    assert found["A"].tiebreaks["opponents"] == Fraction(10, 6)


def test_a_shared_first_is_its_share_of_a_win_and_a_bye_a_whole_one():
    found = rows("ABCD", table(A=4, B=4, C=9), byes=["D"])
    assert {entry: row.tiebreaks["wins"] for entry, row in found.items()} == {
        "A": 0.5,
        "B": 0.5,
        "C": 0,
        "D": 1,
    }
    assert (found["D"].points, found["D"].played) == (3, 0)


def test_fewer_cards_left_break_a_tie_and_the_row_says_so():
    found = rows("ABCD", table(A=0, B=9), table(C=0, D=2))
    assert list(found) == ["A", "C", "D", "B"]
    assert [(row.place, row.behind_on) for row in found.values()] == [
        (1, None),
        (1, "lot"),
        (3, None),
        (4, "cards_left"),
    ]


def test_a_tie_break_is_skipped_when_one_of_the_tied_has_no_games_for_it():
    found = rows("ABCDEF", table(A=0, B=9), table(C=0, D=2), order("E", "F"))
    assert list(found)[3:] == ["B", "D", "F"]
    assert found["F"].tiebreaks["cards_left"] is None


def test_the_organiser_orders_the_tie_breaks():
    games = table(B=0, A=1), table(A=0, C=1), table(D=0, B=30), table(D=0, C=1)
    assert list(rows("ABCD", *games, tiebreaks=["cards_left", "head_to_head"]))[1:3] == ["A", "B"]
    assert list(rows("ABCD", *games, tiebreaks=["head_to_head", "cards_left"]))[1:3] == ["B", "A"]


def test_points_are_compared_exactly():
    scale = scale_of({"2": [0.3, 0], "3": [0.2, 0.1, 0], "4": [1, 0, 0, 0]})
    found = rows("ABCD", order("A", "D"), order("B", "C", "D"), order("C", "B", "D"), scale=scale, tiebreaks=[])
    assert [(row.entry, row.place) for row in found.values()] == [("A", 1), ("B", 1), ("C", 1), ("D", 4)]


@given(st.lists(st.permutations("ABCDEF"), max_size=6), st.randoms())
def test_ranks_are_strict_and_do_not_depend_on_the_order_of_results(rounds, random):
    placings = [order(*players[:3]) for players in rounds]
    found = rows("ABCDEF", *placings)
    assert [row.rank for row in found.values()] == [1, 2, 3, 4, 5, 6]
    assert rows("ABCDEF", *random.sample(placings, len(placings))) == found


def test_players_with_no_result_yet_follow_those_who_have_lost():
    assert list(rows("XABYC", order("A", "B"), order("A", "C")))[3:] == ["X", "Y"]
