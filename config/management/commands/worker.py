from config.management.celery import CeleryCommand


class Command(CeleryCommand):
    help = "Draws rounds and computes standings. Run as many as you like."
    arguments = ["worker", "--pool=solo", "--without-gossip", "--without-mingle", "--without-heartbeat"]
