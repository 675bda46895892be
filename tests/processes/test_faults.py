import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks.drill import Size, drill
from benchmarks.drill_people import Api
from gameplay.circuit_breaker import REST_SECONDS, CircuitBreaker, redis_breaker
from tests.support.clients import Browser, Night, result
from tests.support.processes import Product
from tests.support.servers import scratch_servers
from tournaments.accounts.organisers import create_first_organiser

ACCOUNT = {"username": "olga", "password": "high noon at the café"}


@pytest.fixture
def dead_cache(db, settings, monkeypatch):
    """Redis at a port of ours on which nothing listens."""
    monkeypatch.setattr(redis_breaker, "open_until", 0.0)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        location = f"redis://127.0.0.1:{deaf.getsockname()[1]}"
        settings.CACHES = {"default": {"BACKEND": "django.core.cache.backends.redis.RedisCache", "LOCATION": location}}
        yield


@pytest.mark.parametrize(
    ("embedded", "passes", "rounds"),
    [
        pytest.param(True, 2, 2, id="one process", marks=pytest.mark.once),
        pytest.param(False, 1, 6, id="cluster", marks=pytest.mark.cluster),
    ],
)
def test_any_part_can_fail_and_nothing_is_lost_or_doubled(tmp_path, embedded, passes, rounds):
    figures = drill(tmp_path, Size(tables=2, passes=passes, taps=20, spectators=2), seed=1, embedded=embedded)
    assert figures.clean, figures
    assert (figures.rounds, figures.acknowledged > 0, figures.tasks_sent_twice > 0) == (rounds, True, True)


@pytest.mark.cluster
def test_the_first_request_after_postgresql_restarts_gets_past_a_pool_of_dead_connections(tmp_path):
    with scratch_servers() as servers, Product(tmp_path, servers.env) as product, ThreadPoolExecutor(30) as crowd:
        api = Api([product.web()], product.token())
        list(crowd.map(api.get, ["tournaments/"] * 150))
        servers.postgres.crash()
        servers.postgres.start()
        assert (api.get("tournaments/")["results"], api.server_errors) == ([], 0)


def test_signing_in_needs_no_cache_and_is_still_limited(dead_cache):
    create_first_organiser(**ACCOUNT)
    assert Browser().post("/sign-in/", ACCOUNT).status_code == 302
    guesses = {Browser().post("/sign-in/", {**ACCOUNT, "password": "guess"}).status_code for _ in range(41)}
    assert guesses == {200, 429}


def test_referees_join_and_players_report_with_no_cache(anna, dead_cache):
    night = Night(anna, player_reports=True)
    match = night.draw()["matches"][0]
    assert night.referee().token
    assert night.player(match["seats"]["N"]).post(f"games/{match['games'][0]}/report/", {"result": result(match)})


def test_redis_is_left_alone_after_a_failure_and_then_tried_again():
    def hung():
        raise TimeoutError

    redis_breaker = CircuitBreaker()
    assert [redis_breaker.attempt(call) for call in (lambda: 1, hung, lambda: 2)] == [1, None, None]
    redis_breaker.open_until -= REST_SECONDS
    assert redis_breaker.attempt(lambda: 3) == 3
