"""Appointing administrators and suspending organisers."""

from django.db.models import QuerySet
from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Conflict
from tournaments.accounts.organisers import can_sign_in
from tournaments.models import User


def administrators() -> QuerySet[User]:
    return can_sign_in().filter(is_administrator=True, is_active=True)


def lock_administrators() -> list[User]:
    """Lock the administrators until the transaction ends, so that two of them cannot remove each other at once."""
    return list(administrators().select_for_update(no_key=True).order_by("pk"))


def require_another_administrator(user: User) -> None:
    """Refuse if this user is the last administrator. Call it in the transaction that takes their access away."""
    if lock_administrators() == [user]:
        message = _("%(name)s is the only administrator. Make somebody else an administrator first.")
        raise Conflict("last_administrator", message, name=user.username)
