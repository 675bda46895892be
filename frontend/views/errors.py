from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _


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
    return _problem(request, 500, "server_error", _("Something went wrong on the server. Please try again."))


def too_large(request: HttpRequest, limit: int) -> HttpResponse:
    """Answered ahead of the middleware."""
    with translation.override(translation.get_language_from_request(request)):
        return _problem(request, 413, "too_large", _("A request or a file can be at most %s MB.") % (limit // 2**20))
