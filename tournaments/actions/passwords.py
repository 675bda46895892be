"""A forgotten password, reset by a link from an e-mail or an administrator."""

from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.db.models import Q
from django.utils.translation import gettext

from tournaments.accounts import rate_limits
from tournaments.accounts.permissions import expired_link_error
from tournaments.events import mail, mail_server
from tournaments.models import OutgoingEmail, User
from tournaments.runtime import network


def _tokens(user: User) -> PasswordResetTokenGenerator:
    """Return the signer of a user's links. Version 0 has Django's own salt, which earlier releases used."""
    generator = PasswordResetTokenGenerator()
    generator.key_salt += str(user.password_link_version or "")
    return generator


def reset_path(user: User) -> str:
    return f"/password/?key={user.pk}.{_tokens(user).make_token(user)}"


def can_send_links() -> bool:
    return bool(network.public_url()) and mail_server.is_set_up()


def send_reset_link(name_or_address: str) -> None:
    """E-mail a reset link to each matching account. The caller does not learn whether there is one."""
    rate_limits.RESET.spend(name_or_address.casefold())
    users = User.objects.filter(Q(username=name_or_address) | Q(email__iexact=name_or_address)).exclude(email="")
    mail.post([_reset_email(user) for user in users.filter(is_active=True)])


def _reset_email(user: User) -> OutgoingEmail:
    url = f"{network.public_url()}{reset_path(user)}"
    text = gettext("To choose a new password for %(name)s, open this link. If you did not ask for it, ignore it.")
    body = f"{text % {'name': user.username}}\n\n{url}\n"
    return OutgoingEmail(to=user.email, subject=gettext("A new password for Crazy Bullets"), body=body)


def owner_of(key: str) -> User:
    """Return the user whom a reset link's key belongs to, or refuse if it is used or has expired."""
    user_id, _dot, token = key.partition(".")
    user = User.objects.filter(pk=user_id, is_active=True).first() if user_id.isalnum() else None
    if user is None or not _tokens(user).check_token(user, token):
        raise expired_link_error()
    return user
