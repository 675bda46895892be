"""Middleware that makes a session last for a year from its last use, and not from its start."""

import time

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

RENEW_AFTER_SECONDS = 7 * 24 * 3600  # Renewing is a write, which a room full of readers must not make at every page.


class SessionRenewal(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session, now = request.session, int(time.time())
        if session.accessed and session.keys() and not _may_be_shared(request):
            stale = abs(now - session.get("renewed", 0)) > RENEW_AFTER_SECONDS
            if stale or session.modified:
                session["renewed"] = now
        return response


def _may_be_shared(request: HttpRequest) -> bool:
    """Whether other readers may get a cached copy of this page, in which case it must not set a cookie."""
    return request.resolver_match is None or hasattr(request.resolver_match.func, "shared_parameters")
