"""Issuing API tokens, and finding the actor behind one."""

import re
from hashlib import sha256

from tournaments.accounts.actor import Actor
from tournaments.models import Entry, Referee, Token, User
from tournaments.models.defaults import new_secret


def issue_token(user: User | None = None, referee: Referee | None = None) -> str:
    secret = new_secret()
    Token.objects.create(digest=_digest(secret), user=user, referee=referee)
    return secret


def token_actor(secret: str) -> Actor | None:
    """Return the actor for an API token, a guest's secret or a personal link's key, or None if it is unknown."""
    if re.fullmatch("guest[0-9a-f]{32}", secret):
        return Actor(guest=secret)
    try:
        token = Token.objects.get(digest=_digest(secret))
    except Token.DoesNotExist:
        personal = secret.isalnum() and Entry.objects.filter(key=secret).exists()
        return Actor(player_keys=(secret,)) if personal else None
    if token.user and not token.user.is_active:
        return None
    return Actor(token.user, (token.referee_id,) if token.referee_id else ())


def _digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()
