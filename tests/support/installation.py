"""The product as real processes, on a scratch data folder and, with DATABASE_URL, a scratch database."""

import atexit
import os
import shutil
import tempfile
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg

from tests.support.clients import Caller
from tests.support.processes import PROGRAM, Product


class Installation(Product):
    """Its database is a copy of one that is migrated already, unless it is to be `blank`."""

    def __init__(self, folder, program=PROGRAM, *, blank=False):
        super().__init__(folder, {}, program)
        self.env["AUTOMATIC_BACKUPS"] = "off"
        if redis := os.environ.get("REDIS_URL"):  # tests that run side by side must not take each other's tasks
            lane = os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw")
            self.env["REDIS_URL"] = urlsplit(redis)._replace(path=f"/{lane}").geturl()
        if server := os.environ.get("DATABASE_URL"):
            name = f"scratch_{uuid4().hex}"
            _execute(server, f"CREATE DATABASE {name}" + ("" if blank else f" TEMPLATE {_template().database}"))
            self.callback(_execute, server, f"DROP DATABASE {name} WITH (FORCE)")
            self.env["DATABASE_URL"] = urlsplit(server)._replace(path=f"/{name}").geturl()
            self.database = name
        elif not blank:
            self.database = folder / "data" / "crazy-bullets.sqlite3"
            shutil.copytree(_template().folder / "data", folder / "data", ignore=shutil.ignore_patterns("secret-key*"))

    def serve(self):
        """Everything that a night needs; returns the web process."""
        web = self.web()
        if self.env.get("REDIS_URL"):
            self.start("worker")
            self.start("beat")
        return web

    def organiser(self, web, name="anna"):
        return Caller.over_http(web.url, self.token(name))


@cache
def _template():
    """One migrated installation for each process of the test run."""
    template = Installation(Path(tempfile.mkdtemp(prefix="template-")), blank=True)
    template.callback(shutil.rmtree, template.folder)
    atexit.register(template.close)
    template.run("verify", check=True)
    return template


def _execute(url, statement):
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(statement)
