"""Bounded work: what waits, what is refused, and what is dropped."""

import asyncio
import threading
from functools import partial

import pytest

from config.handler import PooledHandler
from tournaments.runtime import pools, write_priority


def http(method, path, **headers):
    named = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]
    return {"type": "http", "method": method, "path": path, "headers": [(b"host", b"127.0.0.1"), *named]}


class Exchange:
    """One request to the handler, from a client that can leave."""

    def __init__(self, scope, *, whole=True):
        self.incoming, self.outgoing = asyncio.Queue(), asyncio.Queue()
        self.incoming.put_nowait({"type": "http.request", "more_body": not whole})
        self.task = asyncio.create_task(PooledHandler()(scope, self.incoming.get, self.outgoing.put))

    async def answer(self):
        start = await asyncio.wait_for(self.outgoing.get(), 20)
        return start["status"], dict(start["headers"])


@pytest.fixture
def stuck():
    """A job that lasts until the test ends or sets it."""
    yield (gate := threading.Event())
    gate.set()


def test_a_full_pool_refuses_at_once_and_a_job_that_waits_too_long_is_never_run(stuck, monkeypatch):
    monkeypatch.setattr(pools, "LONGEST_WAIT_SECONDS", 0.5)
    pool, ran = pools.Pool("test", 1, max_waiting=1), []

    async def scenario():
        running, waiting = (asyncio.create_task(pool.run(job)) for job in (stuck.wait, partial(ran.append, 1)))
        await asyncio.sleep(0)
        with pytest.raises(pools.Busy):
            await pool.run(partial(ran.append, 2))
        assert not waiting.done()
        with pytest.raises(pools.Busy):
            await waiting
        stuck.set()
        assert await running
        await pool.run(partial(ran.append, 3))

    asyncio.run(scenario())
    assert ran == [3]


def test_under_a_flood_a_reader_is_told_to_try_later_while_writes_and_health_checks_pass(stuck, monkeypatch):
    monkeypatch.setattr(pools, "PUBLIC_READS", pool := pools.Pool("test", 1, max_waiting=0))

    async def scenario():
        flood = asyncio.create_task(pool.run(stuck.wait))
        for path in ("/rules/", "/api/v1/tournaments/"):
            status, headers = await Exchange(http("GET", path)).answer()
            assert (status, int(headers[b"Retry-After"]) in range(1, 5)) == (503, True)
        assert (await Exchange(http("POST", "/api/v1/nothing/")).answer())[0] == 404
        assert (await Exchange(http("GET", "/health/")).answer())[0] == 200
        flood.cancel()

    asyncio.run(scenario())


@pytest.mark.parametrize(("method", "pool_name", "carried_out"), [("GET", "PUBLIC_READS", 0), ("POST", "WRITES", 1)])
def test_a_read_is_dropped_when_its_client_goes_and_a_write_is_not(stuck, monkeypatch, method, pool_name, carried_out):
    monkeypatch.setattr(pools, pool_name, pool := pools.Pool("test", 1, max_waiting=5))
    respond, calls = PooledHandler._respond, []
    monkeypatch.setattr(PooledHandler, "_respond", lambda *args: calls.append(1) or respond(*args))

    async def scenario():
        ahead, exchange = asyncio.create_task(pool.run(stuck.wait)), Exchange(http(method, "/api/v1/nothing/"))
        await asyncio.sleep(0.05)
        exchange.incoming.put_nowait({"type": "http.disconnect"})
        await asyncio.sleep(0.05)
        stuck.set()
        await asyncio.gather(ahead, exchange.task)
        await pool.run(list)

    asyncio.run(scenario())
    assert len(calls) == carried_out


def test_a_body_that_never_ends_and_a_malformed_request_are_refused(monkeypatch):
    monkeypatch.setattr("config.handler.BODY_SECONDS", 0.05)

    async def scenario():
        assert (await Exchange(http("POST", "/api/v1/tournaments/"), whole=False).answer())[0] == 408
        assert (await Exchange({**http("GET", "/rules/"), "query_string": b"\xff"}).answer())[0] == 400

    asyncio.run(scenario())


def test_a_reader_pauses_for_a_write_but_not_for_ever(monkeypatch):
    steps = []

    def read():
        with write_priority.low_priority():
            write_priority.yield_to_writes()
            steps.append("read")

    for patience, order in ((60, ["write", "read"]), (0.01, ["read", "write"])):
        monkeypatch.setattr(write_priority, "LONGEST_PRIORITY_SECONDS", 60)
        monkeypatch.setattr(write_priority, "LONGEST_PAUSE_SECONDS", patience)
        steps.clear()
        with write_priority.high_priority():
            (reader := threading.Thread(target=read)).start()
            reader.join(0.2 if patience == 60 else 20)
            steps.append("write")
        reader.join()
        assert steps == order
