"""The e-mail outbox.

An e-mail is stored in the transaction that caused it and sent by a task, so nothing waits for a mail server.
"""

import logging
import re
from datetime import timedelta
from smtplib import SMTPRecipientsRefused

from django.core.mail.message import sanitize_address
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone, translation
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from tournaments.events import mail_server
from tournaments.events.base import Event
from tournaments.events.registration import Promoted, SignedUp
from tournaments.events.setup import Cancelled, Moved, Reinstated, ReminderDue
from tournaments.models import Entry, OutgoingEmail, Tournament
from tournaments.runtime import network
from tournaments.runtime.background import after_commit

BATCH = 20
MOST_DOUBLINGS = 8  # The wait between attempts starts at a minute and doubles, up to about four hours.
# RFC 3463's codes for a recipient's address that is wrong, or a mailbox that is closed.
BAD_RECIPIENT = re.compile(r"5\.(1\.([0-46]|10)|2\.1)\b")
ANY_STATUS = re.compile(r"\b[45]\.\d+\.\d+\b")
NEWS = {
    "signed_up": _("You are signed up for %(name)s"),
    "waiting": _("You are on the waiting list for %(name)s"),
    "promoted": _("A place is free: you are in %(name)s"),
    "reminder": _("Reminder: %(name)s"),
    "moved": _("%(name)s has moved"),
    "cancelled": _("%(name)s is cancelled"),
    "reinstated": _("%(name)s takes place after all"),
}

logger = logging.getLogger(__name__)


def queue_for(tournament: Tournament, event: Event) -> None:
    """Store the e-mails that an event causes, if there is a mail server. Most cause none, and cost no query."""
    recipients = _recipients(tournament.entries.select_related("player"), event)
    if recipients and mail_server.is_set_up():
        for news, entries in recipients.items():
            post([_compose(tournament, entry, news) for entry in entries if entry.contact_email])


def _recipients(entries: QuerySet[Entry], event: Event) -> dict[str, QuerySet[Entry]]:
    """Return the entries to notify of an event, grouped by their key in `NEWS`."""
    match event:
        case SignedUp(players=players):
            new = entries.filter(pk__in=players)
            waiting = Q(status=Entry.Status.WAITING)
            return {"signed_up": new.exclude(waiting), "waiting": new.filter(waiting)}
        case Promoted(players=players):
            return {"promoted": entries.filter(pk__in=players)}
        case ReminderDue():
            return {"reminder": entries.filter(status__in=(Entry.Status.ACTIVE, Entry.Status.EXPECTED))}
        case Moved():
            return {"moved": entries.exclude(status=Entry.Status.DROPPED)}
        case Cancelled():
            return {"cancelled": entries.exclude(status=Entry.Status.DROPPED)}
        case Reinstated():
            return {"reinstated": entries.exclude(status=Entry.Status.DROPPED)}
    return {}


def _compose(tournament: Tournament, entry: Entry, news: str) -> OutgoingEmail:
    """Write one e-mail. It holds nothing that was typed at sign-up, since the address may be a stranger's."""
    with translation.override(entry.player.language):
        subject = gettext(NEWS[news]) % {"name": tournament.name}
        when = f"{date_format(tournament.date, 'l j E Y, H:i')} ({tournament.time_zone})"
        invitation = gettext("Your own page, where you can also withdraw:")
        link = f"{invitation}\n{network.public_url()}/me/?key={entry.key}"
        paragraphs = [f"{subject}."]
        if tournament.starts_at:
            paragraphs.append(when)
        if place := ", ".join(filter(None, [tournament.venue, tournament.details.address])):
            paragraphs.append(place)
        if news != "cancelled" and network.public_url():
            paragraphs.append(link)
        body = "\n\n".join(paragraphs)
    return OutgoingEmail(to=entry.contact_email, subject=subject, body=f"{body}\n")


def post(emails: list[OutgoingEmail]) -> None:
    """Store e-mails in the outbox and queue the task that sends them, if there is a mail server."""
    if emails and mail_server.is_set_up():
        for email in emails:
            email.due_at = timezone.now()
        OutgoingEmail.objects.bulk_create(emails)
        after_commit("send_letters")


def due() -> QuerySet[OutgoingEmail]:
    """Return the e-mails that can be sent now.

    Each waits for any earlier one to its address, or a cancellation could arrive after its undoing.
    """
    earlier = OutgoingEmail.objects.filter(to=OuterRef("to"), pk__lt=OuterRef("pk"))
    return OutgoingEmail.objects.filter(~Exists(earlier), due_at__lte=timezone.now())


def send_due() -> None:
    """Send a batch of e-mails. It stops when the mail server fails, since the rest would fail too."""
    for email in due().order_by("attempts", "pk")[:BATCH]:
        retry_at = timezone.now() + timedelta(minutes=2 ** min(email.attempts, MOST_DOUBLINGS))
        if not due().filter(pk=email.pk).update(due_at=retry_at, attempts=F("attempts") + 1):
            continue  # Another worker has taken it.
        try:
            _send(email)
        except (OSError, ValueError) as error:
            logger.warning("E-mail %s could not be sent, and will be tried again: %s", email.pk, error)
            mail_server.note_failure(error, email.to)
            due().update(due_at=timezone.now() + timedelta(seconds=30))
            return
    if due().exists():
        after_commit("send_letters")


def _send(email: OutgoingEmail) -> None:
    """Send one e-mail.

    It is deleted once it is sent or its address is refused for good, and is otherwise kept for later.
    """
    try:
        sanitize_address(email.to, "utf-8")
    except ValueError:
        logger.warning("E-mail %s is dropped, because its address is malformed", email.pk)
        email.delete()
        return
    try:
        mail_server.send(email.to, email.subject, email.body)
    except SMTPRecipientsRefused as error:
        ((code, reply),) = error.recipients.values()
        permanent = _is_bad_address(code, reply.decode(errors="replace"))
        logger.warning(
            "E-mail %s is %s. The mail server said: %s %r", email.pk, "dropped" if permanent else "kept", code, reply
        )
        if not permanent:
            mail_server.note_failure(error, email.to)
            return
    else:
        mail_server.note_success()
    email.delete()


def _is_bad_address(code: int, reply: str) -> bool:
    """Return whether an SMTP refusal means that the address itself is wrong.

    A server also refuses a recipient when it will not relay for us or wants a password, and that can be mended.
    """
    if ANY_STATUS.search(reply):
        return code >= 500 and bool(BAD_RECIPIENT.search(reply))
    return code in (550, 551, 553) and not re.search("relay|auth|sender|spam|block", reply, re.IGNORECASE)
