"""The `Actor` who makes a request, and the credentials that a browser's session keeps."""

from dataclasses import dataclass, replace
from typing import Literal

from django.http import HttpRequest

from tournaments.models import Entry, Tournament, User
from tournaments.models.defaults import new_secret


@dataclass(frozen=True)
class Actor:
    """The credentials of whoever is asking.

    One phone may referee or play in several tournaments, and be signed in as well.
    """

    user: User | None = None
    referee_ids: tuple[str, ...] = ()
    player_keys: tuple[str, ...] = ()
    guest: str = ""  # A guest's secret, which only holds seats at friendly tables.
    shown_entries: tuple[str, ...] = ()  # Where a phone holds several of a tournament's entries, the one that it shows.
    read_only: bool = False  # It came with a token that may change nothing.

    @property
    def anonymous(self) -> bool:
        return self.user is None and not self.referee_ids and not self.player_keys


SERVICE = Actor()  # The actor for whatever the service does by itself, as the audit log records it.


def browser_actor(request: HttpRequest) -> Actor:
    user = request.user if isinstance(request.user, User) else None
    referees, players = (tuple(request.session.get(kind, ())) for kind in ("referees", "players"))
    shown = tuple(request.session.get("shown_entries", {}).values())
    return Actor(user, referees, players, request.session.get("guest", ""), shown)


def as_guest(actor: Actor, secret: str | None = None) -> Actor:
    return actor if actor.guest else replace(actor, guest=f"guest{secret or new_secret()}")


def remember(request: HttpRequest, kind: Literal["referees", "players"], credential: str) -> None:
    request.session.cycle_key()
    others = [other for other in request.session.get(kind, []) if other != credential]
    request.session[kind] = [*others[-100:], credential]


def remember_entry(request: HttpRequest, entry: Entry) -> None:
    """Keep a personal link on this phone, and show its player from now on."""
    remember(request, "players", entry.key)
    show_entry(request, entry)


def show_entry(request: HttpRequest, entry: Entry) -> None:
    request.session["shown_entries"] = {**request.session.get("shown_entries", {}), entry.tournament_id: entry.pk}


def shown_entry_id(request: HttpRequest, tournament: Tournament) -> str | None:
    """The entry that this phone last chose to show, even if its link has stopped working since."""
    shown: dict[str, str] = request.session.get("shown_entries", {})
    return shown.get(tournament.pk)


def forget_shown_entry(request: HttpRequest, tournament: Tournament) -> None:
    shown = request.session.get("shown_entries", {})
    request.session["shown_entries"] = {key: entry_id for key, entry_id in shown.items() if key != tournament.pk}
