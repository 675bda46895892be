"""Which mail server is used, and how the last attempt to reach it went."""

import smtplib
import socket
import ssl

from django.conf import settings
from django.core.mail import get_connection, send_mail
from django.utils import timezone
from django.utils.translation import gettext_noop as _

from tournaments.formats.names import tidy
from tournaments.models import MailServer, MailStatus

PROBLEMS = {
    "unknown_host": _("No mail server has that name. Check its spelling, and that this computer is on the internet."),
    "unreachable": _("The mail server could not be reached. Check its name and port."),
    "silent": _("The mail server did not answer. Check the port and the encryption."),
    "certificate": _("The mail server's certificate cannot be trusted. Check its name."),
    "encryption": _("The mail server does not offer that encryption or sign-in on this port."),
    "password": _("The mail server refused the username or the password. Some providers need an app password."),
    "sender": _("The mail server will not send from that address, or wants a username and password first."),
    "recipient": _("The mail server will not deliver to that address."),
    "other": _("The mail server did not take the e-mail."),
}
# The first that fits is taken, so each comes before its base class.
CAUSES: dict[type[Exception], str] = {
    smtplib.SMTPAuthenticationError: "password",
    smtplib.SMTPSenderRefused: "sender",
    smtplib.SMTPRecipientsRefused: "recipient",
    smtplib.SMTPNotSupportedError: "encryption",
    smtplib.SMTPServerDisconnected: "silent",
    smtplib.SMTPException: "other",
    ssl.SSLCertVerificationError: "certificate",
    ssl.SSLError: "encryption",
    socket.gaierror: "unknown_host",
    TimeoutError: "silent",
    OSError: "unreachable",
}
MAX_REPLY = 500


def is_set_up() -> bool:
    """Return whether there is a mail server. It asks the database, so that every process sees a change at once."""
    return settings.SENDS_MAIL or MailServer.objects.exists()


def send(to: str, subject: str, body: str) -> None:
    """Send one e-mail now, through the environment's server or else the administrator's.

    It can take seconds, so it must never be called in a transaction.
    """
    if settings.SENDS_MAIL:
        send_mail(subject, body, None, [to])
        return
    server = MailServer.objects.first()
    if server is None:
        raise ConnectionError("Mail has been turned off.")
    connection = get_connection(
        host=server.host,
        port=server.port,
        username=server.username,
        password=server.password,
        use_tls=server.encryption == MailServer.Encryption.STARTTLS,
        use_ssl=server.encryption == MailServer.Encryption.TLS,
    )
    send_mail(subject, body, settings.EMAIL_FROM or server.sender, [to], connection=connection)


def note_success() -> None:
    _note(sent_at=timezone.now(), failed_at=None, problem="", reply="")


def note_failure(error: Exception, to: str) -> None:
    """Store why an e-mail was not sent. The recipient is left out of the reply, since they may be erased later."""
    problem = next((problem for cause, problem in CAUSES.items() if isinstance(error, cause)), "other")
    reply = tidy(_reply_of(error)).replace(to, "…")
    _note(failed_at=timezone.now(), problem=problem, reply=reply[:MAX_REPLY])


def _note(**fields: object) -> None:
    MailStatus.objects.update_or_create(pk=1, defaults=fields)


def _reply_of(error: Exception) -> str:
    """Return the server's own words or, if it said nothing, this computer's."""
    reply: bytes | str
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        ((code, reply),) = error.recipients.values()
    elif isinstance(error, smtplib.SMTPResponseException):
        code, reply = error.smtp_code, error.smtp_error
    else:
        return str(error)
    return f"{code} {reply.decode(errors='replace') if isinstance(reply, bytes) else reply}"
