"""A PostgreSQL and a Redis server of our own, on loopback, in a scratch folder."""

import os
import random
import shutil
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

import redis

Found = TypeVar("Found")

OWNER = None if os.geteuid() else "postgres"  # PostgreSQL refuses to run as root


def eventually(check: Callable[[], Found | None], seconds: float = 120) -> Found:
    deadline = time.monotonic() + seconds
    while not (found := check()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {check}")
        time.sleep(0.05)
    return found


def free_port() -> int:
    """Below those that the system hands out, so that it is still free after a restart."""
    while True:
        port = random.SystemRandom().randrange(20_000, 32_000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


class Postgres:
    def __init__(self, folder: Path) -> None:
        self.folder, self.port = folder, free_port()
        self.url = f"postgres://scratch@127.0.0.1:{self.port}/postgres"
        self._run("initdb", "-U", "scratch", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")

    def start(self) -> None:
        options = f"-p {self.port} -k {self.folder} -c listen_addresses=127.0.0.1"
        self._run("pg_ctl", "-w", "-l", str(self.folder / "postgres.log"), "-o", options, "start")

    @property
    def pid(self) -> int:
        return int((self.folder / "pg" / "postmaster.pid").read_text().split()[0])

    def crash(self) -> None:
        """With no checkpoint, so that the next start recovers from the write-ahead log."""
        if (self.folder / "pg" / "postmaster.pid").exists():
            self._run("pg_ctl", "-m", "immediate", "stop")

    def _run(self, program: str, *arguments: str) -> None:
        debian = Path("/usr/lib/postgresql").glob(f"*/bin/{program}")
        newest = max(debian, key=lambda path: float(path.parts[-3]), default=program)
        command = [str(newest), "-D", str(self.folder / "pg"), *arguments]
        subprocess.run(command, user=OWNER, cwd=self.folder, stdout=subprocess.DEVNULL, check=True)


class Redis:
    """Keeps nothing on disk, so it always starts empty."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.port = folder, free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self) -> None:
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        eventually(self._answers)

    def crash(self) -> None:
        self.process.kill()
        self.process.wait()

    @contextmanager
    def frozen(self) -> Iterator[None]:
        """It takes connections, and answers nothing."""
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    def subscribers(self, channel: str) -> int:
        with redis.Redis.from_url(self.url) as client:
            return int(client.pubsub_numsub(channel)[0][1])

    def _answers(self) -> bool:
        with suppress(redis.ConnectionError), redis.Redis.from_url(self.url) as client:
            return bool(client.ping())
        return False


@dataclass(frozen=True)
class Servers:
    postgres: Postgres
    redis: Redis

    @property
    def env(self) -> dict[str, str]:
        return {"DATABASE_URL": self.postgres.url, "REDIS_URL": self.redis.url}


@contextmanager
def scratch_servers() -> Iterator[Servers]:
    with TemporaryDirectory(prefix="servers-") as folder, ExitStack() as running:
        if OWNER:
            shutil.chown(folder, OWNER)
        servers = Servers(Postgres(Path(folder)), Redis(Path(folder)))
        for server in (servers.postgres, servers.redis):
            server.start()
            running.callback(server.crash)
        yield servers
