"""Breaks the service while referees play a tournament, then counts. Run with `python -m benchmarks.drill`."""

import sys
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.drill_faults import Cluster, Fault, Site
from benchmarks.drill_people import Api, Referee, any_url, watch_game
from benchmarks.drill_room import open_tabs
from gameplay.rules.codec import Json
from tests.support.servers import eventually, scratch_servers


@dataclass(frozen=True)
class Size:
    tables: int
    passes: int  # how often each fault strikes
    taps: int  # the most events in a command
    spectators: int  # a game
    viewers: int = 4  # on the standings; every player also has their own page open


FULL = Size(tables=8, passes=1, taps=8, spectators=3, viewers=200)


@dataclass(frozen=True)
class Strike:
    fault: str
    server_errors: int
    result_seconds: float  # of a result that was sent during the fault
    slowest_seconds: float  # of the round's commands, with their retries
    recovery_seconds: float  # from its end to the next round and current standings


@dataclass(frozen=True)
class Figures:
    strikes: list[Strike]
    tasks_sent_twice: int
    acknowledged: int
    lost: int
    doubled: int
    rounds: int
    rounds_once: int
    spectators: int
    caught_up: int
    pages: int
    pages_behind: int  # those that did not catch up by themselves after a fault
    verified: bool

    @property
    def clean(self) -> bool:
        whole = (self.lost, self.doubled, self.rounds_once, self.caught_up) == (0, 0, self.rounds, self.spectators)
        served = all(strike.fault == "postgres_crashed" for strike in self.strikes if strike.server_errors)
        return whole and served and self.verified and not self.pages_behind


class Drill:
    """One Swiss tournament that draws its own rounds, with a fault in each."""

    def __init__(self, site: Site, size: Size, seed: int, threads: ThreadPoolExecutor) -> None:
        self.site, self.size, self.random, self.threads = site, size, Random(seed), threads
        self.faults = site.faults() * size.passes
        self.random.shuffle(self.faults)
        self.api = Api(site.webs, site.token())
        stage = {"format": "swiss", "rounds": len(self.faults), "table_size": 4}
        settings = {"name": "Drill", "stages": [stage], "pace": "auto", "grace_seconds": 0}
        self.id = self.api.post("tournaments/", settings)["id"]
        self.path, self.pages_behind = f"tournaments/{self.id}/", 0
        self.entries = self.api.post(f"{self.path}entries/", [{"name": f"Player {n}"} for n in range(4 * size.tables)])
        self.referees: list[Referee] = []
        self.spectators: list[tuple[str, Future[list[Json]]]] = []

    def run(self) -> Figures:
        self.api.post(f"{self.path}rounds/", {})
        eventually(lambda: self.published(1))
        keys = [entry["key"] for entry in self.entries]
        with open_tabs(
            lambda: any_url(self.site.webs) or self.site.webs[0].url, self.id, keys, self.size.viewers
        ) as self.tabs:
            return self.count([self.play(number, fault) for number, fault in enumerate(self.faults, start=1)])

    def play(self, number: int, fault: Fault) -> Strike:
        errors, (last, *others) = self.api.server_errors, self.seat(number)
        playing = [self.threads.submit(referee.play, to_the_end=referee is not last) for referee in (last, *others)]
        moment = self.random.randrange(len(last.script))
        eventually(lambda: len(last.waits) >= moment or playing[0].done())
        with fault():
            for game in playing:
                game.result()
            last.play(to_the_end=True)
            self.join()  # a rate limit, and so the cache
            if self.random.random() < 0.5:  # the organiser races the beat
                self.api.ask("POST", f"{self.path}rounds/", {"number": number + 1})
        recovery, slowest = self.recover(number), max(max(referee.waits) for referee in (last, *others))
        return Strike(fault.__name__, self.api.server_errors - errors, last.waits[-1], slowest, recovery)

    def seat(self, number: int) -> list[Referee]:
        games = [match["games"][0] for match in self.api.get(f"{self.path}rounds/{number}/")["matches"]]
        for game in games * self.size.spectators:
            self.spectators.append((game, self.threads.submit(watch_game, self.site.webs, game)))
        token = self.join()
        self.referees += [Referee(self.api, token, game, self.random, self.size.taps) for game in games]
        return self.referees[-len(games) :]

    def join(self) -> str:
        key = self.api.get(f"{self.path}referee-links/")[0]["key"]
        return str(self.api.post("referees/", {"key": key, "name": "Rena"})["token"])

    def published(self, number: int) -> bool:
        return bool(self.api.ask("GET", f"{self.path}rounds/{number}/").json().get("status") == "published")

    def recover(self, number: int) -> float:
        started = time.monotonic()
        eventually(lambda: number == len(self.faults) or self.published(number + 1))
        eventually(lambda: self.api.get(f"{self.path}standings/")["current"])
        seconds = time.monotonic() - started
        for _, watching in self.spectators:
            watching.result()
        self.site.wait_until_whole(self.path)
        self.wait_for_pages(min(number + 1, len(self.faults)))
        return seconds

    def wait_for_pages(self, number: int) -> None:
        """Until every phone shows its game of that round, and every viewer the latest standings."""
        games = {match["games"][0] for match in self.api.get(f"{self.path}rounds/{number}/")["matches"]}
        revision = self.api.get(self.path)["revision"]

        def behind() -> int:
            phones = sum(games.isdisjoint(list(tab.seated_at)) for tab in self.tabs if tab.kind == "personal")
            return phones + sum(tab.position < revision for tab in self.tabs if tab.kind != "personal")

        with suppress(TimeoutError):
            eventually(lambda: not behind(), seconds=60)
        self.pages_behind += behind()

    def count(self, strikes: list[Strike]) -> Figures:
        logs = {referee.game: self.api.get(f"games/{referee.game}/events/")["events"] for referee in self.referees}
        pairs = [(referee.acknowledged, logs[referee.game][1:]) for referee in self.referees]
        return Figures(
            strikes,
            tasks_sent_twice=self.site.repeats(),
            acknowledged=sum(len(sent) for sent, _ in pairs),
            lost=sum(not any(_is(event, row) for row in log) for sent, log in pairs for event in sent),
            doubled=sum(not any(_is(event, row) for event in sent) for sent, log in pairs for row in log),
            rounds=len(self.faults),
            rounds_once=self.rounds_once(),
            spectators=len(self.spectators),
            caught_up=sum(watching.result() == logs[game] for game, watching in self.spectators),
            pages=len(self.tabs),
            pages_behind=self.pages_behind,
            verified=self.site.run("verify").returncode == 0,
        )

    def rounds_once(self) -> int:
        """Those that are listed once, were drawn once, and have one set of tables."""
        listed = [round_["number"] for round_ in self.api.get(f"{self.path}rounds/")]
        drawn = [entry["details"]["round"] for entry in self.trail() if entry["action"] == "drawn"]
        tables = {number: len(self.api.get(f"{self.path}rounds/{number}/")["matches"]) for number in listed}
        return sum((listed.count(n), drawn.count(n), tables[n]) == (1, 1, self.size.tables) for n in tables)

    def trail(self) -> Iterator[Json]:
        address: str | None = f"{self.path}audit/"
        while address:
            page = self.api.get(address.split("/api/v1/")[-1])
            yield from page["results"]
            address = page["next"]


