"""The log of what administrators have done."""

from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from tournaments.models import AdministrationEntry, User

SENTENCES = {
    "phones_let_in": _("Let phones in, at %(address)s."),
    "phones_shut_out": _("Stopped letting phones in."),
    "public_address_set": _("Set the public address to %(address)s."),
    "public_address_removed": _("Removed the public address."),
    "backup_downloaded": _("Downloaded a backup."),
    "backup_restored": _("%(name)s restored the backup of %(made)s."),
    "mail_set_up": _("Set up mail, through %(host)s."),
    "mail_turned_off": _("Turned mail off."),
}


def record(user: User | None, action: str, **details: object) -> None:
    AdministrationEntry.objects.create(user=user, action=action, details=details)


def describe(entry: AdministrationEntry) -> str:
    return gettext(SENTENCES[entry.action]) % entry.details
