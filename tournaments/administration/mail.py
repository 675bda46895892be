"""Setting up the mail server, testing it, and telling how mail is doing."""

from dataclasses import dataclass
from datetime import datetime

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Conflict, Refusal
from tournaments.accounts import rate_limits
from tournaments.accounts.actor import Actor
from tournaments.accounts.permissions import require_administrator
from tournaments.administration import log
from tournaments.events import mail_server
from tournaments.models import MailServer, MailStatus, OutgoingEmail
from tournaments.runtime.background import after_commit


@dataclass(frozen=True)
class MailHealth:
    configured: bool
    waiting: int  # The number of e-mails in the outbox.
    sent_at: datetime | None  # When the server last took an e-mail.
    failed_at: datetime | None  # When the last attempt was, if it failed.
    problem: str  # Why it failed, in the reader's language.
    reply: str  # What the server said then.


def health() -> MailHealth:
    status = MailStatus.objects.first() or MailStatus()
    return MailHealth(
        configured=mail_server.is_set_up(),
        waiting=OutgoingEmail.objects.count(),
        sent_at=status.sent_at,
        failed_at=status.failed_at,
        problem=gettext(mail_server.PROBLEMS[status.problem]) if status.problem else "",
        reply=status.reply,
    )


@transaction.atomic
def set_up(actor: Actor, server: MailServer) -> None:
    """Use this server from now on, and try the e-mails that are waiting again."""
    user = require_administrator(actor)
    _check_not_in_environment()
    server.pk, server.password = 1, _password_for(server)
    server.save()
    MailStatus.objects.all().delete()
    OutgoingEmail.objects.update(due_at=timezone.now(), attempts=0)
    after_commit("send_letters")
    log.record(user, "mail_set_up", host=server.host)


def _password_for(server: MailServer) -> str:
    """Return the password that was typed, or else the stored one.

    That one goes only where it went before, or an administrator could read it by naming a server of their own.
    """
    if not server.username:
        if server.password:
            raise Refusal("no_username", _("Give the username that goes with this password."))
        return ""
    if server.encryption == MailServer.Encryption.NONE:
        raise Refusal("not_encrypted", _("A password is never sent without encryption. Choose one."))
    if server.password:
        return server.password
    stored = MailServer.objects.filter(
        host=server.host, port=server.port, encryption=server.encryption, username=server.username
    ).first()
    if stored is None:
        raise Refusal("no_password", _("Type the password. A saved one is not used for another server or username."))
    return stored.password


@transaction.atomic
def turn_off(actor: Actor) -> None:
    """Forget the server and its password. Waiting e-mails are dropped, as they would be stale by the next set-up."""
    user = require_administrator(actor)
    _check_not_in_environment()
    deleted, _by_model = MailServer.objects.all().delete()
    if deleted:
        MailStatus.objects.all().delete()
        OutgoingEmail.objects.all().delete()
        log.record(user, "mail_turned_off")


def _check_not_in_environment() -> None:
    if settings.SENDS_MAIL:
        raise Conflict("set_by_environment", _("Mail is set by EMAIL_URL, so it cannot be changed here."))


def send_test(actor: Actor, to: str) -> bool:
    """Send a test e-mail at once, outside any transaction. Returns whether it went; if not, `health` says why."""
    user = require_administrator(actor)
    if not mail_server.is_set_up():
        raise Conflict("no_mail", _("Mail is not set up."))
    rate_limits.TEST_MAIL.spend(user.pk)
    try:
        mail_server.send(to, gettext("A test from Crazy Bullets"), gettext("If you can read this, mail works.") + "\n")
    except (OSError, ValueError) as error:
        mail_server.note_failure(error, to)
        return False
    mail_server.note_success()
    return True
