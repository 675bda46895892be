"""What a page must check before it takes a password."""

from ipaddress import ip_address

from django.http import HttpRequest
from django.utils.translation import gettext_noop as _

from tournaments.accounts import rate_limits
from tournaments.accounts.permissions import Forbidden


def require_encryption(request: HttpRequest) -> None:
    """Refuse plain HTTP from another computer, because anybody on a café's Wi-Fi could read a password."""
    if not (request.is_secure() or ip_address(request.META["REMOTE_ADDR"]).is_loopback):
        message = _(
            "This connection is not encrypted, so it takes no passwords. Sign in on the computer that runs "
            "the service, at its 127.0.0.1 address. Referees and players need no password."
        )
        raise Forbidden("insecure", message)


def limit_attempts(request: HttpRequest) -> None:
    """Count a posted form towards its sender's limit, so that nobody can go on guessing."""
    if request.method == "POST":
        rate_limits.SIGN_IN.spend(request.META["REMOTE_ADDR"])
