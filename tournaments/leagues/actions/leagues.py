"""Actions that create, change and delete a league, and manage its co-organisers."""

from typing import Unpack
from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from tournaments.accounts.actor import Actor
from tournaments.accounts.permissions import (
    expired_link_error,
    require_founder,
    require_may_start_events,
    require_user,
)
from tournaments.actions.changes import assign
from tournaments.actions.locking import editing_league, locked_league, refresh_later
from tournaments.actions.setup import referees, tournaments
from tournaments.events.leagues import (
    CodeRenewed,
    CoOrganiserJoined,
    CoOrganiserLeft,
    CoOrganiserRemoved,
    InvitationRevoked,
    Invited,
    LeagueConfigured,
    LeagueCreated,
    log_league_event,
    loggable,
)
from tournaments.models import CircuitInvitation, Invitation, League, OrganiserPolicy, Recurrence, Tournament, User
from tournaments.models.defaults import new_secret
from tournaments.models.details import DETAILS
from tournaments.models.settings import DetailSettings


class LeagueSettings(DetailSettings, total=False):
    name: str
    code_checks_in: bool
    time_zone: str
    visibility: str


@transaction.atomic
def create(actor: Actor, **settings: Unpack[LeagueSettings]) -> League:
    league = League.objects.create(organiser=require_may_start_events(actor), **settings)
    log_league_event(actor, league.pk, LeagueCreated())
    return league


def configure(actor: Actor, league: League, **settings: Unpack[LeagueSettings]) -> None:
    """Change a league's settings. Its tournaments follow its visibility and time zone, unless they have their own."""
    with editing_league(actor, league.pk) as league:
        zone_before = league.time_zone
        changes = assign(league, settings)
        tournaments.check_not_taken_down(league)
        if "name" in changes:  # Whoever renames the demo has made it their own.
            league.is_demo = False
        league.save()
        if changes:
            log_league_event(actor, league.pk, LeagueConfigured(settings=loggable(changes)))
        if "visibility" in changes:
            for tournament in league.tournaments.filter(own_visibility=False):
                tournaments.configure(actor, tournament, visibility=league.visibility)
        if "time_zone" in changes:
            for tournament in league.tournaments.filter(time_zone=zone_before):
                _move_to_zone(actor, tournament, league)
            for recurrence in Recurrence.objects.filter(season__league=league, first_night__isnull=False):
                assert recurrence.first_night
                local_time = recurrence.first_night.astimezone(ZoneInfo(zone_before))
                recurrence.first_night = local_time.replace(tzinfo=league.zone)
                recurrence.save(update_fields=["first_night"])
        if changes.keys() & {"name", "visibility", *DETAILS}:
            refresh_later(league.tournaments.values_list("pk", flat=True))


def _move_to_zone(actor: Actor, tournament: Tournament, league: League) -> None:
    """Move a tournament to the league's time zone. If it has not begun, a start at 20:00 stays at 20:00."""
    upcoming = tournament.starts_at and not tournament.begun
    start = tournament.date.replace(tzinfo=league.zone) if upcoming else tournament.starts_at
    tournaments.configure(actor, tournament, time_zone=league.time_zone, starts_at=start)


def renew_code(actor: Actor, league: League) -> None:
    """Give the league a new printed code. The old one stops working."""
    with editing_league(actor, league.pk) as league:
        league.code_key = new_secret()
        league.save(update_fields=["code_key"])
        log_league_event(actor, league.pk, CodeRenewed())


def delete(actor: Actor, league: League) -> None:
    """Delete a league with its seasons, tournaments and players."""
    with editing_league(actor, league.pk) as league:
        require_founder(actor, league)
        for tournament in league.tournaments.all():
            tournaments.delete(actor, tournament)
        league.delete()


def invite(actor: Actor, league: League) -> Invitation:
    with editing_league(actor, league.pk) as league:
        require_founder(actor, league)
        log_league_event(actor, league.pk, Invited())
        return league.invitations.create()


def revoke(actor: Actor, invitation: Invitation) -> None:
    with editing_league(actor, invitation.league_id) as league:
        require_founder(actor, league)
        deleted, _by_model = league.invitations.filter(pk=invitation.pk).delete()
        if deleted:
            log_league_event(actor, league.pk, InvitationRevoked())


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(created_at__gt=timezone.now() - Invitation.VALID_FOR)


def find_invitation(key: str) -> Invitation:
    invitation = open_invitations().filter(key=key).first() if key.isalnum() else None
    if invitation is None:
        raise expired_link_error()
    return invitation


def accept(actor: Actor, key: str) -> League:
    user = require_user(actor)
    with locked_league(find_invitation(key).league_id) as league:
        if user != league.organiser:
            find_invitation(key).delete()  # Look it up again under the lock, as it may just have been used.
            league.co_organisers.add(user)
            log_league_event(actor, league.pk, CoOrganiserJoined())
            may_start = OrganiserPolicy.current().co_organisers_start_events
            User.objects.filter(pk=user.pk, is_organiser=False).update(is_organiser=True, may_start_events=may_start)
        return league


def dismiss(actor: Actor, league: League, username: str) -> None:
    """Remove a co-organiser, as the first organiser or as that co-organiser.

    The referee and claim links that they could see stop working.
    """
    with editing_league(actor, league.pk) as league:
        if username != require_user(actor).username:
            require_founder(actor, league)
        if leaver := league.co_organisers.filter(username=username).first():
            league.co_organisers.remove(leaver)
            event = CoOrganiserLeft() if leaver == actor.user else CoOrganiserRemoved(organiser=leaver)
            log_league_event(actor, league.pk, event)
            referees.replace_links(actor, league.tournaments.all())
            CircuitInvitation.objects.filter(circuit=league.pk).delete()
            league.players.update(releases=F("releases") + 1)
