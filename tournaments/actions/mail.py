"""E-mail. A letter is stored with whatever caused it and sent by a task, so nothing waits for a mail server."""

import logging
from collections.abc import Iterable
from datetime import timedelta
from smtplib import SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import send_mail
from django.db.models import F, QuerySet
from django.utils import timezone, translation
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from tournaments.actions.door import after_commit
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


def tell(tournament: Tournament, entries: Iterable[Entry], news: str) -> None:
    if settings.SENDS_MAIL:
        post([_letter(tournament, entry, news) for entry in entries if entry.address])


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
    """A few at a time, and no more after a failure: on a laptop, draws wait for the same worker."""
    for letter in due().order_by("pk")[:BATCH]:
        retry_at = timezone.now() + timedelta(minutes=2**letter.attempts)
        if not due().filter(pk=letter.pk).update(due_at=retry_at, attempts=F("attempts") + 1):
            continue  # another worker has it
        if _sent(letter) or letter.attempts + 1 >= MOST_ATTEMPTS:
            letter.delete()
        else:
            due().update(due_at=timezone.now() + timedelta(seconds=30))
            return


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
