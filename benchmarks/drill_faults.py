"""The installation under the drill, and what goes wrong with it. A fault lasts as long as its `with` block."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from websockets.sync.client import connect

from tests.support.processes import EMBEDDED, Process, Product
from tests.support.servers import Servers, eventually

TWICE = (sys.executable, str(Path(__file__).with_name("drill_twice.py")))
NUDGES = "asgi__group__live"
OUTAGE_SECONDS = 3  # at least

Fault = Callable[[], AbstractContextManager[None]]


class Site(Product):
    """One process on SQLite."""

    def __init__(self, folder: Path, servers: dict[str, str] = EMBEDDED) -> None:
        super().__init__(folder, servers, TWICE)
        self.webs: list[Process] = []

    def open(self) -> None:
        self.webs.append(self.web())

    def faults(self) -> list[Fault]:
        return [self.web_killed]

    def wait_until_whole(self, watched: str) -> None:
        """Nothing but a fault may end a process."""
        assert all(web.poll() is None for web in self.webs)

    def repeats(self) -> int:
        return len((self.folder / "repeats").read_text().splitlines())

    @contextmanager
    def web_killed(self) -> Iterator[None]:
        self.webs[0].kill()
        self.webs[0] = self.web()
        yield


class Cluster(Site):
    """Two each of web, worker and beat, on PostgreSQL and Redis."""

    def __init__(self, folder: Path, servers: Servers) -> None:
        super().__init__(folder, servers.env)
        self.postgres, self.redis = servers.postgres, servers.redis
        self.celery: dict[str, list[Process]] = {}

    def open(self) -> None:
        self.webs += [self.web(), self.web()]
        self._start_two("worker")
        self._start_two("beat")

    def faults(self) -> list[Fault]:
        redis_faults = [self.redis_emptied, self.redis_hung]
        return [self.web_killed, self.workers_killed, self.beats_killed, *redis_faults, self.postgres_crashed]

    def wait_until_whole(self, watched: str) -> None:
        super().wait_until_whole(watched)
        assert all(process.poll() is None for pair in self.celery.values() for process in pair)
        for web in self.webs:  # a process subscribes with its first socket
            with connect(f"{web.url.replace('http', 'ws')}/ws/{watched}", proxy=None, open_timeout=120) as socket:
                socket.recv(timeout=120)
        eventually(lambda: self.redis.subscribers(NUDGES) == len(self.webs))

    def workers_killed(self) -> AbstractContextManager[None]:
        return self._without("worker")

    def beats_killed(self) -> AbstractContextManager[None]:
        return self._without("beat")

    @contextmanager
    def redis_emptied(self) -> Iterator[None]:
        self.redis.crash()
        time.sleep(OUTAGE_SECONDS)
        yield
        self.redis.start()

    @contextmanager
    def redis_hung(self) -> Iterator[None]:
        with self.redis.frozen():
            time.sleep(OUTAGE_SECONDS)
            yield

    @contextmanager
    def postgres_crashed(self) -> Iterator[None]:
        self.postgres.crash()
        time.sleep(OUTAGE_SECONDS)
        self.postgres.start()
        yield

    @contextmanager
    def _without(self, command: str) -> Iterator[None]:
        for process in self.celery[command]:
            process.kill()
        yield
        self._start_two(command)

    def _start_two(self, command: str) -> None:
        self.celery[command] = [self.start(command), self.start(command)]
        eventually(lambda: all(process.output() for process in self.celery[command]))  # the banner
