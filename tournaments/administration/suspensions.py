"""Suspending an organiser. Their events carry on, and referees and co-organisers keep their access."""

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db.models import F

from tournaments.accounts.actor import Actor
from tournaments.accounts.permissions import leagues_of
from tournaments.actions.locking import locked_league
from tournaments.actions.sockets import recheck_sockets
from tournaments.administration import log
from tournaments.administration.organisers import (
    administering,
    end_links_made_by,
    locked_organiser,
    require_another_administrator,
)
from tournaments.models import CircuitInvitation, User


def suspend(actor: Actor, user: User) -> None:
    """Shut an organiser out at once. An administrator also loses that role."""
    with administering(actor) as administrator:
        require_another_administrator(user)
        user = locked_organiser(user)
        if user.is_suspended:
            return
        User.objects.filter(pk=user.pk).update(is_suspended=True, is_active=False, is_administrator=False)
        _end_credentials(user)
        end_links_made_by(user)
        recheck_sockets(user)
        log.record(administrator, "suspended", person=user.pk)


def lift(actor: Actor, user: User) -> None:
    """Let a suspended organiser sign in again. Nothing that the suspension ended comes back."""
    with administering(actor) as administrator:
        if User.objects.filter(pk=user.pk, is_suspended=True).update(is_suspended=False, is_active=True):
            _end_credentials(user)  # A sign-in may have been under way when the suspension began.
            log.record(administrator, "suspension_lifted", person=user.pk)


def _end_credentials(user: User) -> None:
    """End a user's sessions, API tokens, password links, and invitations to their leagues and circuits."""
    sessions = [each.pk for each in Session.objects.iterator() if each.get_decoded().get(SESSION_KEY) == user.pk]
    Session.objects.filter(pk__in=sessions).delete()
    user.tokens.all().delete()
    User.objects.filter(pk=user.pk).update(password_link_version=F("password_link_version") + 1)
    for league_id in user.leagues.values_list("pk", flat=True):
        with locked_league(league_id) as league:
            league.invitations.all().delete()
    CircuitInvitation.objects.filter(circuit__league__in=leagues_of(user)).delete()
