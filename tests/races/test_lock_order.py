"""Background work that meets an organiser's action halfway. Only PostgreSQL's row locks can deadlock."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from unittest.mock import patch

import pytest
from django.db import connection, transaction

from tests.support.circuits import Circuit
from tests.support.clients import Night, eventually, organiser
from tournaments.actions.locking import lock
from tournaments.circuits.actions import finals
from tournaments.models import Delivery, Finalist, Player, Tournament, Webhook
from tournaments.webhooks import sending

pytestmark = pytest.mark.cluster


@pytest.fixture
def anna(committed):
    return organiser("anna")


def no_tasks():
    return patch("tournaments.runtime.background._queue")


def somebody_waits():
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))")
        return cursor.fetchone()[0]


@contextmanager
def transaction_meeting(work):
    """Yield a function that starts `work` in a thread, and returns once that has ended or waits for this block."""
    futures = []

    def run():
        try:
            work()
        finally:
            connection.close()

    def start():
        futures.append(pool.submit(run))
        eventually(lambda: futures[0].done() or somebody_waits())

    with ThreadPoolExecutor(1) as pool, transaction.atomic():
        yield start
    futures[0].result()


def test_filling_a_final_counts_every_result_and_waits_for_no_night_of_a_member(anna):
    circuit = Circuit(anna)
    shop = circuit.shop(anna, "Athens")
    nights = [shop.night(names, rounds=1) for names in ("Ada Ben", "Cleo Dan")]
    matches = [night.draw()["matches"][0] for night in nights]
    with no_tasks():
        for night, match in zip(nights, matches, strict=True):
            night.report(match, [0, 3])
        first, second = sorted(night.id for night in nights)
        with transaction_meeting(circuit.fill) as start:
            lock(second)  # A league's own actions lock its nights in any order.
            start()
            lock(first)
    assert Finalist.objects.count() == 4


def test_a_finalist_is_renamed_by_their_league_while_the_desk_edits_them(anna):
    circuit = Circuit(anna)
    shop = circuit.shop(anna, "Athens")
    shop.played("Ada Ben Cleo")
    final = circuit.fill()
    with no_tasks():
        anna.call("PATCH", f"players/{shop.players()['Ada']}/", {"alias": "Ghost"})
        anna.call("DELETE", f"entries/{final.entries[-1]}/")
    with transaction_meeting(lambda: finals.update_finalists(circuit.id)) as start:
        lock(final.id)
        start()
        Player.objects.filter(entries=final.entries[0]).update(club="Owls")
    ada = Player.objects.get(entries=final.entries[0])
    assert (ada.name, ada.club) == ("Ghost", "Owls")


def test_a_place_that_is_declined_while_round_1_is_being_published_is_refused(anna):
    circuit = Circuit(anna)
    circuit.shop(anna, "Athens").played("Ada Ben Cleo")
    final, ada, answers = circuit.fill(), {"player": circuit.rows()["Ada"]["id"]}, []
    with transaction_meeting(lambda: answers.append(anna.raw("POST", f"{circuit.path}decline/", ada))) as start:
        lock(final.id)
        Tournament.objects.filter(pk=final.id).update(status=Tournament.Status.RUNNING)
        start()
    assert (answers[0].json().get("code"), circuit.rows()["Ada"]["declined"]) == ("final_begun", False)


@pytest.mark.parametrize("deleted", ["webhook", "delivery"])
def test_an_answer_arrives_while_its_delivery_is_being_deleted(anna, deleted):
    night = Night(anna)
    anna.post(f"{night.path}webhooks/", {"url": "https://example.org/hook"})
    webhook = Webhook.objects.get()
    carried = {webhook.deliveries.create(type=Delivery.TEST).pk: None}
    outcome = {"http_status": 204, "problem": "", "pause": 0}
    with transaction_meeting(lambda: sending.settle(webhook.pk, carried, outcome)) as start:
        Delivery.objects.all().delete()
        start()
        if deleted == "webhook":
            webhook.delete()
    assert not Delivery.objects.exists()
