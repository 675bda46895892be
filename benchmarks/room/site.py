"""The service that the room uses, and what it consumes."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.support.processes import EMBEDDED, Process, Product
from tests.support.servers import scratch_servers

USERNAME, PASSWORD = "anna", "high noon at the café"


@dataclass
class Site:
    product: Product
    webs: list[Process]
    token: str
    server_ids: list[int]  # The processes of PostgreSQL and Redis.

    def cpu_seconds(self) -> float:
        """Of every part of the service, the database included."""
        seconds = 0.0
        for pid in [*self.server_ids, *(process.pid for process in self.product.processes if process.poll() is None)]:
            for process in (parent := psutil.Process(pid), *parent.children()):
                with suppress(psutil.NoSuchProcess):
                    seconds += sum(process.cpu_times()[:4])
        return seconds

    def size(self) -> tuple[int, int]:
        """The megabytes and the threads of the largest web process."""
        webs = [psutil.Process(web.pid) for web in self.webs]
        return max(web.memory_info().rss for web in webs) // 2**20, max(web.num_threads() for web in webs)


def start(product: Product, webs: int = 1, server_ids: tuple[int, ...] = ()) -> Site:
    product.run("password", USERNAME, "--create", input=f"{PASSWORD}\n" * 2, check=True)
    site = Site(product, [product.web() for _ in range(webs)], product.token(USERNAME), list(server_ids))
    if product.env.get("REDIS_URL"):
        product.start("worker")
        product.start("beat")
    return site


@contextmanager
def scratch_site(*, postgres: bool, webs: int = 1) -> Iterator[Site]:
    with ExitStack() as running:
        folder = Path(running.enter_context(TemporaryDirectory(prefix="room-")))
        servers = running.enter_context(scratch_servers()) if postgres else None
        product = running.enter_context(Product(folder, servers.env if servers else EMBEDDED))
        yield start(product, webs, (servers.postgres.pid, servers.redis.process.pid) if servers else ())
