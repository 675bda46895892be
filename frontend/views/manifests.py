"""The manifest that lets a phone add a page to its home screen."""

from django.http import JsonResponse
from django.templatetags.static import static


def manifest_response(name: str, short_name: str, start_url: str) -> JsonResponse:
    app = {
        "name": name,
        "short_name": short_name,
        "start_url": start_url,
        "scope": "/",
        "display": "standalone",
        "background_color": "#f5ecd9",
        "theme_color": "#33200f",
        "icons": [{"src": static("star.svg"), "sizes": "any", "type": "image/svg+xml"}],
    }
    return JsonResponse(app, content_type="application/manifest+json")
