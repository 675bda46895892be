"""The log of what administrators have done."""

from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from tournaments.models import AdministrationEntry, User

SENTENCES = {
    "organiser_invited": _("Made an invitation for a new organiser."),
    "invitation_revoked": _("Revoked an invitation."),
    "invitation_accepted": _("Invited %(person)s, who has accepted."),
    "suspended": _("Suspended %(person)s."),
    "suspension_lifted": _("Lifted the suspension of %(person)s."),
    "appointed": _("Made %(person)s an administrator."),
    "demoted": _("Ended the role of %(person)s as an administrator."),
    "password_link_issued": _("Made a password link for %(person)s."),
    "own_events_allowed": _("Let %(person)s start leagues and tournaments."),
    "own_events_forbidden": _("Stopped %(person)s from starting leagues and tournaments."),
    "co_organisers_allowed": _("Let new co-organisers start leagues and tournaments."),
    "co_organisers_forbidden": _("Stopped new co-organisers from starting leagues and tournaments."),
    "handed_over": _("Handed “%(name)s” over to %(person)s."),
    "taken_down": _("Took “%(name)s” down. The reason: %(reason)s"),
    "takedown_lifted": _("Allowed “%(name)s” to be public again."),
    "phones_let_in": _("Let phones in, at %(address)s."),
    "phones_shut_out": _("Stopped letting phones in."),
    "public_address_set": _("Set the public address to %(address)s."),
    "public_address_removed": _("Removed the public address."),
    "backup_downloaded": _("Downloaded a backup."),
    "backup_restored": _("Restored the backup of %(made)s."),
    "mail_set_up": _("Set up mail, through %(host)s."),
    "mail_turned_off": _("Turned mail off."),
}


def record(user: User | None, action: str, **details: object) -> None:
    AdministrationEntry.objects.create(user=user, action=action, details=details)


def describe(entry: AdministrationEntry) -> str:
    """Put an entry into words. Its `person` is a user's id, so that the log keeps no name that is later removed."""
    values = dict(entry.details)
    if "person" in values:
        values["person"] = User.objects.get(pk=values["person"]).shown_name
    return gettext(SENTENCES[entry.action]) % values
