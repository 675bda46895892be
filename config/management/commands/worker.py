from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from config.celery import app
from config.management.celery import CeleryCommand


class Command(CeleryCommand):
    help = "Draws rounds, computes standings and sends mail. Run as many as you like."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--queue", choices=list(settings.CELERY_TASK_QUEUES), help="serve only this queue")

    def run(self, options: dict[str, Any]) -> None:
        only = ["--queues", options["queue"]] if options["queue"] else []
        app.start(["worker", "--without-gossip", "--without-mingle", "--without-heartbeat", *only])
