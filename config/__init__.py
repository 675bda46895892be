"""Wiring only. This is the one package that knows whether it runs as one process or as many."""

from config.celery import app as celery_app

__all__ = ["celery_app"]
