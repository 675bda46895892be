"""Addresses to hand to other people."""

from django.conf import settings
from django.http import HttpRequest

from tournaments.models import Entry, RefereeLink


def shareable(request: HttpRequest, path: str) -> str:
    """The organiser may be on localhost, which is no use to a phone."""
    return f"{settings.PUBLIC_URL}{path}" if settings.PUBLIC_URL else request.build_absolute_uri(path)


def referee_url(request: HttpRequest, link: RefereeLink) -> str:
    """The key is in the query, because logs record paths."""
    return shareable(request, f"/join/?key={link.key}")


def player_url(request: HttpRequest, entry: Entry) -> str:
    return shareable(request, f"/me/?key={entry.key}")
