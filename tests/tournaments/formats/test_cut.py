"""Through, still in it, or out, held against every way in which the remaining rounds can go."""

from fractions import Fraction
from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from tournaments.formats.cut import Contender, after_stage, during_stage

WIN = 3
players = st.lists(st.tuples(st.integers(-2, 9), st.integers(0, 2), st.booleans()), min_size=2, max_size=5)


def contenders(figures):
    """From each player's points, rounds left, and whether they are still playing."""
    return [
        Contender(str(at), Fraction(points), Fraction(points + WIN * left), active)
        for at, (points, left, active) in enumerate(figures)
    ]


def endings(field):
    """Each player's possible final points. One who has left may stay away, which is None, or come back."""
    return product(
        *([*range(int(each.points), int(each.most) + 1), *([] if each.active else [None])] for each in field)
    )


@settings(max_examples=150)
@given(players, st.integers(1, 4), st.sampled_from([0, WIN]))
def test_no_ending_proves_a_verdict_wrong(figures, places, latecomer_most):
    field = contenders(figures)
    verdicts = during_stage(field, places, Fraction(latecomer_most))
    assert verdicts.keys() == {each.entry for each in field if each.active}
    sure = [(int(entry), verdict) for entry, verdict in verdicts.items() if verdict != "still_in"]
    for ending in endings(field) if sure else ():
        for at, verdict in sure:
            rivals = [points for other, points in enumerate(ending) if other != at and points is not None]
            if verdict == "through":  # even with every tie lost, and a crowd of latecomers who win everything
                assert sum(points >= ending[at] for points in rivals + [latecomer_most] * places) < places
            else:  # even with every tie won
                assert sum(points > ending[at] for points in rivals) >= places


def test_a_safe_lead_and_a_hopeless_gap_are_both_told():
    field = contenders([(9, 1, True), (6, 1, True), (5, 1, True), (1, 1, True)])
    assert during_stage(field, 2, Fraction(WIN)) == {"0": "through", "1": "still_in", "2": "still_in", "3": "out"}


def test_whoever_moves_up_for_a_leaver_is_only_still_in_it():
    field = contenders([(9, 0, False), (6, 0, True), (5, 0, True), (1, 0, True)])
    assert after_stage(field, 2) == {"1": "through", "2": "still_in", "3": "out"}
