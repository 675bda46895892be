"""Chooses the thread pool for a request. Writes and staff never wait behind the public, and are never refused.

A public pool that is full raises `Busy`, which `config.handler` answers with a 503. The one exception for staff is a
first read while the lookups are full too, since they cannot be told from the public then.
"""

import time
from contextlib import suppress
from functools import partial
from typing import cast

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.db import Error
from django.urls import Resolver404, resolve

from tournaments.accounts.sockets import socket_actor
from tournaments.runtime import pools
from tournaments.runtime.caching import VersionedCache

# These remember whether credentials belong to staff. That only chooses the pool, so a stale answer does no harm.
# There are two caches, so that a crowd of spectators cannot evict the staff.
_staff: VersionedCache[bool] = VersionedCache(1000)
_public: VersionedCache[bool] = VersionedCache(20_000)


def is_read(request: ASGIRequest) -> bool:
    return request.method in ("GET", "HEAD", "OPTIONS")


async def pool_for(request: ASGIRequest) -> pools.Pool:
    view = _view_of(request)
    if getattr(view, "health_check", False):
        return pools.HEALTH_CHECKS
    slow = getattr(view, "slow", False)
    if not is_read(request):
        return pools.STAFF_SLOW if slow and await _is_staff(request) else pools.WRITES
    staff = await _is_staff(request)
    if not staff and "pool" in request.scope:  # The page cache chooses for the pages that it renders.
        return cast(pools.Pool, request.scope["pool"])
    if slow:
        return pools.STAFF_SLOW if staff else pools.PUBLIC_SLOW
    if "X-Live" in request.headers:
        return pools.STAFF_REFRESHES if staff else pools.PUBLIC_REFRESHES
    return pools.STAFF_READS if staff else pools.PUBLIC_READS


def _view_of(request: ASGIRequest) -> object:
    try:
        return resolve(request.path_info).func
    except Resolver404:
        return None


async def _is_staff(request: ASGIRequest) -> bool:
    credentials = request.headers.get("Authorization"), request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    key = hash(credentials)
    minute = time.monotonic() // 60
    if _staff.get(key):
        return True
    if not any(credentials) or _public.get(key, minute):
        return False
    with suppress(pools.Busy, Error):
        actor = await pools.LOOKUPS.run(partial(socket_actor, request.scope))
        if actor.referee_ids or (actor.user and actor.user.is_organiser):
            _staff.put(key, None, True)
            return True
        _public.put(key, minute, True)
    return False
