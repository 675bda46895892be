"""Making and revoking one's own API tokens."""

from django.db import transaction
from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Conflict
from tournaments.accounts.actor import Actor
from tournaments.accounts.permissions import require_user
from tournaments.accounts.tokens import issue_token
from tournaments.actions.sockets import recheck_sockets

MAX_TOKENS = 50


@transaction.atomic
def create(actor: Actor, name: str, *, read_only: bool) -> str:
    """Make a token, and return its secret, which the caller must not store."""
    user = require_user(actor)
    if user.tokens.count() >= MAX_TOKENS:
        raise Conflict("too_many_tokens", _("You can have at most %(most)s tokens. Revoke one first."), most=MAX_TOKENS)
    return issue_token(user, name=name, read_only=read_only)


@transaction.atomic
def revoke(actor: Actor, digest: str) -> None:
    user = require_user(actor)
    user.tokens.filter(pk=digest).delete()
    recheck_sockets(user)
