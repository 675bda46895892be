"""Settings and wiring. This is the only package that knows whether the service runs as one process or as many."""

from config.celery import app as celery_app

__all__ = ["celery_app"]
