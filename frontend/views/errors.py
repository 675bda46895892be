import random
import sys
from functools import cache

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

from tournaments.runtime.outages import explain_outage

RETRY_SECONDS = 1, 4  # Each client is told a time between these, so that a crowd does not come back together.


def _problem(request: HttpRequest, status: int, code: str, detail: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"code": code, "detail": detail}, status=status)
    # Rendered without the request, whose session would need the database.
    return HttpResponse(render_to_string("problem.html", {"problem": detail}), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    detail = _("The request is malformed, or this server does not answer to that host name (see ALLOWED_HOSTS).")
    return _problem(request, 400, "bad_request", detail)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _problem(request, 404, "not_found", _("There is nothing at this address. It may have been deleted."))


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    detail = _("This form has expired, or cookies are blocked. Go back, reload the page and try again.")
    return _problem(request, 403, "stale_form", detail)


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    if isinstance(error, OperationalError):
        return _problem(request, 503, *explain_outage(error))
    return _problem(request, 500, "server_error", _("Something went wrong on the server. Please try again."))


def too_large(request: HttpRequest, limit: int) -> HttpResponse:
    """Answered ahead of the middleware."""
    with translation.override(translation.get_language_from_request(request)):
        return _problem(request, 413, "too_large", _("A request or a file can be at most %s MB.") % (limit // 2**20))


def too_slow(request: HttpRequest) -> HttpResponse:
    """Answered ahead of the middleware."""
    with translation.override(translation.get_language_from_request(request)):
        response = _problem(request, 408, "too_slow", _("The connection was too slow for this to arrive. Try again."))
    response["Connection"] = "close"
    return response


def busy(request: HttpRequest) -> HttpResponse:
    """A "try later" for a reader, answered ahead of the middleware. A browser comes back by itself."""
    seconds = str(random.randint(*RETRY_SECONDS))
    headers = {"Retry-After": seconds, "Refresh": seconds, "Cache-Control": "no-store"}
    with translation.override(language := translation.get_language_from_request(request)):
        if request.path.startswith("/api/"):
            detail = _("The server is busy. Try again in a moment.")
            return JsonResponse({"code": "busy", "detail": detail}, status=503, headers=headers)
        return HttpResponse(_busy_page(language), status=503, headers=headers)


@cache
def _busy_page(language: str) -> str:
    """Rendered once in each language, because a flood asks for it thousands of times."""
    problem = _("Many phones are asking at once. This page opens by itself in a moment.")
    return render_to_string("problem.html", {"problem": problem})
