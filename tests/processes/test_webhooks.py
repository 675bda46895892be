"""Webhooks from real processes, whose worker has few threads."""

import sys

import pytest

from tests.support.clients import Night, eventually
from tests.support.installation import Installation
from tests.support.webhooks import Receiver, Reply

# The service, with no end to its patience, so that anything that waited for a receiver would never happen.
PATIENT = """
from tournaments.runtime import public_http
public_http.TIMEOUT_SECONDS = 3600
from config.cli import main
main()
"""


@pytest.fixture
def installation(tmp_path):
    with Installation(tmp_path, (sys.executable, "-c", PATIENT)) as running:
        yield running


def test_receivers_that_hang_delay_neither_draws_nor_standings_nor_another_receiver(installation):
    installation.env["WEBHOOKS_ALLOW_LOCAL"] = "1"
    api = installation.organiser(installation.serve())
    with Receiver(Reply(hang=True)) as hanging, Receiver(Reply(drip=True)) as dripping, Receiver() as sound:
        for receiver in (hanging, dripping):
            night = Night(api, 4)
            for number in range(5):
                night.post("webhooks/", {"url": f"{receiver.url}{number}"})
            night.draw()
        eventually(lambda: len(hanging.requests) == len(dripping.requests) == 5)

        night = Night(api, 4, rounds=1)
        sound.subscribe(api, night.path)
        night.play()
        assert len(night.standings()) == len(sound.wait_for("tournament.finished")[0]["standings"]) == 4
        assert sound.types() == ["round.published", "result.recorded", "tournament.finished"]
    assert installation.complaints() == []
