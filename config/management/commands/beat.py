import signal
from threading import Event
from typing import Any

from django.conf import settings

from config import beat
from config.management.celery import CeleryCommand


class Command(CeleryCommand):
    help = "Has a worker look for due and stale work every few seconds."

    def run(self, options: dict[str, Any]) -> None:
        stop = Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: stop.set())
        self.stdout.write(f"Sending a tick every {settings.TICK_SECONDS} s.")
        self.stdout.flush()
        beat.run(stop)
