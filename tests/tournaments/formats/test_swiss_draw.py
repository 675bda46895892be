import os
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from itertools import combinations
from pathlib import Path
from random import Random

import pytest

from benchmarks.simulation import play_swiss
from gameplay.rules.refusal import Refusal
from tournaments.formats.history import present
from tournaments.formats.review import review
from tournaments.formats.seating import Seating, table_sizes
from tournaments.formats.swiss import draw


def ranked(players):
    return {player: Fraction(-rank) for rank, player in enumerate(players)}


def level(players):
    return dict.fromkeys(players, Fraction(0))


def rounds_of(pairs):
    return [Seating((tuple(pair),)) for pair in pairs]


def can_pair(players, met):
    if not players:
        return True
    first, *rest = players
    return any((first, other) not in met and can_pair([p for p in rest if p != other], met) for other in rest)


@pytest.mark.parametrize("size", [2, 3, 4])
def test_everyone_is_drawn_once_at_the_right_table_sizes(size):
    for players in range(2, 71):
        points = level(map(str, range(players)))
        seating = draw(points, [], size, seed=players)
        assert sorted(present(seating)) == sorted(points)
        assert sorted(map(len, seating.tables), reverse=True) == table_sizes(players, size)


def test_a_round_needs_two_players():
    with pytest.raises(Refusal) as refused:
        draw(level("a"), [], 4, seed=0)
    assert refused.value.code == "too_few_players"


@pytest.mark.parametrize(("size", "tables"), [(2, "ab cd ef"), (3, "abc def"), (4, "abcd efgh ijkl")])
def test_players_near_in_points_sit_together_and_the_best_table_comes_first(size, tables):
    seating = draw(ranked(tables.replace(" ", "")), [], size, seed=0)
    assert ["".join(sorted(table)) for table in seating.tables] == tables.split()


@pytest.mark.parametrize("size", [2, 4])
def test_the_seed_orders_equal_points_and_the_order_of_the_mapping_does_not(size):
    players = "abcdefghijkl"
    assert draw(level(players), [], size, seed=1) == draw(level(reversed(players)), [], size, seed=1)
    assert draw(level(players), [], size, seed=1) != draw(level(players), [], size, seed=2)


def test_every_process_makes_the_same_draw():
    script = """
from benchmarks.simulation import play_swiss
from tournaments.formats.seating import Constraints
rules = Constraints((frozenset({"p0", "p1", "p2"}),), {"p3": 1, "p4": 1})
print([each.seating for size in (2, 4) for each in play_swiss(13, 3, size, 0, rules)])
"""
    root = Path(__file__).parents[3]
    one, other = (
        subprocess.check_output([sys.executable, "-c", script], cwd=root, env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    )
    assert one == other


@pytest.mark.parametrize(
    ("size", "players"),
    [(4, 7), (4, 13), (4, 14), (4, 21), (3, 5), (3, 7), (3, 10), (2, 5), (2, 6), (2, 7), (2, 8), (2, 101)],
)
def test_first_reveals_and_short_tables_stay_within_one_after_every_round(size, players):
    for each in play_swiss(players, 8, size, seed=0):
        assert each.review.first_reveal_gap <= 1
        assert each.review.short_table_gap <= 1


@pytest.mark.parametrize(("players", "rounds", "spread"), [(64, 6, 1.05), (256, 7, 0.30)])
def test_a_roomy_field_has_no_repeats_and_close_tables(players, rounds, spread):
    _, *later = (each.review for each in play_swiss(players, rounds, 4, seed=0))
    assert not any(each.repeats for each in later)
    assert sum(each.spread for each in later) / len(later) <= spread


def test_avoiding_a_repeat_outranks_equal_points():
    points, history = ranked("abcdefghi"), [Seating((tuple("abc"), tuple("def"), tuple("ghi")))]
    assert not review(draw(points, history, 3, seed=0), history, points, 3).repeats


def test_a_latecomer_does_not_catch_up_on_first_reveals():
    history = [Seating((tuple(table),)) for table in ("abc", "bca", "cab") * 3]
    for _ in range(4):
        history.append(draw(level("abcz"), history, 4, seed=0))
    assert sorted(seating.tables[0][0] for seating in history[-4:]) == list("abcz")


def test_a_latecomer_does_not_catch_up_on_short_tables():
    history = [Seating((tuple("abc"), tuple("def")))] * 4
    for _ in range(2):
        history.append(draw(level("abcdefz"), history, 4, seed=0))
    assert sum("z" in min(seating.tables, key=len) for seating in history[-2:]) <= 1


def test_players_who_have_left_are_not_drawn():
    history = [Seating((tuple("abcd"), tuple("wxyz")))]
    assert sorted(present(draw(level("abz"), history, 4, seed=0))) == list("abz")


def test_the_bye_goes_to_the_lowest_player_who_has_had_none():
    assert draw(ranked("abcde"), [], 2, seed=0).byes == ("e",)
    assert draw(ranked("abcde"), [Seating((), byes=("e",))], 2, seed=0).byes == ("d",)


def test_nobody_has_a_second_bye_before_all_have_had_one():
    byes = [each.seating.byes[0] for each in play_swiss(7, 14, 2, seed=0)]
    assert len(set(byes[:7])) == len(set(byes[7:])) == 7


def test_pairs_have_no_rematch_whenever_that_is_possible():
    for seed in range(60):
        random = Random(seed)
        players = list("abcdefghi"[: random.randint(4, 9)])
        met = [pair for pair in combinations(players, 2) if random.random() < 0.55]
        history = [*rounds_of(met), Seating((), byes=("a", "b"))]
        fields = [[p for p in players if p != bye] for bye in players[2:]] if len(players) % 2 else [players]
        seating = draw(ranked(players), history, 2, seed)
        repeats = review(seating, history, {}, 2).repeats
        assert (not repeats) == any(can_pair(field, met) for field in fields)


def test_the_leader_plays_the_last_of_a_large_field_if_nobody_else_is_new():
    leader, *between, last = players = [f"p{rank}" for rank in range(120)]
    met = [(leader, player) for player in between]
    history = [Seating(tuple(met), byes=(last,))]
    assert {leader, last} in map(set, draw(ranked(players), history, 2, seed=0).tables)


@pytest.mark.parametrize(("players", "rounds"), [(6, 4), (6, 5), (5, 5), (8, 6), (8, 7), (10, 7)])
def test_a_small_field_at_twos_is_never_drawn_into_a_rematch_that_it_could_avoid(players, rounds):
    for seed in range(20):
        tables = [table for round_ in play_swiss(players, rounds, 2, seed) for table in round_.seating.tables]
        assert len(set(map(frozenset, tables))) == len(tables), seed


def test_rematches_that_cannot_be_avoided_are_the_fewest_and_are_spread():
    for seed in range(10):
        tables = [table for round_ in play_swiss(6, 7, 2, seed) for table in round_.seating.tables]
        assert sorted(Counter(map(frozenset, tables)).values()) == [1] * 9 + [2] * 6, seed
