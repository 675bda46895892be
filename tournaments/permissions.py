"""Who may do what, for pages, API and sockets alike."""

from enum import IntEnum

from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Refusal
from tournaments.accounts.actor import Actor
from tournaments.models import Referee, Tournament, User


class Role(IntEnum):
    """Each role may do all that the one before may."""

    PUBLIC = 0  # reads what is published
    REFEREE = 1  # enters results, and sees drafts
    ORGANISER = 2


class Forbidden(Refusal):
    """This actor may not."""


class Unidentified(Forbidden):
    """Nobody may without saying who they are."""


def referee_at(actor: Actor, tournament: Tournament) -> Referee | None:
    if not actor.referee_ids:
        return None
    return Referee.objects.filter(pk__in=actor.referee_ids, link__tournament=tournament, link__revoked=False).last()


def organises(actor: Actor, tournament: Tournament) -> bool:
    return actor.user is not None and actor.user.pk == tournament.organiser_id


def acting_referee(actor: Actor, tournament: Tournament) -> Referee | None:
    """An organiser who also opened a referee link still acts as the organiser."""
    return None if organises(actor, tournament) else referee_at(actor, tournament)


def role_of(actor: Actor, tournament: Tournament) -> Role:
    if organises(actor, tournament):
        return Role.ORGANISER
    return Role.REFEREE if referee_at(actor, tournament) else Role.PUBLIC


def require(role: Role, actor: Actor, tournament: Tournament) -> None:
    if role == Role.PUBLIC or role_of(actor, tournament) >= role:
        return
    if actor.anonymous:
        raise _unidentified()
    if role == Role.REFEREE:
        message = _("You are not a referee here, or your link was revoked. Ask the organiser for a link.")
        raise Forbidden("not_a_referee", message)
    raise Forbidden("not_the_organiser", _("Only this tournament's organiser can do that."))


def require_account(actor: Actor) -> User:
    if actor.user:
        return actor.user
    raise (_unidentified() if actor.anonymous else Forbidden("not_an_organiser", _("Only organisers can do that.")))


def _unidentified() -> Unidentified:
    return Unidentified("not_authenticated", _("Sign in, or open your referee link, first."))
