"""Seating from the queue, and the ranking of open play."""

from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from benchmarks.open_play import Evening, first_come
from tournaments.formats.open_play.seating import Queue, next_tables, refilled, seconds_to_wait
from tournaments.formats.open_play.standings import standings
from tournaments.formats.scoring import Finish, scale_of
from tournaments.formats.seating import Constraints
from tournaments.formats.standings import Entrant, Record


def queue(waiting, waited=0, playing="", history=(), tables=(1, 2), **more):
    return Queue(dict.fromkeys(waiting, waited), playing, tables, [tuple(each) for each in history], 4, 120, **more)


def seated(queue):
    return {number: "".join(sorted(players)) for number, players in next_tables(queue).items()}


def test_those_who_have_just_played_together_wait_for_another_table_until_their_patience_ends():
    again = {"playing": "efgh", "history": ["abcd", "efgh"], "tables": [1]}
    assert (seated(queue("abcd", 20, **again)), seconds_to_wait(queue("abcd", 20, **again))) == ({}, 100)
    assert seated(queue("abcd", 120, **again)) == {1: "abcd"}


def test_two_tables_that_have_ended_are_mixed_at_once():
    tables = seated(queue("abcdefgh", history=["abcd", "efgh"]))
    assert [len(set(players) & set("abcd")) for players in tables.values()] == [2, 2]


def test_four_who_are_alone_in_the_room_play_again_at_once():
    assert seated(queue("abcd", history=["abcd"])) == {1: "abcd"}


@pytest.mark.parametrize("waiting", ["ab", "abc"])
def test_fewer_than_a_full_table_play_once_their_patience_ends(waiting):
    assert (seated(queue(waiting, 119)), seated(queue(waiting, 120))) == ({}, {1: waiting})


def test_the_first_in_the_queue_is_seated_although_a_fresher_table_could_be_made_without_them():
    assert "a" in seated(queue("abcde", 200, history=["ab", "ac", "ad", "ae"], tables=[1]))[1]


def test_players_who_are_kept_apart_never_share_a_table_and_hold_nobody_up():
    apart = Constraints(apart=(frozenset("ab"),))
    assert seated(queue("ab", 500, constraints=apart)) == {}
    assert seated(queue("abcde", constraints=apart, tables=[1])) == {1: "acde"}
    assert set(refilled(queue("be", constraints=apart), tuple("acd"), 1)) == set("acde")


def test_a_pinned_player_gets_their_table_and_is_passed_over_while_it_is_busy():
    pinned = queue("abcde", constraints=Constraints(pins={"a": 2}))
    assert seated(pinned) == {2: "abcd"}
    assert seated(replace(pinned, free_tables=[1])) == {1: "bcde"}


@pytest.mark.parametrize(("players", "tables"), [(2, 1), (3, 1), (5, 1), (5, 2), (6, 2), (9, 2), (17, 5), (30, 3)])
def test_nobody_starves_and_first_reveals_stay_even(players, tables):
    evening = Evening(players, tables, Random(players)).play()
    games = [sum(str(player) in table for table in evening.history) for player in range(players)]
    turns_to_wait = -(-players // (4 * tables))
    assert max(evening.waits) <= 20 * 60 * turns_to_wait
    assert min(games) >= 0.6 * max(games)
    assert evening.first_reveals_off() <= 1.25


def test_an_evening_mixes_the_room_where_first_come_would_not():
    mixed, unmixed = Evening(16, 4, Random(1)).play(), Evening(16, 4, Random(1)).play(first_come)
    assert (mixed.figures()[1] > 12, unmixed.figures()[1]) == (True, 3)


def ranking(*games, best_games=None, adjustments=(), tiebreaks=()):
    placings = [tuple(Finish(entry, place) for place, entry in enumerate(game, start=1)) for game in games]
    entrants = [Entrant(entry, lot) for lot, entry in enumerate("abcde")]
    rows = standings(entrants, Record(placings, adjustments=adjustments), scale_of("places"), tiebreaks, best_games)
    return [(row.entry, row.points) for row in rows]


def test_playing_well_beats_staying_long_and_an_average_counts_from_three_games():
    assert ranking("ab", "ab", "ab", "bc", "bc", "bc", "bc", "db") == [
        ("a", 3),
        ("b", Fraction(3, 2)),
        ("c", 0),
        ("d", 1),
        ("e", 0),
    ]


def test_only_the_best_games_count_if_the_organiser_says_so():
    games = ["ab", "ba", "ba", "ba", "ac"]
    assert ranking(*games, best_games=2, adjustments=[("a", Fraction(1))])[:2] == [("a", 7), ("b", 6)]


def test_an_adjustment_counts_in_full_however_many_games_were_played():
    assert ranking(*["ab"] * 6, adjustments=[("a", Fraction(-1))])[0] == ("a", 2)


def test_more_games_do_not_win_a_tie():
    assert ranking(*["ac"] * 3, *["bd"] * 6, tiebreaks=["wins"])[:2] == [("a", 3), ("b", 3)]


def test_club_mates_share_a_table_only_after_their_patience_and_as_few_as_possible():
    clubs = [frozenset("abcd")]
    assert seated(queue("abcd", 119, clubs=clubs)) == {}
    assert seated(queue("abcdef", 120, clubs=clubs, tables=[1])) == {1: "abef"}
    assert seated(queue("abcdefg", 120, clubs=clubs, tables=[1])) == {1: "aefg"}
    assert set(refilled(queue("ce", 120, clubs=clubs), tuple("abf"), 1)) == set("abef")
    assert set(refilled(queue("c", 120, clubs=clubs), tuple("abf"), 1)) == set("abcf")
