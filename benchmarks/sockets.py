"""What spectators cost, beside a bare ASGI broadcast. Run with `python -m benchmarks.sockets`."""

import asyncio
import json
import resource
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from uuid import uuid4

import httpx
import psutil  # type: ignore[import-untyped]

from benchmarks import sockets_crowd as crowds
from benchmarks.drill_people import Api
from benchmarks.programs import BARE
from tests.support.processes import EMBEDDED, Process, Product
from tests.support.servers import eventually, scratch_servers

SPECTATORS, EVENTS, WARM_UP, RUNS = 5000, 10, 20, 3
BURST_SOCKETS, BURST_EVENTS = 1000, 200
MISS = {"type": "reveal", "seat": "N", "live": []}
RECOUNT = {"type": "recount", "cards_left": dict.fromkeys("NESW", 30), "next": "N"}  # or the cards would run out

Figures = dict[str, float]


class Source:
    """Web processes that send a game's events to its sockets."""

    def __init__(self, webs: Sequence[Process], game: str) -> None:
        self.webs, self.game = webs, game
        self.urls = [f"{web.url.replace('http', 'ws')}/ws/games/{game}/?after=1" for web in webs]

    def send(self, seq: int) -> None:
        raise NotImplementedError

    def cpu_seconds(self) -> float:
        return float(sum(sum(psutil.Process(web.pid).cpu_times()[:2]) for web in self.webs))

    def memory(self) -> int:
        return int(sum(psutil.Process(web.pid).memory_info().rss for web in self.webs))


class Service(Source):
    def __init__(self, product: Product, webs: int) -> None:
        self.api = Api([product.web() for _ in range(webs)], product.token())
        stages = [{"format": "swiss", "rounds": 1, "table_size": 4}]
        path = f"tournaments/{self.api.post('tournaments/', {'name': 'Final', 'stages': stages})['id']}/"
        self.api.post(f"{path}entries/", [{"name": name} for name in ("Ada", "Ben", "Cy", "Di")])
        self.api.post(f"{path}rounds/", {})
        super().__init__(self.api.webs, eventually(lambda: self.api.get(f"{path}rounds/1/")["matches"])[0]["games"][0])

    def send(self, seq: int) -> None:
        events = [MISS if seq % 25 else RECOUNT]
        self.api.post(f"games/{self.game}/events/", {"id": str(uuid4()), "after": seq - 1, "events": events})


class Bare(Source):
    def __init__(self, product: Product, webs: int, frame: str) -> None:
        super().__init__([product.web() for _ in range(webs)], "any")
        self.frame, self.http = json.loads(frame), httpx.Client(trust_env=False, timeout=60)

    def send(self, seq: int) -> None:
        self.frame["seq"] = self.frame["events"][0]["seq"] = seq
        for web in self.webs:
            self.http.post(web.url, content=json.dumps(self.frame)).raise_for_status()


async def deliver(source: Source, crowd: Sequence[crowds.Spectator], seqs: range) -> float:
    """Seconds until the last of them has the last event."""
    started = time.monotonic()
    await asyncio.gather(crowds.reach(crowd, seqs[-1]), asyncio.to_thread(lambda: list(map(source.send, seqs))))
    return time.monotonic() - started


async def fan_out(source: Source) -> Figures:
    first = await crowds.gather(source.urls, WARM_UP)
    memory, idle = source.memory(), source.cpu_seconds()
    crowd = first + await crowds.gather(source.urls, SPECTATORS - WARM_UP)
    joined = source.cpu_seconds()
    waits = [await deliver(source, crowd, range(seq, seq + 1)) for seq in range(2, EVENTS + 2)]
    figures = {
        "CPU a delivery, µs": (source.cpu_seconds() - joined) / EVENTS / SPECTATORS * 1e6,
        "memory a socket, KB": (source.memory() - memory) / (SPECTATORS - WARM_UP) / 1024,
        "CPU a connection, µs": (joined - idle) / (SPECTATORS - WARM_UP) * 1e6,
        "last delivery, ms": median(waits) * 1e3,
        "lost": sum(spectator.lost(EVENTS + 1) for spectator in crowd),
    }
    await crowds.leave(crowd)
    return figures


async def burst(source: Source, *, stalling: bool) -> Figures:
    crowd = await crowds.gather(source.urls, BURST_SOCKETS - stalling)
    stalled = [await crowds.stall(source.urls[0])] if stalling else []
    cpu, last = source.cpu_seconds(), BURST_EVENTS + 1
    seconds = await deliver(source, crowd, range(2, last + 1))
    for spectator in stalled:
        spectator.connection.transport.resume_reading()
        await spectator.reach(last)
    crowd += stalled
    figures = {
        "lost": sum(spectator.lost(last) for spectator in crowd),
        "out of order": sum(spectator.out_of_order() for spectator in crowd),
        "server CPU, s": source.cpu_seconds() - cpu,
        "last delivery, s": seconds,
        "frames a socket, median": median(spectator.frames for spectator in crowd),
        "frames, the last to join": crowd[-1].frames,
    }
    await crowds.leave(crowd)
    return figures


async def sample_frame(source: Source) -> str:
    crowd = await crowds.gather(source.urls, 1)
    await deliver(source, crowd, range(2, 3))
    await crowds.leave(crowd)
    return crowd[0].last_text


@contextmanager
def service(servers: dict[str, str], webs: int) -> Iterator[Source]:
    with TemporaryDirectory() as folder, Product(Path(folder), servers) as product:
        product.start("worker")
        yield Service(product, webs)


@contextmanager
def bare(frame: str, webs: int) -> Iterator[Source]:
    with TemporaryDirectory() as folder, Product(Path(folder), EMBEDDED, BARE) as product:
        yield Bare(product, webs, frame)


def report(title: str, ours: Sequence[Figures], theirs: Sequence[Figures]) -> None:
    print(f"{title}\n{'':<26}{'service':>10}{'bare':>10}{'ratio':>8}")
    for name in ours[0]:
        figure, baseline = (median(run[name] for run in runs) for runs in (ours, theirs))
        ratio = f"{figure / baseline:.2f}" if baseline else ""
        print(f"{name:<26}{figure:>10.1f}{baseline:>10.1f}{ratio:>8}")
    print(flush=True)


def compare_fan_out(servers: dict[str, str], frame: str) -> None:
    ours, theirs = [], []
    for _ in range(RUNS):
        with service(servers, webs=1) as source:
            ours.append(asyncio.run(fan_out(source)))
        with bare(frame, webs=1) as source:
            theirs.append(asyncio.run(fan_out(source)))
    report(f"One event of {len(frame)} bytes to {SPECTATORS:,} spectators: median of {RUNS} runs", ours, theirs)


def compare_burst(servers: dict[str, str], frame: str) -> None:
    with service(servers, webs=2) as source:
        ours = asyncio.run(burst(source, stalling=True))
    with bare(frame, webs=2) as source:
        theirs = asyncio.run(burst(source, stalling=False))  # one stalled client would stop it
    title = f"{BURST_EVENTS} events to {BURST_SOCKETS:,} sockets on two processes; the service's last to join stalls"
    report(title, [ours], [theirs])


def main() -> None:
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (2 * SPECTATORS, hard))  # the servers inherit it
    with scratch_servers() as servers:
        with service(servers.env, webs=1) as source:
            frame = asyncio.run(sample_frame(source))
        compare_fan_out(servers.env, frame)
        compare_burst(servers.env, frame)


if __name__ == "__main__":
    main()
