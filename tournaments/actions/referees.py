"""Referees join by a link, with no account."""

from django.utils.translation import gettext_noop as _

from tournaments import limits
from tournaments.accounts.actor import Actor
from tournaments.actions.locking import editing, holding
from tournaments.events.emit import emit
from tournaments.events.setup import RefereeAssigned, RefereeJoined, RefereeLinkCreated, RefereeLinkRevoked
from tournaments.models import Referee, RefereeLink, Tournament
from tournaments.permissions import Forbidden


def create_link(actor: Actor, tournament: Tournament) -> RefereeLink:
    with editing(actor, tournament.pk) as tournament:
        emit(actor, tournament, RefereeLinkCreated())
        return RefereeLink.objects.create(tournament=tournament)


def revoke_link(actor: Actor, link: RefereeLink) -> None:
    """Shuts out every device that joined by it."""
    with editing(actor, link.tournament_id) as tournament:
        if RefereeLink.objects.filter(pk=link.pk, revoked=False).update(revoked=True):
            emit(actor, tournament, RefereeLinkRevoked())


def assign(actor: Actor, referee: Referee, tables: list[int]) -> None:
    """Their own tables come first on their phone. They can still enter any, so that nobody waits for them."""
    with editing(actor, referee.link.tournament_id) as tournament:
        referee.tables = sorted(set(tables))
        referee.save(update_fields=["tables"])
        emit(actor, tournament, RefereeAssigned(tables=", ".join(map(str, referee.tables)) or "–"))


def find_link(key: str) -> RefereeLink:
    link = RefereeLink.objects.filter(key=key, revoked=False).first() if key.isalnum() else None
    if link is None:
        raise Forbidden("bad_link", _("This referee link is not valid any more. Ask the organiser for a new one."))
    return link


def join(key: str, name: str) -> Referee:
    tournament_id = find_link(key).tournament_id
    limits.JOIN.spend(key)
    with holding(tournament_id) as tournament:
        referee = Referee.objects.create(link=find_link(key), name=name)  # found again: it may just have been revoked
        emit(Actor(referee_ids=(referee.pk,)), tournament, RefereeJoined())
        return referee
