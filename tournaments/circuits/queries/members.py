"""A circuit's leagues, and as much of their nights and players as it may show."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime
from hashlib import sha256

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from tournaments.accounts.actor import Actor
from tournaments.accounts.permissions import expired_link_error, leagues_of, organises
from tournaments.formats.seasons import Outcome
from tournaments.leagues.queries.seasons import outcomes_of
from tournaments.models import (
    Circuit,
    CircuitInvitation,
    CircuitMember,
    Invitation,
    League,
    Player,
    Tournament,
    User,
    Visibility,
)
from tournaments.queries.directory import counted_tournaments, directory_of, league_revision
from tournaments.runtime.caching import VersionedCache


@dataclass(frozen=True)
class Member:
    """A member league, as the circuit shows it."""

    id: str
    name: str
    league_id: str | None  # Only a public league's.
    counts: bool
    places: int
    joined_at: datetime


@dataclass(frozen=True)
class LeagueResults:
    nights: list[Tournament]  # Those within the circuit's dates, also if they are still to come.
    outcomes: Mapping[str, list[Outcome]]
    players: Mapping[str, Player]


_results: VersionedCache[LeagueResults] = VersionedCache(128)


def shown_visibilities(circuit: Circuit) -> list[str]:
    """Return the visibilities of the leagues and nights that count.

    Nothing more hidden than the circuit does. Nor does anything private, which the circuit's organiser may not see.
    """
    return [visibility for visibility in circuit.league.counted if visibility != Visibility.PRIVATE]


def id_in(circuit: Circuit, hidden_id: str) -> str:
    """Return the circuit's own id for a player or a night, whose real one would open an unlisted league's pages."""
    return sha256(f"{circuit.pk} {hidden_id}".encode()).hexdigest()[:12]


def member_of(circuit: Circuit, membership: CircuitMember) -> Member:
    league = membership.league
    return Member(
        membership.pk,
        _("A private league") if league.private else league.name,
        league.pk if league.visibility == Visibility.PUBLIC else None,
        league.visibility in shown_visibilities(circuit),
        circuit.league_places if membership.places is None else membership.places,
        membership.joined_at,
    )


def members_of(actor: Actor, circuit: Circuit) -> list[Member]:
    """Return the members. Only the circuit's organisers see those that are too hidden to count."""
    members = [member_of(circuit, membership) for membership in circuit.members.select_related("league")]
    return members if organises(actor, circuit.league) else [member for member in members if member.counts]


def cached_results(circuit: Circuit, league_id: str) -> LeagueResults:
    """Like `read_results`, so that a result in one league has only that league read again."""
    version = league_revision(league_id), circuit.first_day, circuit.last_day, circuit.league.visibility
    key = circuit.pk, league_id, get_language()
    return _results.get_or_compute(key, version, lambda: read_results(circuit, league_id))


def read_results(circuit: Circuit, league_id: str, *, recount: bool = False) -> LeagueResults:
    """With `recount`, a finished night whose stored standings lag is counted as it is now."""
    league = League.objects.get(pk=league_id)
    shown = counted_tournaments(league).filter(visibility__in=shown_visibilities(circuit), cancelled=False)
    first, last = circuit.first_day or date.min, circuit.last_day or date.max
    nights = [night for night in shown if first <= night.date.date() <= last]
    lagging = [night for night in nights if night.status == Tournament.Status.FINISHED and not night.standings_current]
    outcomes = outcomes_of([night for night in nights if night.begun], lagging if recount else ())
    return LeagueResults(nights, dict(outcomes), directory_of(league))


def is_shown(circuit: Circuit, player: Player) -> bool:
    """Whether a player's league is a member, and shows them openly enough for the circuit to name them."""
    visibilities = shown_visibilities(circuit)
    if player.league is None or player.league.visibility not in visibilities:
        return False
    in_view = counted_tournaments(player.league).filter(visibility__in=visibilities, entries__player=player)
    return circuit.members.filter(league=player.league).exists() and in_view.exists()


def circuits_of(league: League) -> list[tuple[Circuit, bool]]:
    """Return the circuits that a league has joined, each with whether its nights count there."""
    circuits = Circuit.objects.filter(members__league=league).select_related("league").order_by("league__name")
    return [(circuit, league.visibility in shown_visibilities(circuit)) for circuit in circuits]


def leagues_to_offer(user: User, circuit: Circuit) -> QuerySet[League]:
    return leagues_of(user).filter(circuit=None).exclude(memberships__circuit=circuit).order_by("name")


def open_invitations() -> QuerySet[CircuitInvitation]:
    recent = CircuitInvitation.objects.filter(created_at__gt=timezone.now() - Invitation.VALID_FOR)
    return recent.order_by("created_at")


def find_invitation(key: str) -> CircuitInvitation:
    invitation = open_invitations().filter(key=key).first() if key.isalnum() else None
    if invitation is None:
        raise expired_link_error()
    return invitation