def _is(event: Json, row: Json) -> bool:
    return event.items() <= row.items()


@contextmanager
def _site(folder: Path, embedded: bool) -> Iterator[Site]:
    if embedded:
        with Site(folder) as site:
            yield site
    else:
        with scratch_servers() as servers, Cluster(folder, servers) as site:
            yield site


def drill(folder: Path, size: Size, seed: int, *, embedded: bool) -> Figures:
    with ThreadPoolExecutor(size.tables * (1 + size.spectators)) as threads, _site(folder, embedded) as site:
        site.open()
        return Drill(site, size, seed, threads).run()


def report(title: str, figures: Figures) -> None:
    print(f"{title}\n{'fault':<18}{'5xx':>5}{'result, s':>11}{'slowest, s':>12}{'recovery, s':>13}")
    for strike in figures.strikes:
        seconds = f"{strike.result_seconds:>11.2f}{strike.slowest_seconds:>12.2f}{strike.recovery_seconds:>13.1f}"
        print(f"{strike.fault.replace('_', ' '):<18}{strike.server_errors:>5}{seconds}")
    print(f"Faults: {len(figures.strikes)}. Tasks sent twice: {figures.tasks_sent_twice}.")
    print(f"Events: {figures.acknowledged} acknowledged, {figures.lost} lost, {figures.doubled} doubled.")
    print(f"Rounds that exist once: {figures.rounds_once} of {figures.rounds}.")
    print(f"Spectators who caught up: {figures.caught_up} of {figures.spectators}.")
    print(f"Open pages: {figures.pages}. Left behind after a fault: {figures.pages_behind}.")
    print(f"verify: {'clean' if figures.verified else 'FAILED'}\n", flush=True)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    seed = parser.parse_args().seed
    for title, embedded in (("One process on SQLite", True), ("Six processes on PostgreSQL and Redis", False)):
        with TemporaryDirectory(prefix="drill-") as folder:
            figures = drill(Path(folder), FULL, seed, embedded=embedded)
        report(title, figures)
        if not figures.clean:
            sys.exit("The drill failed.")


if __name__ == "__main__":
    main()
