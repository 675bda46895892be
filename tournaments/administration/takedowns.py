"""Taking a public page down. The event becomes private, so that its staff and players can carry on."""

from django.utils.translation import gettext

from tournaments.accounts.actor import SERVICE, Actor
from tournaments.actions.locking import locked_tournament
from tournaments.administration import competitions, log
from tournaments.administration.competitions import Competition
from tournaments.administration.organisers import administering
from tournaments.events.emit import emit
from tournaments.events.leagues import LeagueTakedownLifted, LeagueTakenDown, log_league_event
from tournaments.events.setup import PagesOutdated, TakedownLifted, TakenDown
from tournaments.models import League, TakenDownOriginal, Tournament, Visibility


def take_down(actor: Actor, event: Competition, reason: str) -> None:
    """Make a tournament, or a league with all its nights, private until an administrator lifts that."""
    with administering(actor) as administrator, competitions.locked(event) as event:
        if event.takedown_reason == reason:
            return
        event.takedown_reason, event.visibility = reason, Visibility.PRIVATE
        TakenDownOriginal.objects.filter(taken_down_with=event.pk).delete()
        if isinstance(event, League):
            event.save()
            for night_id in competitions.tournament_ids(event):
                with locked_tournament(night_id) as night:
                    _hide(night, event)
            log_league_event(actor, event.pk, LeagueTakenDown())
        else:
            event.own_visibility = True
            _hide(event, event)
        log.record(administrator, "taken_down", name=event.name, reason=reason)
        subject = gettext("An administrator has taken “%(name)s” down") % {"name": event.name}
        why = gettext("The reason: %(reason)s") % {"reason": reason}
        competitions.notify([event.organiser], subject, f"{subject}.\n\n{why}")


def _hide(tournament: Tournament, event: Competition) -> None:
    tournament.visibility, reason = Visibility.PRIVATE, event.takedown_reason
    TakenDownOriginal.objects.create(taken_down_with=event.pk, created_at=tournament.created_at, reason=reason)
    emit(SERVICE, tournament, TakenDown(reason=reason))


def lift(actor: Actor, event: Competition) -> None:
    """Let the organiser publish an event again. It stays private until they do."""
    with administering(actor) as administrator, competitions.locked(event) as event:
        if not event.takedown_reason:
            return
        event.takedown_reason = ""
        TakenDownOriginal.objects.filter(taken_down_with=event.pk).delete()
        if isinstance(event, League):
            event.save()
            for night_id in competitions.tournament_ids(event):
                with locked_tournament(night_id) as night:
                    _announce_lifting(night)
            log_league_event(actor, event.pk, LeagueTakedownLifted())
        else:
            _announce_lifting(event)
        log.record(administrator, "takedown_lifted", name=event.name)
        subject = gettext("You can make “%(name)s” public again") % {"name": event.name}
        competitions.notify([event.organiser], subject, gettext("It stays private until you change its settings."))


def _announce_lifting(tournament: Tournament) -> None:
    emit(SERVICE, tournament, PagesOutdated() if tournament.why_taken_down else TakedownLifted())


def apply_to_import(tournament: Tournament) -> None:
    """Take an unsaved import down if it is a copy of a tournament that was."""
    if original := TakenDownOriginal.objects.filter(created_at=tournament.created_at).first():
        tournament.takedown_reason, tournament.visibility = original.reason, Visibility.PRIVATE
