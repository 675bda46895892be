"""Who may do what, for pages, API and sockets alike."""

from collections.abc import Collection
from enum import IntEnum

from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Refusal
from tournaments.accounts.actor import Actor
from tournaments.models import Entry, Referee, Tournament, User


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


def player_at(actor: Actor, tournament: Tournament) -> Entry | None:
    """Of two personal links opened on one phone, the later counts."""
    entries = tournament.entries.filter(key__in=actor.player_keys) if actor.player_keys else ()
    return max(entries, key=lambda entry: actor.player_keys.index(entry.key), default=None)


def require_player(actor: Actor, tournament: Tournament, among: Collection[str] | None = None) -> Entry:
    player = player_at(actor, tournament)
    if player is None:
        raise Forbidden("not_a_player", _("This needs your personal link. Ask the organiser for it."))
    if among is not None and player.pk not in among:
        raise Forbidden("not_your_table", _("You do not sit at this table."))
    return player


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
