"""The `/health/` and `/ready/` views, for supervisors and monitors."""

from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from tournaments.runtime.outages import disk_is_full
from tournaments.runtime.pools import health_check
from tournaments.runtime.ticks import tasks_succeed


@health_check
@never_cache
def health(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"status": "ok"})


@health_check
@never_cache
def ready(request: HttpRequest) -> JsonResponse:
    """Report on the database, Redis, the tasks and the disk.

    Only a fault that stops results from being saved gives a 503, which takes this process out of service.
    """
    parts = {"database": _database_answers()}
    if settings.REDIS_URL:
        parts["redis"] = _redis_answers()
    if not tasks_succeed():
        parts["tasks"] = False
    if disk_is_full():
        parts["disk"] = False
    if not parts["database"] or "disk" in parts:
        return JsonResponse({"status": "down", **parts}, status=503)
    return JsonResponse({"status": "ok" if all(parts.values()) else "degraded", **parts})


def _database_answers() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except Error:
        return False
    return True


def _redis_answers() -> bool:
    try:
        with Redis.from_url(settings.REDIS_URL, retry=Retry(NoBackoff(), 0), **settings.REDIS_TIMEOUTS) as redis:
            return bool(redis.ping())
    except RedisError:
        return False
