import time

import pytest

from frontend.page_cache import Copy, PageCache
from frontend.page_keys import PageRequest, PageVersion


@pytest.mark.parametrize(
    ("cost", "age", "must_show", "live", "wanted", "serves"),
    [
        pytest.param(1.0, 0, 5, False, 11, True, id="a slow page rests while only results come"),
        pytest.param(1.0, 4, 5, False, 11, False, id="but only for a few seconds"),
        pytest.param(0.01, 0, 5, False, 11, False, id="a quick page never does"),
        pytest.param(1.0, 0, 11, False, 11, False, id="nor any page after a new round or a hidden name"),
        pytest.param(1.0, 0, 5, True, 11, False, id="an open page waits for the next rendering"),
        pytest.param(1.0, 4, 5, True, 10, True, id="unless the copy has what it was told of"),
    ],
)
def test_when_a_copy_of_revision_10_serves_at_revision_11(cost, age, must_show, live, wanted, serves):
    copy = Copy({}, b"", PageVersion(10, 5, False), time.monotonic() - age, cost)
    assert copy.serves(PageRequest("key", {}, PageVersion(11, must_show, False), live, wanted)) == serves


def test_copies_that_have_expired_do_not_stay_in_memory():
    cache = PageCache(django=None)
    for key, age in [("old game", 100), ("old search", 70), ("standings", 10), ("pairings", 0)]:
        cache._store(key, Copy({}, b"page", PageVersion(10, 5, False), time.monotonic() - age, 0))
    assert (list(cache.copies), cache.size) == (["standings", "pairings"], 8)
