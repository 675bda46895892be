from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from benchmarks.simulation import play_swiss
from gameplay.rules.refusal import Refusal
from tournaments.formats.history import present, seated
from tournaments.formats.review import review
from tournaments.formats.seating import Constraints, Seating, table_sizes
from tournaments.formats.swiss import draw


def ranked(players):
    return {player: Fraction(-rank) for rank, player in enumerate(players)}


def apart(*groups):
    return tuple(map(frozenset, groups))


def every_seating(players, sizes):
    """Whoever is left over has the bye."""
    if not sizes:
        yield ()
    for size in set(sizes):
        rest = list(sizes)
        rest.remove(size)
        for table in combinations(players, size):
            for others in every_seating([p for p in players if p not in table], rest):
                yield (table, *others)


def holds(seating, constraints):
    found = review(seating, [], {}, 4, constraints)
    pins = constraints.pins
    sharing = {player for pair in combinations(pins, 2) if pins[pair[0]] == pins[pair[1]] for player in pair}
    return not found.together and not found.misplaced and sharing <= set(seated(seating))


@pytest.mark.parametrize("size", [2, 3, 4])
def test_constraints_hold_in_every_round(size):
    constraints = Constraints(apart(["p0", "p1", "p2"], ["p2", "p3"]), {"p0": 3, "p4": 3, "p5": 1})
    for each in play_swiss(15, 4, size, 0, constraints):
        assert holds(each.seating, constraints)
        assert {"p0", "p4", "p5"}.isdisjoint(each.seating.byes)


def test_clubs_as_large_as_the_number_of_tables_are_kept_apart():
    players = [f"p{rank}" for rank in range(100)]
    constraints = Constraints(apart(*(players[start : start + 25] for start in range(0, 100, 25))))
    assert holds(draw(ranked(players), [], 4, 0, constraints), constraints)


def test_keeping_clubs_apart_leaves_first_reveals_even_in_a_large_field():
    clubs = apart(*([f"p{number}" for number in range(club, 512, 8)] for club in range(8)))
    assert all(each.review.first_reveal_gap <= 1 for each in play_swiss(512, 4, 4, 0, Constraints(clubs)))


def test_a_full_table_can_be_pinned_to_the_last_number():
    seating = draw(ranked("abcdefg"), [], 4, 0, Constraints(pins=dict.fromkeys("aceg", 2)))
    assert sorted(seating.tables[1]) == list("aceg")


def test_a_pinned_player_has_the_bye_only_when_all_others_have_had_one():
    pins = Constraints(pins={"c": 1})
    assert draw(ranked("abc"), [], 2, 0, pins).byes == ("b",)
    assert draw(ranked("abc"), [Seating((), byes=("a", "b"))], 2, 0, pins).byes == ("c",)


def test_constraints_on_players_outside_the_field_are_ignored():
    constraints = Constraints(apart("axyz"), {"x": 9})
    assert draw(ranked("abcd"), [], 4, 0, constraints) == draw(ranked("abcd"), [], 4, 0)


@pytest.mark.parametrize(
    ("constraints", "code", "players"),
    [
        (Constraints(pins={"a": 3}), "no_such_table", "a"),
        (Constraints(pins={"a": 0}), "no_such_table", "a"),
        (Constraints(pins=dict.fromkeys("abcde", 1)), "too_many_pinned", "abcde"),
        (Constraints(apart("ab"), {"a": 1, "b": 1}), "pinned_but_apart", "ab"),
        (Constraints(apart("abc")), "too_many_apart", "abc"),
        (Constraints(apart("ab", "bc", "ac")), "constraints_unmet", "abc"),
    ],
)
def test_an_impossible_request_is_refused_with_the_players_concerned(constraints, code, players):
    with pytest.raises(Refusal) as refused:
        draw(ranked("abcdefgh"), [], 4, 0, constraints)
    assert refused.value.code == code
    assert refused.value.sentence.values["players"] == tuple(players)


@pytest.mark.parametrize("seed", range(40))
def test_a_request_is_refused_only_if_no_seating_meets_it(seed):
    random = Random(seed)
    players, size = "abcdefg"[: random.randint(5, 7)], random.randint(2, 4)
    sizes = table_sizes(len(players), size)
    constraints = Constraints(
        apart(*(random.sample(players, 2) for _ in range(random.randint(1, 7)))),
        {player: random.randint(1, len(sizes)) for player in random.sample(players, random.randint(0, 2))},
    )
    if any(holds(Seating(tables), constraints) for tables in every_seating(players, sizes)):
        seating = draw(ranked(players), [], size, seed, constraints)
        assert holds(seating, constraints)
        assert sorted(present(seating)) == list(players)
    else:
        with pytest.raises(Refusal):
            draw(ranked(players), [], size, seed, constraints)
