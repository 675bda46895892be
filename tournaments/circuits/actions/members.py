"""Leagues joining and leaving a circuit."""

from django.db.models import Q
from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Conflict
from tournaments.accounts.actor import SERVICE, Actor
from tournaments.accounts.permissions import Role, require
from tournaments.actions.locking import locked_league
from tournaments.circuits.actions.circuits import editing_circuit
from tournaments.circuits.queries.members import find_invitation
from tournaments.events.circuits import (
    JoinedCircuit,
    LeagueInvited,
    LeftCircuit,
    MemberJoined,
    MemberLeft,
    MemberPlacesChanged,
    RemovedFromCircuit,
)
from tournaments.events.leagues import InvitationRevoked, log_league_event
from tournaments.models import Circuit, CircuitInvitation, CircuitMember, League

MAX_MEMBERS = 100


def invite(actor: Actor, circuit: Circuit) -> CircuitInvitation:
    with editing_circuit(actor, circuit) as circuit:
        log_league_event(actor, circuit.pk, LeagueInvited())
        return circuit.invitations.create()


def revoke(actor: Actor, circuit: Circuit, invitation: str) -> None:
    with editing_circuit(actor, circuit) as circuit:
        deleted, _by_model = circuit.invitations.filter(pk=invitation).delete()
        if deleted:
            log_league_event(actor, circuit.pk, InvitationRevoked())


def join(actor: Actor, league: League, key: str) -> Circuit:
    """Accept an invitation for a league that the actor organises. A league that is a member does not use it up."""
    require(Role.ORGANISER, actor, league)
    with locked_league(find_invitation(key).circuit_id) as own_league:
        circuit = own_league.circuit
        if league.is_circuit:
            raise Conflict("circuit_in_circuit", _("A circuit cannot join a circuit."))
        if circuit.members.filter(league=league).exists():
            return circuit
        if circuit.members.count() >= MAX_MEMBERS:
            raise Conflict("too_many_leagues", _("A circuit takes at most %(limit)s leagues."), limit=MAX_MEMBERS)
        find_invitation(key).delete()  # Look it up again under the lock, as it may just have been used.
        circuit.members.create(league=league)
        log_league_event(SERVICE, circuit.pk, MemberJoined())
        log_league_event(actor, league.pk, JoinedCircuit(name=own_league.name))
        return circuit


def leave(actor: Actor, league: League, circuit: str) -> None:
    require(Role.ORGANISER, actor, league)
    if not league.memberships.filter(circuit=circuit).exists():
        return
    with locked_league(circuit) as own_league:
        if membership := league.memberships.filter(circuit=circuit).first():
            _end(SERVICE, membership)
            log_league_event(actor, league.pk, LeftCircuit(name=own_league.name))


def remove(actor: Actor, circuit: Circuit, member: str) -> None:
    with editing_circuit(actor, circuit) as circuit:
        if membership := circuit.members.filter(pk=member).first():
            _end(actor, membership)
            log_league_event(SERVICE, membership.league_id, RemovedFromCircuit(name=circuit.league.name))


def _end(actor: Actor, membership: CircuitMember) -> None:
    """End a membership, and forget the links to the league's players."""
    league = membership.league_id
    membership.circuit.links.filter(Q(one__league=league) | Q(other__league=league)).delete()
    membership.delete()
    log_league_event(actor, membership.circuit_id, MemberLeft())


def set_places(actor: Actor, circuit: Circuit, member: str, places: int | None) -> None:
    """Give one league its own number of qualifying places or, with None, the circuit's usual number."""
    with editing_circuit(actor, circuit) as circuit:
        membership = circuit.members.filter(pk=member).first()
        if membership is None:
            raise Conflict("unknown_member", _("This league is not in the circuit."))
        if membership.places != places:
            circuit.members.filter(pk=member).update(places=places)
            log_league_event(actor, circuit.pk, MemberPlacesChanged())
