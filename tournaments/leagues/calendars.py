"""Calendar feeds, for a league and for a player."""

from collections.abc import Callable
from datetime import UTC, timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from icalendar import Calendar, Event, Timezone

from tournaments.accounts.links import calendar_key
from tournaments.accounts.permissions import expired_link_error
from tournaments.models import Entry, League, Player, Tournament
from tournaments.queries.directory import counted_tournaments, visible_tournaments_of

LENGTH = timedelta(hours=2)  # a tournament has no set end


def subject_of(key: str) -> League | Player:
    """Return the league or player whose calendar this key opens."""
    subject_id = key.partition("-")[0]
    if not subject_id.isalnum():
        raise expired_link_error()
    for model in (League, Player):
        subject = model.objects.filter(pk=subject_id).first()
        if subject and constant_time_compare(key, calendar_key(subject)):
            return subject
    raise expired_link_error()


def feed(subject: League | Player, url_of: Callable[[Tournament], str]) -> bytes:
    if isinstance(subject, League):
        name, nights, waiting = subject.name, counted_tournaments(subject), set()
    else:
        name, nights = subject.shown.name, visible_tournaments_of(subject).exclude(pk__in=_missed(subject))
        waiting = set(subject.entries.filter(status=Entry.Status.WAITING).values_list("tournament", flat=True))
    calendar = Calendar()
    for key, value in {"prodid": "-//Crazy Bullets tournaments//EN", "version": "2.0", "x-wr-calname": name}.items():
        calendar.add(key, value)
    calendar.add_component(Timezone.from_tzid("UTC"))  # A calendar needs a component, also while it has no night.
    for night in nights.exclude(starts_at=None):
        status = "TENTATIVE" if night.pk in waiting else "CONFIRMED"
        calendar.add_component(_event(night, url_of(night), status))
    return bytes(calendar.to_ical())


def _missed(player: Player) -> list[str]:
    """Return the ids of the tournaments that the player left before playing, or that began without them."""
    absent = Q(status__in=Entry.ABSENT) & ~Q(tournament__status=Tournament.Status.OPEN)
    entries = player.entries.filter(absent | Q(status=Entry.Status.DROPPED), slots=None)
    return list(entries.values_list("tournament", flat=True))


def _event(night: Tournament, url: str, status: str) -> Event:
    """Return a night's calendar event. A cancelled night stays in the feed, so that calendars show that it is off."""
    start, event = night.date.astimezone(UTC), Event()
    properties = {
        "uid": f"{night.pk}@crazy-bullets",
        "sequence": night.revision,
        "dtstamp": timezone.now(),
        "dtstart": start,
        "dtend": start + LENGTH,
        "summary": night.name,
        "location": ", ".join(filter(None, [night.venue, night.details.address])),
        "url": url,
        "status": "CANCELLED" if night.cancelled else status,
    }
    for key, value in properties.items():
        event.add(key, value)
    return event
