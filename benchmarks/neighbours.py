"""How long a small night waits while a large tournament, a hung mail server or a stranger keeps the service busy."""

import json
import socket
import time
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import httpx
from websockets.sync.client import connect

from benchmarks import setup  # noqa: F401
from benchmarks.room.site import Site, start
from tests.support.clients import Caller, Night
from tests.support.processes import EMBEDDED, Product
from tests.support.servers import eventually, scratch_servers

PLAYERS, ROUNDS_PLAYED, SECONDS = 4000, 2, 10


def caller(site: Site, token: str | None) -> Caller:
    """A patient one, with connections of its own."""
    http = httpx.Client(base_url=site.webs[0].url, trust_env=False, timeout=300, headers={"Connection": "close"})
    json_type = {"Content-Type": "application/json"}
    return Caller(
        lambda verb, path, body, more: http.request(verb, path, content=body, headers=json_type | more), token
    )


def timed(work: Callable[[], object]) -> float:
    began = time.monotonic()
    work()
    return time.monotonic() - began


def small_night(api: Caller, during: Future[Any]) -> dict[str, float]:
    """The longest that a draw and a result took. A draw lasts from the request until its tables can be read."""
    waits = defaultdict(list)
    while not during.done():
        night = Night(api, 12, rounds=2)
        for number in (1, 2):
            waits["draw"].append(timed(night.draw))
            for match in night.round(number)["matches"]:
                waits["result"].append(timed(lambda night=night, match=match: night.report(match)))
                time.sleep(0.2)
    return {kind: max(times) for kind, times in waits.items()}


def online_table(site: Site, during: Future[Any]) -> float:
    """The latest that a table of bots made a move that was due."""
    table, delays, due = caller(site, None).post("tables/", {"players": 4, "bots": 4})["id"], [0.0], None
    with connect(f"{site.webs[0].url.replace('http', 'ws')}/ws/tables/{table}/", proxy=None) as line:
        while not during.done() and (frame := json.loads(line.recv(timeout=60)))["phase"] != "over":
            if due:
                delays.append(time.monotonic() - due)
            due = frame["lasts"] and time.monotonic() + frame["lasts"] / 1000
    return max(delays)


def repeatedly(work: Callable[[int], object], clients: int = 1) -> None:
    deadline, numbers = time.monotonic() + SECONDS, count()

    def client() -> None:
        while time.monotonic() < deadline:
            work(next(numbers))
            time.sleep(0.05)

    with ThreadPoolExecutor(clients) as threads:
        for each in [threads.submit(client) for _ in range(clients)]:
            each.result()


def disturbances(site: Site) -> dict[str, Callable[[], object]]:
    api, stranger = caller(site, site.token), httpx.Client(base_url=site.webs[0].url, trust_env=False, timeout=300)
    large, mixer = Night(api, PLAYERS, rounds=8), Night(api, 1000, stages=[{"format": "mixer", "rounds": 20}])
    for _ in range(ROUNDS_PLAYED):
        large.play(drawn(large))
    drawn(mixer)
    file, open_night = api.raw("GET", f"{large.path}export.json").text, Night(api, 0, sign_up_open=True)
    costly = [f"/api/v1/{large.path}results.xlsx?x=", f"/t/{mixer.id}/stages/1/?from=", f"/t/{large.id}/?q="]
    costly += ["/api/v1/presets/?players=5000&minutes=1", f"/t/{large.id}/standings/?x="]
    return {
        "nothing": lambda: time.sleep(SECONDS),
        "exports": lambda: repeatedly(lambda _: api.get(f"{large.path}export.json")),
        "an import": lambda: api.post("imports/", file),
        "a draw": lambda: drawn(large),
        "a hung mail server": lambda: repeatedly(lambda n: n % 5 or sign_up(open_night, caller(site, None), n)),
        "costly anonymous requests": lambda: repeatedly(lambda n: stranger.get(f"{costly[n % 5]}{n % 1000}"), 10),
    }


def drawn(night: Night) -> Any:
    number = night.post("rounds/", {})["number"]
    eventually(lambda: time.sleep(0.5) or night.get("rounds/")[-1]["status"] != "queued", 300)
    return night.round(number)


def sign_up(night: Night, stranger: Caller, number: int) -> None:
    stranger.post(f"{night.path}sign-up/", {"name": f"Guest {number}", "email": f"guest{number}@example.org"})


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true")
    with ExitStack() as running:
        servers = running.enter_context(scratch_servers()).env if parser.parse_args().postgres else EMBEDDED
        deaf = running.enter_context(socket.create_server(("127.0.0.1", 0)))  # It connects, and never answers.
        mail = {"EMAIL_URL": f"smtp://127.0.0.1:{deaf.getsockname()[1]}", "PUBLIC_URL": "http://127.0.0.1"}
        folder = Path(running.enter_context(TemporaryDirectory()))
        site = start(running.enter_context(Product(folder, servers | mail)))
        threads = running.enter_context(ThreadPoolExecutor(2))
        print("The longest wait of a small night, in seconds (target 1)")
        print(f"{'During':28}{'draw':>7}{'result':>8}{'online':>8}")
        for name, disturb in disturbances(site).items():
            during = threads.submit(disturb)
            online = threads.submit(online_table, site, during)
            waits = small_night(caller(site, site.token), during)
            during.result()
            print(f"{name:28}{waits['draw']:7.2f}{waits['result']:8.2f}{online.result():8.2f}", flush=True)


if __name__ == "__main__":
    main()
