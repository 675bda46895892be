"""Middleware that sets the content security policy (only our own files, nothing inline) and the noindex header."""

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin


class ContentPolicy(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        is_api_docs = request.resolver_match and request.resolver_match.url_name == "api-docs"
        policy = {
            "default-src": "'self'",
            "object-src": "'none'",
            "base-uri": "'none'",
            "form-action": "'self'",
            "frame-ancestors": "*" if getattr(response, "xframe_options_exempt", False) else "'none'",
            # Swagger UI styles itself inline.
            **({"style-src": "'self' 'unsafe-inline'", "img-src": "'self' data:"} if is_api_docs else {}),
        }
        response["Content-Security-Policy"] = "; ".join(f"{name} {sources}" for name, sources in policy.items())
        if "key" in request.GET or not response.get("Content-Type", "").startswith("text/html"):
            response["X-Robots-Tag"] = "noindex"  # Other pages say it themselves, unless they are public.
        return response
