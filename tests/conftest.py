import os
from dataclasses import asdict

import ifaddr
import pytest
from django.core.cache import cache
from django.db import connection, transaction
from hypothesis import settings

from gameplay import store
from gameplay.models import Game
from tests.support.chance import seeded
from tests.support.clients import Caller, organiser, signed_in
from tests.support.installation import Installation
from tournaments import tasks  # noqa: F401  (only a registered task runs eagerly)
from tournaments.models import Tournament
from tournaments.runtime import network

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def django_db_setup(tmp_path_factory):
    """The tests' own database is a copy of the migrated template. On SQLite it is a file, so that threads can race."""
    with Installation(tmp_path_factory.mktemp("database")) as copy:
        connection.settings_dict["NAME"] = copy.database
        yield
        connection.close()


@pytest.fixture(autouse=True)
def seeded_chance(request):
    with seeded(request.node.nodeid):
        yield


@pytest.fixture(autouse=True)
def adapters(monkeypatch):
    """Stands in for this computer's networks, by name. The first has the default route."""
    found = {"Wi-Fi": "192.168.1.7"}

    def get_adapters():
        return [ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)]) for name, address in sorted(found.items())]

    monkeypatch.setattr("ifaddr.get_adapters", get_adapters)
    monkeypatch.setattr("tournaments.runtime.adapters.default_route_address", lambda: next(iter(found.values()), ""))
    yield found
    network.save(**asdict(network.Network()))


@pytest.fixture(autouse=True)
def dns(monkeypatch):
    """Stands in for the resolver that webhooks use, so that no test asks about a name or calls another computer."""
    known = {"127.0.0.1": ["127.0.0.1"]}
    monkeypatch.setattr("tournaments.runtime.public_http.resolve", lambda host: known.get(host, []))
    return known


@pytest.fixture
def anna(db):
    """An organiser, on the API."""
    cache.clear()
    return organiser("anna")


@pytest.fixture
def desk(anna):
    """The same organiser, in a browser."""
    return signed_in("anna")


@pytest.fixture
def mailing(settings):
    settings.SENDS_MAIL, settings.PUBLIC_URL = True, "https://bullets.test"


@pytest.fixture
def public(db):
    return Caller.in_process()


@pytest.fixture
def committed(transactional_db):
    """Real commits, for threads. The log's triggers refuse the usual flush unless the games go first."""
    yield
    Tournament.objects.all().delete()
    with transaction.atomic():
        store.delete_games(list(Game.objects.values_list("pk", flat=True)))


@pytest.fixture
def installation(tmp_path):
    with Installation(tmp_path) as running:
        yield running


@pytest.fixture
def blank_installation(tmp_path):
    with Installation(tmp_path, blank=True) as running:
        yield running


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, because a test often waits for a server or a browser."""
    return (yield) + 1


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Start with the fuzzing, so that no worker is still at it when the others have finished."""
    items.sort(key=lambda item: not item.get_closest_marker("fuzz"))


def pytest_runtest_setup(item):
    if item.get_closest_marker("cluster") and not (os.environ.get("DATABASE_URL") and os.environ.get("REDIS_URL")):
        pytest.skip("needs a PostgreSQL and a Redis server: set DATABASE_URL and REDIS_URL")


def pytest_sessionfinish(session):
    skipped = session.config.pluginmanager.get_plugin("terminalreporter").stats.get("skipped")
    if skipped and os.environ.get("NO_SKIPS"):
        print(f"\nNO_SKIPS is set, and {len(skipped)} tests were skipped.")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
