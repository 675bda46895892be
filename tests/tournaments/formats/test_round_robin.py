from collections import Counter
from itertools import combinations
from random import Random

import pytest

from benchmarks.mixer import field, gaps
from tournaments.formats.history import byes, count, opponents, present, seated
from tournaments.formats.mixer import repeats
from tournaments.formats.round_robin import rounds_estimate, schedule, unmet
from tournaments.formats.seating import Seating, table_sizes


@pytest.mark.parametrize("players", [*range(2, 14), 127, 128])
def test_at_twos_each_pair_meets_once_and_an_odd_group_has_one_bye_each(players):
    group = field(players)
    rounds = schedule([group], 2, seed=players)
    assert len(rounds) == players - 1 + players % 2 == rounds_estimate(players, 2)
    assert not unmet([group], rounds)
    assert repeats(rounds) == 0
    assert all(sorted(present(seating)) == sorted(group) for seating in rounds)
    assert {count(byes, rounds)[player] for player in group} == {players % 2}
    assert gaps(rounds, 2)[0] <= 1


@pytest.mark.parametrize("seed", range(40))
def test_at_twos_a_changed_group_plays_only_its_unmet_pairs_in_few_rounds(seed):
    random = Random(seed)
    founders = field(random.randint(5, 20))
    *history, last = schedule([founders], 2, seed)[: random.randint(1, 3)]
    history.append(Seating(last.tables[1:], last.byes))
    group = founders[random.randint(0, 2) :] + ["late", "later"][: random.randint(0, 2)]
    rounds = schedule([group], 2, seed, history)
    met = opponents(history)
    most_games = max(len(set(group) - {player, *met.get(player, ())}) for player in group)
    assert len(rounds) <= most_games + 1
    assert not unmet([group], history + rounds)
    assert repeats(history + rounds) == 0
    assert all(len(set(present(seating))) == len(present(seating)) for seating in rounds)
    assert max(count(byes, history + rounds).values(), default=0) <= 1
    assert len(group) % 2 or not count(byes, rounds)


def test_at_twos_the_idle_get_a_bye_only_in_an_odd_group_and_only_once():
    history = [Seating((("a", "b"),), ("c",)), Seating((("a", "c"),))]
    assert [seating.byes for seating in schedule([["a", "b", "c"]], 2, 1, history)] == [("a",)]
    history = [Seating((("a", "b"),)), Seating((("a", "c"),), ("b",)), Seating((), ("a",))]
    assert [sorted(present(each)) for each in schedule([["a", "b", "c"]], 2, 1, history)] == [["b", "c"]]


@pytest.mark.parametrize("size", [3, 4])
@pytest.mark.parametrize("players", [2, 3, 4, 5, 6, 7, 8, 11, 14, 19, 26, 44])
def test_at_larger_tables_the_whole_group_plays_until_all_have_met(players, size):
    group = field(players)
    rounds = schedule([group], size, seed=players)
    assert not unmet([group], rounds)
    for seating in rounds:
        assert sorted(seated(seating)) == sorted(group)
        assert [len(table) for table in seating.tables] == table_sizes(players, size)
    assert gaps(rounds, size)[0] <= 1
    assert abs(len(rounds) - rounds_estimate(players, size)) <= 1


@pytest.mark.parametrize(
    ("players", "size", "length"),
    [(15, 4, 5), (16, 4, 5), (28, 4, 9), (32, 4, 11), (64, 4, 21), (128, 4, 43), (9, 3, 4), (21, 3, 10)],
)
def test_a_design_gives_the_fewest_rounds_possible(players, size, length):
    assert len(schedule([field(players)], size, seed=1)) == length


@pytest.mark.parametrize(("players", "size"), [(20, 2), (27, 3), (28, 4)])
def test_a_drop_adds_no_round(players, size):
    planned = schedule([field(players)], size, seed=1)
    rounds = schedule([field(players)[1:]], size, seed=1, history=planned[:3])
    assert len(rounds) <= len(planned) - 3
    assert not unmet([field(players)[1:]], planned[:3] + rounds)


def test_a_latecomer_meets_everyone():
    history = schedule([field(9)], 3, seed=1)
    group = [*field(9), "late"]
    rounds = schedule([group], 3, seed=1, history=history)
    assert len(rounds) == 5
    assert not unmet([group], history + rounds)


@pytest.mark.parametrize("size", [2, 3, 4])
def test_groups_play_side_by_side_and_leave_when_they_are_done(size):
    groups = [list("abcd"), ["alone"], list("efghijkl"), list("mnop")]
    rounds = schedule(groups, size, seed=1)
    assert not unmet(groups, rounds)
    for seating in rounds:
        homes = [n for table in seating.tables for n, group in enumerate(groups) if set(table) <= set(group)]
        assert len(homes) == len(seating.tables)
        assert homes == sorted(homes)
        assert "alone" not in present(seating)
    assert sorted(present(rounds[-1])) == groups[2]


def test_nothing_is_left_once_all_have_met():
    groups = [list("abcde"), list("fg"), []]
    assert unmet(groups, [])
    assert schedule(groups, 3, seed=1, history=schedule(groups, 3, seed=1)) == []


def test_a_group_of_one_needs_no_round():
    assert [rounds_estimate(players, size) for players in (0, 1) for size in (2, 3, 4)] == [0] * 6


@pytest.mark.parametrize(("players", "size"), [(5, 3), (5, 4), (6, 4), (7, 4), (8, 4), (12, 4)])
def test_no_pair_of_a_small_group_sits_together_in_every_round(players, size):
    rounds = schedule([field(players)], size, seed=1)
    pairs = Counter(pair for each in rounds for table in each.tables for pair in combinations(sorted(table), 2))
    assert max(pairs.values()) < len(rounds)
