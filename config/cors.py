"""Lets other sites' scripts read what the API tells anybody."""

from corsheaders.middleware import CorsMiddleware
from django.http import HttpRequest

REFERENCE = "/api/v1/docs/"  # It is a page, and its script holds a CSRF token.


class PublicCors(CorsMiddleware):
    """Shares only the API's answers to reads that came with no credentials.

    The pages are never shared, because they trust a browser on this computer or on the venue's network more.
    """

    def is_enabled(self, request: HttpRequest) -> bool:
        method = request.method
        if method == "OPTIONS":
            method = request.headers.get("Access-Control-Request-Method")
        in_api = request.path_info.startswith("/api/") and request.path_info != REFERENCE
        has_credentials = request.headers.get("Authorization") or request.headers.get("Cookie")
        return in_api and method in ("GET", "HEAD") and not has_credentials
