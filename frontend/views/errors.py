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


def _error_response(request: HttpRequest, status: int, code: str, detail: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"code": code, "detail": detail}, status=status)
    # Rendered without the request, whose session would need the database.
    return HttpResponse(render_to_string("problem.html", {"problem": detail}), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    detail = _("The request is malformed, or this server does not answer to that host name (see ALLOWED_HOSTS).")
    return _error_response(request, 400, "bad_request", detail)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _error_response(request, 404, "not_found", _("There is nothing at this address. It may have been deleted."))


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    detail = _("This form has expired, or cookies are blocked. Go back, reload the page and try again.")
    return _error_response(request, 403, "stale_form", detail)


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    if isinstance(error, OperationalError):
        return _error_response(request, 503, *explain_outage(error))
    return _error_response(request, 500, "server_error", _("Something went wrong on the server. Please try again."))


def too_large(request: HttpRequest, limit: int) -> HttpResponse:
    """Answer 413 to a request that is too large. This runs before the middleware, so it sets the language itself."""
    with translation.override(translation.get_language_from_request(request)):
        return _error_response(
            request, 413, "too_large", _("A request or a file can be at most %s MB.") % (limit // 2**20)
        )


def too_slow(request: HttpRequest) -> HttpResponse:
    """Answer 408 to a request that arrives too slowly. This runs before the middleware, like `too_large`."""
    with translation.override(translation.get_language_from_request(request)):
        response = _error_response(
            request, 408, "too_slow", _("The connection was too slow for this to arrive. Try again.")
        )
    response["Connection"] = "close"
    return response


def busy(request: HttpRequest) -> HttpResponse:
    """Tell a reader to try later, before the middleware runs. A browser reloads the page by itself."""
    seconds = str(random.randint(*RETRY_SECONDS))
    headers = {"Retry-After": seconds, "Refresh": seconds, "Cache-Control": "no-store"}
    with translation.override(language := translation.get_language_from_request(request)):
        if request.path.startswith("/api/"):
            detail = _("The server is busy. Try again in a moment.")
            return JsonResponse({"code": "busy", "detail": detail}, status=503, headers=headers)
        return HttpResponse(_busy_page(language), status=503, headers=headers)


@cache
def _busy_page(language: str) -> str:
    """Render the page once for each language, because a flood of requests asks for it thousands of times."""
    problem = _("Many phones are asking at once. This page opens by itself in a moment.")
    return render_to_string("problem.html", {"problem": problem})
