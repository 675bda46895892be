"""E-mail. A letter is stored with whatever caused it and sent by a task, so nothing waits for a mail server."""

import logging
from datetime import timedelta
from smtplib import SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import send_mail
from django.db.models import F, Q, QuerySet
from django.utils import timezone, translation
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from tournaments.background import after_commit
from tournaments.events.base import Event
from tournaments.events.registration import Promoted, SignedUp
from tournaments.events.setup import Cancelled, Moved, ReminderDue
from tournaments.models import Entry, Letter, Tournament

MOST_ATTEMPTS, BATCH = 10, 20
NEWS = {
    "signed_up": _("You are signed up for %(name)s"),
    "waiting": _("You are on the waiting list for %(name)s"),
    "promoted": _("A place is free: you are in %(name)s"),
    "reminder": _("Reminder: %(name)s"),
    "moved": _("%(name)s has moved"),
    "cancelled": _("%(name)s is cancelled"),
}

logger = logging.getLogger(__name__)


def queue_for(tournament: Tournament, event: Event) -> None:
    """Store the letters that an event causes, if there is a mail server."""
    if settings.SENDS_MAIL:
        for news, entries in _recipients(tournament.entries.select_related("player"), event).items():
            post([_letter(tournament, entry, news) for entry in entries if entry.address])


def _recipients(entries: QuerySet[Entry], event: Event) -> dict[str, QuerySet[Entry]]:
    """Who is told of the event, by the key in `NEWS`."""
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
    return {}


def _letter(tournament: Tournament, entry: Entry, news: str) -> Letter:
    """It holds nothing that the person who signed up has typed, since they may have typed a stranger's address."""
    with translation.override(entry.player.language):
        subject = gettext(NEWS[news]) % {"name": tournament.name}
        when = f"{date_format(tournament.date, 'l j E Y, H:i')} ({tournament.time_zone})"
        link = f"{gettext('Your own page, where you can also withdraw:')}\n{settings.PUBLIC_URL}/me/?key={entry.key}"
        paragraphs = [f"{subject}.", when * bool(tournament.starts_at), tournament.venue, link * (news != "cancelled")]
        body = "\n\n".join(filter(None, paragraphs))
    return Letter(to=entry.address, subject=subject, body=f"{body}\n")


def post(letters: list[Letter]) -> None:
    if letters and settings.SENDS_MAIL:
        for letter in letters:
            letter.due_at = timezone.now()
        Letter.objects.bulk_create(letters)
        after_commit("send_letters")


def due() -> QuerySet[Letter]:
    return Letter.objects.filter(due_at__lte=timezone.now())


def send_due() -> None:
    """Send a batch of letters. It stops at the first failure, since the rest would fail too."""
    for letter in due().order_by("pk")[:BATCH]:
        retry_at = timezone.now() + timedelta(minutes=2**letter.attempts)
        if not due().filter(pk=letter.pk).update(due_at=retry_at, attempts=F("attempts") + 1):
            continue  # another worker has it
        if _sent(letter) or letter.attempts + 1 >= MOST_ATTEMPTS:
            letter.delete()
        else:
            due().update(due_at=timezone.now() + timedelta(seconds=30))
            return
    if due().exists():
        after_commit("send_letters")


def _sent(letter: Letter) -> bool:
    """Also true where trying again would be no use."""
    try:
        send_mail(letter.subject, letter.body, None, [letter.to])
    except (SMTPRecipientsRefused, ValueError):
        logger.warning("Letter %s has an address that the mail server refuses", letter.pk)
    except OSError as error:
        logger.warning("Letter %s could not be sent: %s", letter.pk, error)
        return False
    return True
