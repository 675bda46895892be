import asyncio
import os
import socket
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from benchmarks.drill import Size, drill
from benchmarks.drill_people import Api
from benchmarks.product import Product
from benchmarks.servers import scratch_servers
from gameplay import live
from tests.support.clients import Browser, Night, result
from tournaments.accounts.organisers import create_first_organiser

ACCOUNT = {"username": "olga", "password": "high noon at the café"}

needs_servers = pytest.mark.skipif(
    not (os.environ.get("DATABASE_URL") and os.environ.get("REDIS_URL")),
    reason="needs a PostgreSQL and a Redis server: set DATABASE_URL and REDIS_URL",
)


@pytest.fixture
def dead_cache(db, settings, monkeypatch):
    """Redis at a port of ours on which nothing listens."""
    monkeypatch.setattr(live.fuse, "blown_until", 0.0)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        location = f"redis://127.0.0.1:{deaf.getsockname()[1]}"
        settings.CACHES = {"default": {"BACKEND": "django.core.cache.backends.redis.RedisCache", "LOCATION": location}}
        yield


def test_one_process_can_be_killed_and_loses_nothing(tmp_path):
    figures = drill(tmp_path, Size(tables=2, passes=2, taps=20, spectators=2), seed=1, embedded=True)
    assert figures.clean, figures
    assert (figures.rounds, figures.acknowledged > 0, figures.tasks_sent_twice > 0) == (2, True, True)


@pytest.mark.cluster
@needs_servers
def test_any_part_of_a_cluster_can_fail_and_nothing_is_lost_or_doubled(tmp_path):
    figures = drill(tmp_path, Size(tables=2, passes=1, taps=20, spectators=2), seed=1, embedded=False)
    assert figures.clean, figures
    assert (figures.rounds, figures.acknowledged > 0, figures.tasks_sent_twice > 0) == (6, True, True)


@pytest.mark.cluster
@needs_servers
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

    fuse = live.Fuse()
    assert [fuse.attempt(call) for call in (lambda: 1, hung, lambda: 2)] == [1, None, None]
    fuse.blown_until -= live.REST_SECONDS
    assert fuse.attempt(lambda: 3) == 3


def test_sockets_that_connect_at_once_share_a_read_but_never_one_that_has_begun():
    async def scenario():
        reads, begun, done = count(1), asyncio.Event(), asyncio.Event()

        async def read(after):
            frame = live.Frame(next(reads), "")
            begun.set()
            await done.wait()
            return frame

        shared = live.hub().shared("t", read)
        early = asyncio.gather(*(shared(0) for _ in range(50)))
        await begun.wait()
        late = asyncio.gather(*(shared(0) for _ in range(50)))
        await asyncio.sleep(0)
        done.set()
        assert [frame.position for frame in await early + await late] == [1] * 50 + [2] * 50

    asyncio.run(scenario())


def test_a_feed_sends_for_sockets_that_keep_up_and_sets_down_the_stalled_the_broken_and_the_unchecked():
    async def scenario():
        head, unblocked, got = live.Frame(0, ""), asyncio.Event(), asyncio.Queue()

        async def read(after):
            return head

        async def stalled(text):
            await unblocked.wait()

        async def broken(text):
            raise OSError

        async with live.hub().follow("t", read, head) as feed, asyncio.timeout(30):
            slow, gone, quick = (
                asyncio.gather(*(feed.carry(send, 0, 0) for _ in range(10))) for send in (stalled, broken, got.put)
            )
            await asyncio.sleep(0)
            for position in (1, 2):
                head = live.Frame(position, f"frame {position}")
                feed.nudged.set()
                assert [await got.get() for _ in range(10)] == [head.text] * 10
            head = live.Frame(3, "private", guard=1)
            feed.nudged.set()
            assert (await quick, await gone, got.empty()) == ([2] * 10, [0] * 10, True)
            unblocked.set()
            assert await slow == [1] * 10

    asyncio.run(scenario())
