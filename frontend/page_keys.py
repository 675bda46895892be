"""What a shared page depends on, so that `frontend.page_cache` can tell which readers get the same copy."""

import time
from collections.abc import Hashable
from dataclasses import dataclass
from io import BytesIO
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist, SuspiciousOperation
from django.core.handlers.asgi import ASGIRequest
from django.db import Error
from django.urls import Resolver404, ResolverMatch, resolve
from django.utils.translation import get_language_from_request

from frontend.asgi_types import Message
from gameplay.models import Table
from tournaments.accounts.permissions import acting_entry, may_see, role_of
from tournaments.accounts.sockets import socket_actor
from tournaments.api.url_objects import UrlObjects
from tournaments.circuits.queries.versions import version_of
from tournaments.models import League, MatchGame, Tournament, Visibility
from tournaments.queries.directory import league_revision
from tournaments.runtime import caching, network, pools
from tournaments.runtime.caching import VersionedCache


@dataclass(frozen=True)
class PageVersion:
    position: int  # It rises whenever the page would change.
    must_show: int  # The last position that the page must show at once.
    private: bool
    sources: Hashable = None  # Positions can be compared only while this stays the same.


@dataclass(frozen=True)
class PageRequest:
    key: Hashable  # It is equal for all readers who get the same page.
    scope: Message  # The request to render it with, which holds nothing that is not in the key.
    version: PageVersion
    live: bool  # Whether an open page is refreshing itself.
    wanted: int  # The position that this reader needs.


_recent_versions: VersionedCache[PageVersion] = VersionedCache(256)


def shared_match(scope: Message) -> ResolverMatch | None:
    if scope["method"] != "GET" or scope["path"].startswith("/api/"):
        return None
    try:
        match = resolve(scope["path"])
    except Resolver404:
        return None
    return match if hasattr(match.func, "shared_parameters") else None


def identify(scope: Message, match: ResolverMatch) -> PageRequest | None:
    """Work out a request's cache key and version.

    Returns None if the page is for this reader alone, or if Django has to refuse the request.
    """
    try:
        request = ASGIRequest(scope, BytesIO())
        if "messages" in request.COOKIES and "X-Live" not in request.headers:
            return None
        return _identify(request, match)
    except (ObjectDoesNotExist, Error, SuspiciousOperation, ValueError, LookupError):
        return None


def _identify(request: ASGIRequest, match: ResolverMatch) -> PageRequest:
    announced = request.headers.get("X-Position", "")
    version, wanted = _version_for(match.kwargs, int(announced) if announced.isdecimal() else None)
    live = request.headers.get("X-Live")
    # Only staff see something of their own in a page's live regions.
    anonymous = settings.SESSION_COOKIE_NAME not in request.COOKIES or (live == "shared" and not version.private)
    names = match.func.shared_parameters  # type: ignore[attr-defined]
    query = urlencode({name: request.GET[name] for name in names if request.GET.get(name)}).encode()
    headers = _headers_that_matter(request)
    cookies = [] if anonymous else [header for header in request.scope["headers"] if header[0] == b"cookie"]
    scope = {**request.scope, "query_string": query, "headers": headers + cookies, "pool": _pool(query, bool(live))}
    viewer = None if anonymous else _viewer_key(scope, match.kwargs)
    installation = network.public_url(), network.phones_url(), caching.generation
    key = request.scheme, request.path, query, tuple(headers), viewer, installation, version.sources
    return PageRequest(key, scope, version, bool(live), wanted)


def _pool(query: bytes, live: bool) -> pools.Pool:
    if query:
        return pools.PUBLIC_SEARCHES  # Anybody can make up one query after another, and each is a new page.
    return pools.SHARED_REFRESHES if live else pools.PUBLIC_READS


def _headers_that_matter(request: ASGIRequest) -> list[tuple[bytes, bytes]]:
    zipped = "gzip" in request.headers.get("Accept-Encoding", "")
    return [
        *(header for header in request.scope["headers"] if header[0] == b"host"),
        *([(b"x-live", b"shared")] if request.headers.get("X-Live") else []),
        (b"accept-language", get_language_from_request(request).encode()),
        (b"accept-encoding", b"gzip" if zipped else b"identity"),
    ]


def _version_for(kwargs: dict[str, Any], announced: int | None) -> tuple[PageVersion, int]:
    """Return the page's version, and the position that the reader needs.

    An open page sends the position that its socket announced, so that one query and one rendering serve the whole
    crowd.
    """
    if announced is None:
        version = _version(kwargs)
        return version, version.position
    this_second = announced, int(time.monotonic())
    version = _recent_versions.get_or_compute(tuple(kwargs.items()), this_second, lambda: _version(kwargs))
    return version, min(announced, version.position)


def _version(kwargs: dict[str, Any]) -> PageVersion:
    if "tournament" in kwargs:
        columns = ("visibility", "revision", "staff_revision")
        visibility, position, must_show = Tournament.objects.values_list(*columns).get(pk=kwargs["tournament"])
        return PageVersion(position, must_show, visibility == Visibility.PRIVATE)
    if "game" in kwargs:
        return _game_version(kwargs["game"])
    scope = UrlObjects(kwargs).scope
    if isinstance(scope, Tournament):
        return PageVersion(scope.revision, scope.staff_revision, scope.private)
    assert isinstance(scope, League)
    if "circuit" in kwargs:
        circuit = version_of(scope.pk)
        return PageVersion(circuit.revision, circuit.everybody_revision, scope.private, circuit.leagues)
    position = league_revision(scope.pk) or 0
    return PageVersion(position, position, scope.private)


def _game_version(game_id: str) -> PageVersion:
    columns = ("tournament__visibility", "tournament__revision", "game__seq")
    found = MatchGame.objects.values_list(*columns).filter(pk=game_id).first()
    visibility, revision, seq = found or ("", *Table.objects.values_list("version", "game__seq").get(pk=game_id))
    return PageVersion(revision + seq, revision + seq, visibility == Visibility.PRIVATE)


def _viewer_key(scope: Message, kwargs: dict[str, Any]) -> Hashable:
    """Return the part of the cache key that describes the reader. Readers with equal values get the same page."""
    actor, url_objects = socket_actor(scope), UrlObjects(kwargs)
    header = actor.user is not None, actor.user is not None and actor.user.is_administrator
    if not url_objects.scoped:
        return header
    subject = url_objects.scope
    if isinstance(subject, Tournament):
        place = acting_entry(actor, subject) is not None, subject.league and may_see(actor, subject.league)
        return header, role_of(actor, subject), place
    return header, role_of(actor, subject), may_see(actor, subject)
