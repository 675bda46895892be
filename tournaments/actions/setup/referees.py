"""Referee links, and the referees who join by them without an account."""

from collections.abc import Collection

from django.db.models import Prefetch, QuerySet
from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Conflict
from tournaments.accounts import rate_limits
from tournaments.accounts.actor import Actor
from tournaments.accounts.permissions import Forbidden
from tournaments.actions.locking import editing, editing_league, locked_tournament
from tournaments.actions.setup import regular_referees, streams
from tournaments.events.emit import emit
from tournaments.events.setup import (
    HeadRefereeAppointed,
    HeadRefereeDemoted,
    RefereeAssigned,
    RefereeJoined,
    RefereeLinkCreated,
    RefereeLinkRevoked,
    RefereeLinksReplaced,
    RefereeRevoked,
    TablesDivided,
)
from tournaments.models import League, Referee, RefereeLink, Tournament
from tournaments.models.defaults import new_secret
from tournaments.queries.desk import tables_in_use


def create_link(actor: Actor, tournament: Tournament) -> RefereeLink:
    with editing(actor, tournament.pk) as tournament:
        emit(actor, tournament, RefereeLinkCreated())
        return RefereeLink.objects.create(tournament=tournament)


def revoke_link(actor: Actor, link: RefereeLink) -> None:
    """Revoke a link, which shuts out every device that joined by it. Regulars among them lose every night."""
    for referee in link.referees.filter(regular=True):
        regular_referees.end_regular(actor, referee)
    with editing(actor, link.tournament_id) as tournament:
        if RefereeLink.objects.filter(pk=link.pk, revoked=False).update(revoked=True):
            emit(actor, tournament, RefereeLinkRevoked())


def replace_links(actor: Actor, tournaments: QuerySet[Tournament]) -> None:
    """Give every link a new key, under any league's lock. Those who have joined stay, and are marked for review."""
    for tournament_id in tournaments.values_list("pk", flat=True):
        with locked_tournament(tournament_id) as tournament:
            for link in tournament.referee_links.filter(revoked=False):
                link.key = new_secret()
                link.save(update_fields=["key"])
                link.referees.filter(revoked=False).update(needs_review=True)
            streams.replace_key(actor, tournament)
            emit(actor, tournament, RefereeLinksReplaced())


def to_review(league: League) -> QuerySet[Referee]:
    found = Referee.objects.filter(link__tournament__league=league, link__revoked=False, needs_review=True)
    return found.select_related("link__tournament").order_by("-joined_at")


def keep_all(actor: Actor, league: League) -> None:
    """End the review of a league's referees, and keep all those who have not been shut out."""
    with editing_league(actor, league.pk) as league:
        to_review(league).update(needs_review=False)


def revoke(actor: Actor, referee: Referee) -> None:
    """Shut one device out, and leave the others that joined by the same link. A regular loses every night."""
    if referee.regular:
        regular_referees.end_regular(actor, referee)
    with editing(actor, referee.link.tournament_id) as tournament:
        if Referee.objects.filter(pk=referee.pk, revoked=False).update(revoked=True, needs_review=False):
            emit(actor, tournament, RefereeRevoked())


def set_head(actor: Actor, referee: Referee, *, head: bool = True) -> None:
    """Make a referee a head referee of this tournament, or an ordinary one again."""
    with editing(actor, referee.link.tournament_id) as tournament:
        found = Referee.objects.filter(pk=referee.pk, revoked=False, link__revoked=False)
        if head and not found.exists():
            raise Conflict("referee_revoked", _("This referee has been shut out."))
        if found.exclude(head=head).update(head=head):
            event = HeadRefereeAppointed if head else HeadRefereeDemoted
            emit(actor, tournament, event(referee=referee.name))


def assign(actor: Actor, referee: Referee, tables: list[int]) -> None:
    """Set the tables that come first on a referee's phone.

    They can still enter any table, so that nobody waits for them.
    """
    with editing(actor, referee.link.tournament_id) as tournament:
        referee.tables = sorted(set(tables))
        referee.save(update_fields=["tables"])
        emit(actor, tournament, RefereeAssigned(tables=", ".join(map(str, referee.tables)) or "–"))


def divide_tables(actor: Actor, tournament: Tournament, referees: Collection[str] | None = None) -> None:
    """Share the tables out in runs of neighbours, among these referees or else all. The others get none."""
    with editing(actor, tournament.pk) as tournament:
        everybody = [referee for link in links_of(tournament).filter(revoked=False) for referee in link.referees.all()]
        chosen = [referee for referee in everybody if referees is None or referee.pk in referees]
        tables = tables_in_use(tournament)
        if not chosen:
            raise Conflict("no_referees", _("Tick at least one referee."))
        if not tables:
            raise Conflict("too_few_players", _("Add the players first, so that the number of tables is known."))
        shares: dict[Referee, list[int]] = {referee: [] for referee in everybody}
        for index, table in enumerate(tables):
            shares[chosen[index * len(chosen) // len(tables)]].append(table)
        for referee, share in shares.items():
            referee.tables = share
        Referee.objects.bulk_update(everybody, ["tables"])
        emit(actor, tournament, TablesDivided(count=len(chosen)))


def links_of(tournament: Tournament) -> QuerySet[RefereeLink]:
    """Return a tournament's links, each with the referees who joined by it and have not been shut out."""
    return tournament.referee_links.prefetch_related(Prefetch("referees", Referee.objects.filter(revoked=False)))


def find_link(key: str) -> RefereeLink:
    link = RefereeLink.objects.filter(key=key, revoked=False).first() if key.isalnum() else None
    if link is None:
        raise Forbidden("bad_link", _("This referee link is not valid any more. Ask the organiser for a new one."))
    return link


def join(actor: Actor, key: str, name: str) -> Referee:
    tournament_id = find_link(key).tournament_id
    rate_limits.JOIN.spend(key)
    with locked_tournament(tournament_id) as tournament:
        # The link is looked up again under the lock, because it may just have been revoked.
        referee = Referee(link=find_link(key), name=name)
        if earlier := regular_referees.earlier_visit(actor, tournament):
            referee.first_id, referee.regular = earlier.device_id, earlier.regular
        referee.save()
        emit(Actor(referee_ids=(referee.pk,)), tournament, RefereeJoined())
        return referee
