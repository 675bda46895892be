import os
import subprocess
import sys
from fractions import Fraction
from itertools import combinations
from pathlib import Path

import pytest

from benchmarks.mixer import ALSO_ZERO, TARGETS, field, gaps
from gameplay.rules.refusal import Refusal
from tournaments.formats import swiss
from tournaments.formats.constraints import together
from tournaments.formats.history import byes, count, gap, present
from tournaments.formats.mixer import repeats, schedule
from tournaments.formats.mixer.bases import BASES
from tournaments.formats.mixer.designs import design
from tournaments.formats.seating import Constraints, Seating, table_sizes


def apart(*groups):
    return Constraints(apart=tuple(map(frozenset, groups)))


def assert_everyone_is_seated(rounds, players, size):
    for seating in rounds:
        assert sorted(present(seating)) == sorted(players)
        assert [len(table) for table in seating.tables] == table_sizes(len(players), size)


@pytest.mark.parametrize("target", TARGETS + ALSO_ZERO, ids=lambda t: f"{t.players}x{t.rounds}")
def test_the_known_fields_have_no_repeat_at_any_length(target):
    for length in range(1, target.rounds + 1):
        rounds = schedule(field(target.players), length, 4, seed=length)
        assert repeats(rounds) == 0
        assert max(gaps(rounds, 4)) <= 1


@pytest.mark.parametrize("size", [2, 3, 4])
def test_a_design_seats_everyone_once_a_round_and_no_pair_twice(size):
    for players in range(size, 130, size):
        rounds = design(players, size, limit=players)
        pairs = [frozenset(pair) for tables in rounds for table in tables for pair in combinations(table, 2)]
        assert len(set(pairs)) == len(pairs)
        for tables in rounds:
            assert sorted(player for table in tables for player in table) == list(range(players))
            assert {len(table) for table in tables} == {size}


@pytest.mark.parametrize(("players", "size"), BASES)
def test_a_stored_design_is_as_long_as_counting_allows(players, size):
    assert len(design(players, size, limit=players)) == (players - 1) // (size - 1)


@pytest.mark.parametrize("size", [2, 3, 4])
@pytest.mark.parametrize("players", [2, 3, 4, 5, 6, 7, 9, 13, 21, 22, 38, 101])
def test_any_field_is_seated_with_even_first_reveals_and_short_tables(players, size):
    for length in (1, 3, 24):
        rounds = schedule(field(players), length, size, seed=players)
        assert len(rounds) == length
        assert_everyone_is_seated(rounds, field(players), size)
        assert max(gaps(rounds, size)) <= 1


def test_the_largest_field_has_no_repeat():
    rounds = schedule(field(4997), 4, 4, seed=1)
    assert_everyone_is_seated(rounds, field(4997), 4)
    assert repeats(rounds) == 0


def test_search_finds_what_no_design_gives():
    assert repeats(schedule(field(48), 9, 4, seed=1)) == 0


def test_repeats_that_must_be_are_shared_between_all_pairs():
    rounds = schedule(field(16), 10, 4, seed=1)
    assert repeats(rounds[:5]) == repeats(rounds[5:]) == 0


@pytest.mark.parametrize("players", [2, 5, 6, 11, 30])
def test_at_twos_nobody_meets_again_until_everyone_has_met(players):
    lap = players - 1 + players % 2
    assert repeats(schedule(field(players), lap + 3, 2, seed=1)[:lap]) == 0


@pytest.mark.parametrize("played", [0, 3])
def test_nobody_has_a_second_bye_before_all_have_had_one(played):
    history = schedule(field(7), played, 2, seed=5)
    rounds = history + schedule(field(7), 17, 2, seed=1, history=history, constraints=apart(["p0", "p1"]))
    assert all(gap(count(byes, rounds[:length]), field(7)) <= 1 for length in range(len(rounds) + 1))


@pytest.mark.parametrize("later", [field(28), field(28)[1:], [*field(28)[1:], "late"]])
def test_a_redraw_continues_the_design(later):
    history = schedule(field(28), 9, 4, seed=3)[:4]
    rounds = schedule(later, 5, 4, seed=3, history=history)
    assert_everyone_is_seated(rounds, later, 4)
    assert repeats(history + rounds) == 0


def test_meetings_from_another_stage_are_avoided():
    history = []
    for _ in range(3):
        history.append(swiss.draw(dict.fromkeys(field(30), Fraction(0)), history, 4, seed=1))
    later = [*field(30)[3:], "late", "later"]
    assert repeats(history + schedule(later, 3, 4, seed=2, history=history)) == repeats(history)


def test_first_reveals_count_the_history():
    history = [Seating((("p0", "p1", "p2", "p3"),)), Seating((("p1", "p0", "p2", "p3"),))]
    rounds = schedule(field(4), 2, 4, seed=1, history=history)
    assert {seating.tables[0][0] for seating in rounds} == {"p2", "p3"}


@pytest.mark.parametrize(("players", "size", "clubs"), [(16, 4, 4), (14, 4, 4), (9, 3, 3), (7, 2, 2), (200, 4, 4)])
def test_clubs_stay_apart_even_when_each_needs_every_table(players, size, clubs):
    constraints = apart(*(field(players)[club::clubs] for club in range(clubs)))
    rounds = schedule(field(players), 3, size, seed=1, constraints=constraints)
    assert_everyone_is_seated(rounds, field(players), size)
    assert not any(together(seating, constraints) for seating in rounds)


def test_players_pinned_to_different_tables_never_share_one():
    rounds = schedule(field(12), 6, 4, seed=1, constraints=Constraints(pins={"p0": 1, "p1": 2, "p2": 3}))
    assert not any(together(seating, apart(["p0", "p1", "p2"])) for seating in rounds)


@pytest.mark.parametrize(
    ("players", "constraints", "code"),
    [
        (1, apart(), "too_few_players"),
        (8, apart(["p0", "p1", "p2"]), "too_many_apart"),
        (8, apart(["p0", "p1"], ["p1", "p2"], ["p0", "p2"]), "constraints_unmet"),
    ],
)
def test_an_impossible_draw_is_refused(players, constraints, code):
    with pytest.raises(Refusal) as refused:
        schedule(field(players), 2, 4, seed=1, constraints=constraints)
    assert refused.value.code == code


def test_the_seed_decides_the_draw_and_the_order_of_the_players_does_not():
    rounds = schedule(field(16), 5, 4, seed=1)
    assert rounds == schedule(field(16)[::-1], 5, 4, seed=1)
    assert rounds != schedule(field(16), 5, 4, seed=2)


def test_schedules_do_not_depend_on_the_hash_seed():
    program = """
from tournaments.formats import mixer, round_robin
from tournaments.formats.seating import Constraints
players = list("abcdefghijklmnopqrstu")
constraints = Constraints((frozenset("abc"), frozenset("cde")), {"f": 1, "g": 2})
for size in (2, 3, 4):
    history = mixer.schedule(players[2:], 2, size, 1)
    print(mixer.schedule(players, 2, size, 1, history, constraints))
    print(round_robin.schedule([players[:7]], size, 1, history))
"""

    def output(hash_seed):
        environment = {**os.environ, "PYTHONHASHSEED": hash_seed}
        root = Path(__file__).parents[3]
        return subprocess.check_output([sys.executable, "-c", program], env=environment, cwd=root)

    assert output("1") == output("2")
