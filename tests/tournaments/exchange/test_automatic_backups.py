"""The backups that are taken daily and after each finished event."""

import shutil
from collections import Counter
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.core.cache import cache
from django.utils import timezone
from filelock import FileLock

from tests.support.clients import Night
from tournaments import tasks
from tournaments.exchange.backup import automatic, layout, stored
from tournaments.exchange.backup.stored import Kind
from tournaments.models import User


@pytest.fixture(autouse=True)
def folder(db, tmp_path, settings):
    settings.DATA_DIR = tmp_path
    yield tmp_path
    cache.clear()


def taken():
    tasks.back_up()
    return Counter(backup.kind for backup in stored.newest_first())


def earlier(kind, **ago):
    made = timezone.localtime() - timedelta(**ago)
    path = stored.folder() / f"{kind}-{made:%Y%m%d-%H%M%S}-abcd.backup"
    path.touch()
    return path


def test_an_empty_installation_is_not_backed_up():
    assert taken() == {}


def test_one_is_taken_a_day_even_after_the_clock_was_set_back(anna):
    earlier(Kind.DAILY, hours=26), earlier(Kind.DAILY, days=-30)
    assert taken() == taken() == {Kind.DAILY: 3}
    assert layout.check(stored.newest_first()[1].path).migrations


def test_one_is_taken_when_an_event_has_finished_and_not_before(anna):
    earlier(Kind.DAILY, hours=1)
    night = Night(anna, 4, rounds=1)
    round_ = night.draw()
    assert taken() == {Kind.DAILY: 1}
    night.play(round_)
    assert taken() == taken() == {Kind.DAILY: 1, Kind.AFTER_EVENT: 1}


def test_only_old_backups_of_those_two_kinds_are_pruned(anna, folder):
    Night(anna, 4, rounds=1).play()
    old = {kind: [earlier(kind, days=days) for days in range(2, 22)] for kind in Kind}
    own, half_written = folder / "daily-before-the-final.backup", folder / f".{old[Kind.DAILY][0].name}.x.part"
    own.touch(), half_written.touch()
    assert taken() == {Kind.DAILY: 14, Kind.AFTER_EVENT: 10, Kind.BEFORE_RESTORE: 20, Kind.BEFORE_UPGRADE: 20}
    assert [path.exists() for path in old[Kind.DAILY]] == [True] * 13 + [False] * 7
    assert (own.exists(), half_written.exists()) == (True, False)


def test_two_workers_do_not_both_take_one(anna, folder):
    with FileLock(folder / "backups.lock"):
        assert (taken(), automatic.failure()) == ({}, None)


def test_a_disk_that_is_nearly_full_is_left_to_the_results_and_the_page_says_so(desk, monkeypatch):
    User.objects.update(is_administrator=True)
    with monkeypatch.context() as full:
        full.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=10**6))
        assert taken() == {}
    assert "less than 200 MB free" in desk.get("/administration/backups/").text
    assert taken() == {}
    cache.delete(automatic.FAILURE)
    assert taken() == {Kind.DAILY: 1}
