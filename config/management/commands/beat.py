from config.management.celery import CeleryCommand


class Command(CeleryCommand):
    help = "Has a worker look for due and stale work every second."
    arguments = ["beat"]
