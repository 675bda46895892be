"""Administrators who act at the same moment, on whichever database the run uses."""

import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from gameplay.rules.refusal import Refusal
from tests.support.administrators import with_password
from tournaments.accounts.actor import Actor
from tournaments.administration import log, organisers, suspensions


@pytest.mark.parametrize("action", [organisers.demote, suspensions.suspend])
@pytest.mark.parametrize("whom", ["themselves", "each other"])
def test_of_two_administrators_who_are_removed_at_once_one_stays(committed, monkeypatch, action, whom):
    both, barrier = [with_password(name, is_administrator=True) for name in ("ada", "ben")], Barrier(2)
    monkeypatch.setattr(log, "record", lambda *args, **details: time.sleep(0.1))  # Each is slow to commit.

    def remove(actor, user):
        barrier.wait()
        try:
            return action(Actor(actor), user)
        except Refusal as refusal:
            return refusal.code
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        outcomes = set(pool.map(remove, both, both if whom == "themselves" else both[::-1]))
    assert outcomes == {None, "last_administrator" if whom == "themselves" else "not_an_administrator"}
    assert organisers.administrators().count() == 1
