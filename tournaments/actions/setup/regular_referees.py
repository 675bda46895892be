"""Referees who keep their access from one of a league's nights to the next.

Each night gets a `Referee` of its own for them, so that tables, History and revoking work as for any other.
"""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Conflict
from tournaments.accounts.actor import Actor
from tournaments.actions.locking import editing_league, locked_tournament
from tournaments.events.emit import emit
from tournaments.events.setup import RefereeJoined, RefereeMadeRegular, RefereeNoLongerRegular, RefereeRevoked
from tournaments.models import Referee, Tournament


def make_regular(actor: Actor, referee: Referee) -> None:
    """Admit a referee to every night of the league that is not over, and to those that are added later."""
    with editing_league(actor, _league_id(referee)) as league:
        with locked_tournament(referee.link.tournament_id) as tournament:
            if not _with_access().filter(pk=referee.pk, regular=False).exists():
                return
            _same_device(referee).update(regular=True)
            emit(actor, tournament, RefereeMadeRegular())
        for night_id in league.tournaments.exclude(status=Tournament.Status.FINISHED).values_list("pk", flat=True):
            with locked_tournament(night_id) as night:
                _admit(referee, night)


def end_regular(actor: Actor, referee: Referee) -> None:
    """Let a regular referee keep this night, and shut them out of the others."""
    with editing_league(actor, _league_id(referee)):
        if not _same_device(referee).filter(regular=True).update(regular=False):
            return
        with locked_tournament(referee.link.tournament_id) as tournament:
            emit(actor, tournament, RefereeNoLongerRegular())
        for other in _same_device(referee).filter(revoked=False).exclude(pk=referee.pk).select_related("link"):
            with locked_tournament(other.link.tournament_id) as night:
                Referee.objects.filter(pk=other.pk).update(revoked=True, needs_review=False)
                emit(actor, night, RefereeRevoked())


def admit_all(night: Tournament) -> None:
    """Admit the league's regular referees to a night that is new to it. The caller holds both locks."""
    regulars = _with_access().filter(link__tournament__league=night.league_id or "", regular=True)
    for referee in {each.device_id: each for each in regulars}.values():
        _admit(referee, night)


def earlier_visit(actor: Actor, night: Tournament) -> Referee | None:
    """Return who this phone was on another of the league's nights, so that it never counts as two referees."""
    return _with_access().filter(pk__in=actor.referee_ids, link__tournament__league=night.league_id or "").first()


def _admit(referee: Referee, night: Tournament) -> None:
    if (_same_device(referee) & _with_access()).filter(link__tournament=night).exists():
        return
    link = night.referee_links.filter(revoked=False).first() or night.referee_links.create()
    link.referees.create(name=referee.name, regular=True, first_id=referee.device_id, needs_review=referee.needs_review)
    emit(Actor(referee_ids=(referee.device_id,)), night, RefereeJoined())


def _with_access() -> QuerySet[Referee]:
    return Referee.objects.filter(revoked=False, link__revoked=False)


def _same_device(referee: Referee) -> QuerySet[Referee]:
    return Referee.objects.filter(Q(pk=referee.device_id) | Q(first_id=referee.device_id))


def _league_id(referee: Referee) -> str:
    if league_id := referee.link.tournament.league_id:
        return league_id
    raise Conflict("no_league", _("Only a league has regular referees."))
