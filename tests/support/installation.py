"""The product as real processes, on a scratch data folder and, with DATABASE_URL, a scratch database."""

import os
import re
import subprocess
import sys
from contextlib import ExitStack
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg

from tests.support.clients import Caller, eventually


class Installation(ExitStack):
    def __init__(self, folder, program=(sys.executable, "-c", "from config.cli import main; main()")):
        super().__init__()
        self.folder, self.program, self.processes = folder, list(program), []
        self.env = {**os.environ, "CRAZY_BULLETS_DATA": str(folder / "data"), "PYTHONUNBUFFERED": "1"}
        if server := os.environ.get("DATABASE_URL"):
            name = f"scratch_{uuid4().hex}"
            _execute(server, f"CREATE DATABASE {name}")
            self.callback(_execute, server, f"DROP DATABASE {name} WITH (FORCE)")
            self.env["DATABASE_URL"] = urlsplit(server)._replace(path=f"/{name}").geturl()

    def run(self, *arguments, **options):
        command = [*self.program, *arguments]
        # With no terminal of its own, a password prompt reads standard input.
        options = {"capture_output": True, "text": True, "start_new_session": True, **options}
        return subprocess.run(command, env=self.env, cwd=self.folder, timeout=120, **options)

    def start(self, *arguments):
        log = self.folder / f"{len(self.processes)}-{arguments[0]}.log"
        with log.open("w") as output:
            command = [*self.program, *arguments]
            process = subprocess.Popen(command, env=self.env, cwd=self.folder, stdout=output, stderr=output)
        process.output = log.read_text
        self.processes.append(process)
        self.callback(_stop, process)
        return process

    def web(self, port=0):
        process = self.start("serve", "--port", str(port))
        eventually(lambda: "Its data" in process.output() or process.poll() is not None, seconds=90)
        assert process.poll() is None, process.output()
        process.url = re.search(r"http://[\d.:]+", process.output())[0]
        return process

    def serve(self):
        """Everything that a night needs; returns the web process."""
        web = self.web()
        if self.env.get("REDIS_URL"):
            self.start("worker")
            self.start("beat")
        return web

    def organiser(self, web, name="anna"):
        return Caller.over_http(web.url, self.run("token", name, check=True).stdout.strip())

    def complaints(self):
        return [text for process in self.processes if re.search("Traceback|ERROR", text := process.output())]


def _execute(url, statement):
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(statement)


def _stop(process):
    process.terminate()
    try:
        process.wait(20)
    finally:
        process.kill()
