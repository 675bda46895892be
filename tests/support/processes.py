"""The product as real processes, on a scratch data folder."""

import os
import re
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from tests.support.servers import eventually

PROGRAM = (sys.executable, "-c", "from config.cli import main; main()")
EMBEDDED = {"DATABASE_URL": "", "REDIS_URL": ""}  # whatever the caller's shell says


class Process(subprocess.Popen[bytes]):
    log: Path
    url = ""  # of a web process

    def output(self) -> str:
        return self.log.read_text()

    def stop(self) -> None:
        self.terminate()
        try:
            self.wait(20)
        finally:
            self.kill()


class Product(ExitStack):
    """`servers` is `Servers.env`, or `EMBEDDED`."""

    def __init__(self, folder: Path, servers: Mapping[str, str], program: Sequence[str] = PROGRAM) -> None:
        super().__init__()
        self.folder, self.program = folder, list(program)
        self.env = {**os.environ, **servers, "CRAZY_BULLETS_DATA": str(folder / "data"), "PYTHONUNBUFFERED": "1"}
        self.processes: list[Process] = []

    def run(self, *arguments: str, **options: Any) -> subprocess.CompletedProcess[str]:
        # With no terminal of its own, a password prompt reads standard input.
        options = {"capture_output": True, "text": True, "start_new_session": True, **options}
        return subprocess.run([*self.program, *arguments], env=self.env, cwd=self.folder, timeout=120, **options)

    def start(self, *arguments: str) -> Process:
        log = self.folder / f"{len(self.processes)}-{arguments[0]}.log"
        with log.open("w") as output:
            process = Process([*self.program, *arguments], env=self.env, cwd=self.folder, stdout=output, stderr=output)
        process.log = log
        self.processes.append(process)
        self.callback(process.stop)
        return process

    def web(self, port: int = 0) -> Process:
        process = self.start("serve", "--port", str(port))
        eventually(lambda: "Its data" in process.output() or process.poll() is not None)
        assert process.poll() is None, process.output()
        process.url = re.findall(r"http://[\d.:]+", process.output())[0]
        return process

    def token(self, name: str = "anna") -> str:
        return self.run("token", name, check=True).stdout.strip()

    def complaints(self) -> list[str]:
        return [text for process in self.processes if re.search("Traceback|ERROR", text := process.output())]
