"""Every league and tournament, as an administrator may know it: by its name, its organiser and its visibility."""

from collections.abc import Iterable
from contextlib import AbstractContextManager

from tournaments.actions.locking import locked_league, locked_tournament
from tournaments.events import mail
from tournaments.formats.names import fold, searchable
from tournaments.models import League, OutgoingEmail, Tournament, User, Visibility

Competition = League | Tournament


def find(event_id: str) -> Competition:
    return League.objects.filter(pk=event_id).first() or Tournament.objects.get(pk=event_id)


def listed(sought: str = "") -> list[Competition]:
    """Return the leagues and then the tournaments whose name or organiser matches, the newest first.

    A league's nights are left out unless they are sought or taken down. A private one is its league's own business.
    """
    tournaments = Tournament.objects.select_related("organiser", "league").order_by("-created_at")
    shown = tournaments.filter(league=None) | tournaments.exclude(takedown_reason="")
    if sought:
        shown |= tournaments.exclude(visibility=Visibility.PRIVATE)
    leagues = League.objects.select_related("organiser").order_by("-created_at")
    events: list[Competition] = [*leagues, *shown]
    return [event for event in events if _matches(event, sought)]


def _matches(event: Competition, sought: str) -> bool:
    """Match the words of a search, or the pasted address of the event's page."""
    text = searchable(f"{event.name} {event.organiser.username}")
    return event.pk in sought.split("/") or all(word in text for word in fold(sought).split())


def locked(event: Competition) -> AbstractContextManager[Competition]:
    return locked_league(event.pk) if isinstance(event, League) else locked_tournament(event.pk)


def tournament_ids(event: Competition) -> list[str]:
    return list(event.tournaments.values_list("pk", flat=True)) if isinstance(event, League) else [event.pk]


def notify(users: Iterable[User], subject: str, body: str) -> None:
    """E-mail those of these organisers who have an address, if there is a mail server."""
    mail.post([OutgoingEmail(to=user.email, subject=subject, body=f"{body}\n") for user in users if user.email])
