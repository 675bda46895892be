"""Closing one's own account. Its row stays, with no name, for the events and the histories that refer to it."""

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from tournaments.accounts.actor import Actor
from tournaments.accounts.organisers import can_sign_in
from tournaments.accounts.permissions import leagues_of, leagues_open_to, require_user
from tournaments.actions.locking import locked_league
from tournaments.actions.registration import erasure, players
from tournaments.actions.setup import referees, tournaments
from tournaments.actions.sockets import recheck_sockets
from tournaments.administration.handovers import hand_over_league
from tournaments.administration.organisers import end_links_made_by, require_another_administrator
from tournaments.events.leagues import FounderLeft, log_league_event
from tournaments.leagues.actions import leagues
from tournaments.models import CircuitInvitation, League, OutgoingEmail, Tournament, User


def successor_in(league: League) -> User | None:
    """Return the co-organiser who would take a league over: the first to have joined, of those who can sign in."""
    members = League.co_organisers.through.objects.filter(league=league, user__in=can_sign_in().filter(is_active=True))
    first = members.order_by("pk").first()
    return first.user if first else None


def to_cancel(user: User) -> QuerySet[Tournament]:
    """Return the events still to come that nobody would be left to run, so that no player turns up in vain."""
    passed_on = [league for league in user.leagues.all() if successor_in(league)]
    to_come = Q(starts_at=None) | Q(starts_at__gt=timezone.now())
    own = user.tournaments.filter(to_come, status=Tournament.Status.OPEN, cancelled=False)
    return own.exclude(league__in=passed_on).order_by("pk")


@transaction.atomic
def close_account(actor: Actor, *, erase_records: bool = False) -> None:
    """Close the actor's account for good. Every result stays."""
    user = require_user(actor)
    require_another_administrator(user)
    user = User.objects.select_for_update(no_key=True).get(pk=user.pk)  # A handover to them has to wait.
    _lock_leagues(user)
    for league_id in leagues_of(user).order_by("pk").values_list("pk", flat=True):
        _leave(actor, user, league_id)
    for tournament in to_cancel(user):
        tournaments.configure(actor, tournament, cancelled=True)
    recheck_sockets(user)
    end_links_made_by(user)
    user.tokens.all().delete()
    user.webhooks.all().delete()
    OutgoingEmail.objects.filter(to=user.email, body__contains=user.pk).delete()  # Password links hold the id.
    give_up = erasure.erase if erase_records else players.release
    for record in user.records.order_by("league", "pk"):
        give_up(actor, record)
    User.objects.filter(pk=user.pk).update(
        username=f"closed {user.pk}",  # No form takes a space, so nobody can have or ask for this name.
        email="",
        password=make_password(None),
        last_login=None,
        is_closed=True,
        is_active=False,
        is_organiser=False,
        is_administrator=False,
    )


def _lock_leagues(user: User) -> None:
    """Lock every league that is open to a user, before any tournament, to keep the order of locks."""
    list(leagues_open_to(user).select_for_update(no_key=True).order_by("pk"))


def _leave(actor: Actor, user: User, league_id: str) -> None:
    with locked_league(league_id) as league:
        if league.organiser != user:
            leagues.dismiss(actor, league, user.username)
        elif successor := successor_in(league):
            hand_over_league(actor, league, successor)
            referees.replace_links(actor, league.tournaments.all())
        else:
            league.invitations.all().delete()
            CircuitInvitation.objects.filter(circuit=league.pk).delete()
            log_league_event(actor, league.pk, FounderLeft())
