"""A forgotten password, reset by a link in an e-mail."""

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.db.models import Q
from django.utils.translation import gettext

from tournaments.accounts import rate_limits
from tournaments.accounts.permissions import used_link
from tournaments.events import mail
from tournaments.models import OutgoingEmail, User


def send_reset_link(name_or_address: str) -> None:
    """Says nothing about whether there is such an account."""
    rate_limits.RESET.spend(name_or_address.casefold())
    users = User.objects.filter(Q(username=name_or_address) | Q(email__iexact=name_or_address)).exclude(email="")
    mail.post([_letter(user) for user in users])


def _letter(user: User) -> OutgoingEmail:
    url = f"{settings.PUBLIC_URL}/password/?key={user.pk}.{default_token_generator.make_token(user)}"
    text = gettext("To choose a new password for %(name)s, open this link. If you did not ask for it, ignore it.")
    body = f"{text % {'name': user.username}}\n\n{url}\n"
    return OutgoingEmail(to=user.email, subject=gettext("A new password for Crazy Bullets"), body=body)


def owner_of(key: str) -> User:
    user_id, _dot, token = key.partition(".")
    user = User.objects.filter(pk=user_id).first() if user_id.isalnum() else None
    if user is None or not default_token_generator.check_token(user, token):
        raise used_link()
    return user
