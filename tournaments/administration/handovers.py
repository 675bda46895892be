"""Handing a league, or a tournament outside any league, over to another organiser."""

from django.db.models import F
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Conflict
from tournaments.accounts.actor import SERVICE, Actor
from tournaments.actions.locking import locked_tournament
from tournaments.actions.setup import referees
from tournaments.administration import competitions, log
from tournaments.administration.competitions import Competition
from tournaments.administration.organisers import administering, check_can_sign_in, locked_organiser
from tournaments.events.emit import emit
from tournaments.events.leagues import LeagueHandedOver, log_league_event
from tournaments.events.setup import HandedOver
from tournaments.leagues.actions.seasons import move_players
from tournaments.models import CircuitInvitation, Entry, League, PushSubscription, Tournament, User
from tournaments.models.defaults import new_secret


def hand_over(actor: Actor, event: Competition, successor: User, *, new_player_links: bool = False) -> None:
    """Give an event to `successor`. Its organiser loses it, and their referee, claim and invitation links end.

    With `new_player_links`, so do the personal links and the printed codes, which players then need anew.
    """
    with administering(actor) as administrator:
        successor = locked_organiser(successor)
        check_can_sign_in(successor)
        with competitions.locked(event) as event:
            predecessor = event.organiser
            if predecessor == successor:
                return
            if isinstance(event, League):
                hand_over_league(actor, event, successor, new_player_links=new_player_links)
            else:
                _hand_over_lone_tournament(event, successor, new_player_links)
        referees.replace_links(SERVICE, Tournament.objects.filter(pk__in=competitions.tournament_ids(event)))
        log.record(administrator, "handed_over", name=event.name, person=successor.pk)
        names = {"name": event.name, "person": successor.username}
        news = gettext("An administrator has handed “%(name)s” over to %(person)s") % names
        competitions.notify([predecessor, successor], news, f"{news}.")


def hand_over_league(actor: Actor, league: League, successor: User, *, new_player_links: bool = False) -> None:
    """Change the organiser of a league that the caller has locked, and has the right to give away."""
    log_league_event(actor, league.pk, LeagueHandedOver(organiser=successor))
    league.organiser = successor
    if new_player_links:
        league.code_key = new_secret()
    league.save()
    league.co_organisers.remove(successor)
    league.invitations.all().delete()
    CircuitInvitation.objects.filter(circuit=league.pk).delete()
    for night_id in competitions.tournament_ids(league):
        with locked_tournament(night_id) as night:
            _change_organiser(night, successor, new_player_links)
    # The players come last, because a night can add one until it is locked.
    league.players.update(organiser=successor, releases=F("releases") + 1)


def _hand_over_lone_tournament(tournament: Tournament, successor: User, new_player_links: bool) -> None:
    """The players get records in the successor's directory, since the old ones may serve other tournaments too."""
    if tournament.league_id:
        raise Conflict("in_a_league", _("This tournament belongs to a league. Hand the league over instead."))
    _change_organiser(tournament, successor, new_player_links)
    move_players(tournament, tournament)


def _change_organiser(tournament: Tournament, successor: User, new_player_links: bool) -> None:
    tournament.organiser = successor
    if new_player_links:
        tournament.check_in_key = new_secret()
        entries = list(tournament.entries.all())
        for entry in entries:
            entry.key = new_secret()
        Entry.objects.bulk_update(entries, ["key"])
        PushSubscription.objects.filter(entry__tournament=tournament).delete()
    emit(SERVICE, tournament, HandedOver())
