"""What requests cost one `serve` process, each beside a minimal Django view under threaded WSGI."""

import asyncio
import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import httpx
import psutil
from websockets.asyncio.client import connect

from benchmarks import setup  # noqa: F401
from benchmarks.instrumented import PROGRAM
from tests.support.clients import Caller, Night, command, events_of
from tests.support.processes import EMBEDDED, Product
from tests.support.servers import eventually, free_port, scratch_servers

Request = Callable[[], object]
MINIMAL = (sys.executable, str(Path(__file__).with_name("minimal.py")))
BATCH, BATCHES = 100, 5


def cpu(server: psutil.Process, requests: Iterable[Request]) -> float:
    """The server's milliseconds a request."""
    count, before = 0, sum(server.cpu_times()[:2])
    for count, request in enumerate(requests, 1):  # noqa: B007
        request()
    return 1000 * (sum(server.cpu_times()[:2]) - before) / count


class Bench:
    def __init__(self, product: Product) -> None:
        self.web = product.web()
        for role in ("worker", "beat") if product.env["REDIS_URL"] else ():
            product.start(role)
        self.api, self.process = Caller.over_http(self.web.url, product.token()), psutil.Process(self.web.pid)
        self.http, self.minimal_url = self.client(), f"http://127.0.0.1:{(port := free_port())}/"
        baseline = product.enter_context(Product(product.folder, EMBEDDED, MINIMAL)).start(str(port))
        eventually(baseline.output)
        self.minimal = psutil.Process(baseline.pid)

    def client(self) -> httpx.Client:
        return httpx.Client(base_url=self.web.url, trust_env=False, timeout=120)

    def compare(self, title: str, batches: Iterable[Iterable[Request]], target: float | None = None) -> None:
        """Batches alternate with the minimal view's, because a machine's speed drifts."""
        baseline = [lambda: self.http.get(self.minimal_url).raise_for_status()] * 5 * BATCH
        pairs = [(cpu(self.process, batch), cpu(self.minimal, baseline)) for batch in batches]
        own, minimal = (median(figures) for figures in zip(*pairs, strict=True))
        aim = f" (target {target}×)" if target else ""
        print(f"{title:48}{own:6.2f} ms, minimal view {minimal:4.2f} ms: {own / minimal:4.1f}×{aim}")

    def counter(self, name: str) -> int:
        return int(self.http.get(f"/{name}/").text)


def public_pages(bench: Bench) -> None:
    swiss, cup = Night(bench.api, 256, rounds=4), Night(bench.api, 256, stages=[{"format": "knockout"}])
    swiss.play(), swiss.draw(), swiss.standings(), cup.draw(), cup.standings()
    player = bench.client()
    player.get(swiss.get("entries/")[0]["url"])
    pages = {
        "Pairings": f"/t/{swiss.id}/",
        "Standings": f"/t/{swiss.id}/standings/",
        "Bracket": f"/t/{cup.id}/stages/1/",
    }
    for name, url in pages.items():
        print(
            f"{name}, first visit with styles, scripts and fonts: {first_visit(bench, url) / 1000:.0f} KB (target 100)"
        )
        bench.compare(f"{name} of 256, unchanged", [[lambda url=url: bench.http.get(url)] * BATCH] * BATCHES)
    again = [lambda: player.get(pages["Pairings"])]
    again[0]()
    bench.compare("Pairings, for a player with a personal link", [again * BATCH] * BATCHES)


def first_visit(bench: Bench, url: str) -> int:
    urls, size = [httpx.URL(url)], 0
    for each in urls:
        response = bench.http.get(each).raise_for_status()
        size += response.num_bytes_downloaded
        linked = re.findall(r'(?:src=|href=|from |import |url\()"([^"]+\.(?:css|js|svg|woff2))"', response.text)
        urls += [found for found in dict.fromkeys(map(each.join, linked)) if found not in urls]
    return size


def appends(bench: Bench) -> None:
    def measure(title: str, seq: int) -> None:
        night = Night(bench.api, 80)
        referee, matches = night.referee(), night.draw()["matches"]
        recount = {"type": "recount", "cards_left": dict.fromkeys("NESW", 30), "next": "N"}
        for match in matches:
            referee.post(events_of(match), command(*[recount] * (seq - 2)))
        night.standings()
        bench.compare(title, (reveals(referee, matches, seq - 1 + 5 * batch) for batch in range(BATCHES)), 12)

    measure("An append, from the 5th event", 5)
    measure("An append, from the 150th event", 150)
    for _ in range(10):
        night = Night(bench.api, 4000, stages=[{"format": "mixer", "rounds": 1}])
        night.draw(), night.standings()
    measure("An append, with 10,000 games stored", 5)


def reveals(referee: Caller, matches: list[Any], first: int) -> Iterator[Request]:
    for after in range(first, first + 5):
        for match in matches:
            body = command({"type": "reveal", "seat": "N", "live": []}, after=after)
            yield lambda match=match, body=body: referee.post(events_of(match), body)


async def publishing(bench: Bench, viewers: int = 1000) -> None:
    """Each viewer does what a page does: it listens, and fetches itself when the revision rises."""
    night = Night(bench.api, 256)
    night.draw(draft=True), night.standings()
    url = f"{bench.web.url.replace('http', 'ws')}/ws/{night.path}"
    sockets = [await connect(url, proxy=None) for _ in range(viewers)]
    for socket in sockets:
        await socket.recv()

    def fetch(number: int) -> int:
        headers = {"X-Live": "shared", "Accept-Language": ("el", "en")[number % 2]}
        page = bench.http.get(f"/t/{night.id}/", headers=headers).text
        return int(re.findall(r'data-position="(\d+)"', page)[0])

    before = bench.counter("renderings")
    night.post("rounds/1/publish/")
    await asyncio.gather(*(socket.recv() for socket in sockets))
    with ThreadPoolExecutor(32) as pool:
        revisions = set(pool.map(fetch, range(viewers)))
    rendered = bench.counter("renderings") - before
    print(f"A round to {viewers} pages in 2 languages: {rendered} renderings, of {len(revisions)} revision(s)")
    await asyncio.gather(*(socket.close() for socket in sockets))


def burst(bench: Bench) -> None:
    night = Night(bench.api, 1024, rounds=8)
    for _ in range(3):
        night.play()
    matches = night.draw()["matches"]

    def until_current(change: Request) -> float:
        change()
        start = time.perf_counter()
        while bench.counter("stale"):
            time.sleep(0.02)
        return time.perf_counter() - start

    night.standings()
    alone = median(until_current(lambda match=match: night.report(match)) for match in matches[:3])
    before = bench.counter("computations")
    with ThreadPoolExecutor(32) as pool:
        lag = until_current(lambda: list(pool.map(night.report, matches[3:])))
    print(
        f"{len(matches) - 3} results together at 1,024 players: {bench.counter('computations') - before} computations; "
        f"current {lag:.2f} s after the last, against {alone:.2f} s for one: {lag / alone:.1f}× (target 3×)"
    )


def main() -> None:
    print("One process on SQLite")
    with TemporaryDirectory() as folder, Product(Path(folder), EMBEDDED, PROGRAM) as product:
        public_pages(bench := Bench(product))
        asyncio.run(publishing(bench))
        burst(bench)
        appends(bench)
    print("PostgreSQL and Redis; the web process's CPU")
    with (
        TemporaryDirectory() as folder,
        scratch_servers() as servers,
        Product(Path(folder), servers.env, PROGRAM) as product,
    ):
        public_pages(bench := Bench(product))
        appends(bench)


if __name__ == "__main__":
    main()
