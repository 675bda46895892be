from hypothesis import given
from hypothesis import strategies as st

from gameplay.rules.places import places_by
from tournaments.formats.ratings import Skill, skills_after
from tournaments.formats.scoring import Finish


def after(counts, before=None):
    places = places_by(dict(zip("ABCD", counts, strict=False)))
    return skills_after(before or {}, [tuple(Finish(entry, place) for entry, place in places.items())])


@given(st.lists(st.integers(0, 3), min_size=2, max_size=4))
def test_among_newcomers_a_better_place_gains_more_and_a_shared_one_the_same(counts):
    shown = [skill.shown for _entry, skill in sorted(after(counts).items())]
    for one in range(len(counts)):
        for other in range(len(counts)):
            assert (counts[one] < counts[other]) == (shown[one] > shown[other])


@given(st.lists(st.tuples(st.integers(1, 3), st.floats(15, 35), st.floats(2, 8)), min_size=2, max_size=4))
def test_finishing_better_against_the_same_players_never_gains_less(table):
    before = {entry: Skill(mu, sigma) for entry, (_count, mu, sigma) in zip("ABCD", table, strict=False)}
    count, *others = (count for count, _mu, _sigma in table)
    assert after([count - 1, *others], before)["A"].mu >= after([count, *others], before)["A"].mu
