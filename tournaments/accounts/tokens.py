"""Issuing API tokens, and finding the actor behind one."""

import re
from datetime import timedelta
from hashlib import sha256

from django.utils import timezone

from tournaments.accounts.actor import Actor
from tournaments.models import Entry, Referee, Token, User
from tournaments.models.defaults import new_secret
from tournaments.runtime.background import after_commit
from tournaments.runtime.caching import VersionedCache

NOTE_USE_EVERY = timedelta(minutes=5)
_noted: VersionedCache[bool] = VersionedCache(1000)


def issue_token(
    user: User | None = None, referee: Referee | None = None, *, name: str = "", read_only: bool = False
) -> str:
    secret = new_secret()
    Token.objects.create(
        digest=_digest(secret), user=user, referee=referee, name=name, read_only=read_only, created_at=timezone.now()
    )
    return secret


def token_actor(secret: str) -> Actor | None:
    """Return the actor for an API token, a guest's secret or a personal link's key, or None if it is unknown."""
    if re.fullmatch("guest[0-9a-f]{32}", secret):
        return Actor(guest=secret)
    try:
        token = Token.objects.select_related("user").get(digest=_digest(secret))
    except Token.DoesNotExist:
        personal = secret.isalnum() and Entry.objects.filter(key=secret).exists()
        return Actor(player_keys=(secret,)) if personal else None
    if token.user is None:
        return Actor(referee_ids=(token.referee_id,) if token.referee_id else ())
    if not token.user.is_active:
        return None
    _note_use_later(token)
    return Actor(token.user, read_only=token.read_only)


def _note_use_later(token: Token) -> None:
    """Have the worker note that a token is in use, so that no request writes or waits for a writer because of it.

    Each process asks once in a period, also while the worker is behind.
    """
    period = timezone.now().timestamp() // NOTE_USE_EVERY.total_seconds()
    if not _noted.get(token.digest, period):
        _noted.put(token.digest, period, True)
        after_commit("note_token_use", token.digest)


def note_use(digest: str) -> None:
    Token.objects.filter(pk=digest).update(used_at=timezone.now())


def _digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()
