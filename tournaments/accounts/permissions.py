"""Who may do what, for pages, API and sockets alike."""

from collections.abc import Collection
from enum import IntEnum

from django.db.models import Q, QuerySet
from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Refusal
from tournaments.accounts.actor import Actor
from tournaments.models import CircuitMember, Entry, Finalist, League, Player, Referee, Tournament, User, Visibility
from tournaments.queries.directory import visible_tournaments_of

Scope = Tournament | League | Player  # Anything in which an actor can have a role.


class Role(IntEnum):
    """Each role may do all that the one before may."""

    PUBLIC = 0  # reads what is published
    REFEREE = 1  # enters results, and sees drafts
    HEAD_REFEREE = 2  # corrects any result, chooses between versions, adjusts points and disqualifies
    ORGANISER = 3


class Forbidden(Refusal):
    """The actor is not allowed to do this."""


class Unidentified(Forbidden):
    """The actor has to sign in, or open a link, before doing this."""


def referee_at(actor: Actor, tournament: Tournament) -> Referee | None:
    """Return the referee that the actor is in this tournament, if any.

    The answer is cached on this copy of the tournament. An action locks a fresh copy, and so asks again.
    """
    known: dict[tuple[str, ...], Referee | None] = vars(tournament).setdefault("_referees", {(): None})
    if actor.referee_ids not in known:
        held = Q(pk__in=actor.referee_ids) | Q(first_id__in=actor.referee_ids)
        found = Referee.objects.filter(held, link__tournament=tournament.pk, link__revoked=False, revoked=False)
        known[actor.referee_ids] = max(found.order_by(), key=lambda referee: referee.joined_at, default=None)
    return known[actor.referee_ids]


def organises(actor: Actor, scope: Scope) -> bool:
    """Return whether the actor is an organiser here. A league's co-organisers organise all that is in it."""
    if actor.user is None:
        return False
    if actor.user.pk == scope.organiser_id:
        return True
    return scope.league_id is not None and actor.user.shared_leagues.filter(pk=scope.league_id).exists()


def leagues_of(user: User) -> QuerySet[League]:
    return League.objects.filter(Q(organiser=user) | Q(pk__in=user.shared_leagues.all()))


def tournaments_of(user: User) -> QuerySet[Tournament]:
    return Tournament.objects.filter(Q(organiser=user) | Q(league__in=user.shared_leagues.all()))


def listed_for(actor: Actor) -> tuple[QuerySet[League], QuerySet[Tournament]]:
    """Return the leagues and tournaments that are public, or that the actor organises."""
    leagues = League.objects.filter(visibility=Visibility.PUBLIC)
    tournaments = Tournament.objects.filter(visibility=Visibility.PUBLIC)
    if actor.user:
        return leagues | leagues_of(actor.user), tournaments | tournaments_of(actor.user)
    return leagues, tournaments


def played_by(actor: Actor) -> QuerySet[Tournament]:
    """Return the tournaments in which this phone or account has an entry."""
    return Tournament.objects.filter(pk__in=Entry.objects.filter(_held_by(actor)).values("tournament"))


def refereed_by(actor: Actor) -> QuerySet[Tournament]:
    held = Referee.objects.filter(Q(pk__in=actor.referee_ids) | Q(first_id__in=actor.referee_ids))
    return Tournament.objects.filter(pk__in=held.filter(revoked=False, link__revoked=False).values("link__tournament"))


def acting_referee(actor: Actor, tournament: Tournament) -> Referee | None:
    """Like `referee_at`, but an organiser who also opened a referee link still acts as the organiser."""
    return None if organises(actor, tournament) else referee_at(actor, tournament)


def acting_entry(actor: Actor, tournament: Tournament) -> Entry | None:
    """The entry that this phone or account acts for."""
    return next(iter(entries_held(actor, tournament)), None)


def entries_held(actor: Actor, tournament: Tournament) -> list[Entry]:
    """Return every entry that this phone or account can act for.

    The one that it shows comes first, and then the latest link's.
    """
    order = {key: at for at, key in enumerate(actor.player_keys)}
    held = tournament.entries.filter(_held_by(actor))
    return sorted(held, key=lambda own: (own.pk not in actor.shown_entries, -order.get(own.key, -1)))


def holds_entry(actor: Actor, entry: Entry) -> bool:
    if entry.key in actor.player_keys or has_claimed(actor, entry.player):
        return True
    return actor.user is not None and _finalists_of(actor.user).filter(player=entry.player_id).exists()


def entries_of(user: User) -> QuerySet[Entry]:
    return Entry.objects.filter(_held_by(Actor(user)))


def _finalists_of(user: User) -> QuerySet[Finalist]:
    return Finalist.objects.filter(account=user, account__is_active=True)


def _held_by(actor: Actor) -> Q:
    # An online table's socket remembers its actor, whose account may have been suspended since.
    held = Q(key__in=actor.player_keys)
    if actor.user:
        held |= Q(player__account=actor.user, player__account__is_active=True)
        held |= Q(player__in=_finalists_of(actor.user).values("player"))
    return held


def has_claimed(actor: Actor, player: Player) -> bool:
    """Return whether the actor's account has claimed this player.

    A personal link is not enough, because anybody can get one by signing up under a name.
    """
    return actor.user is not None and actor.user.pk == player.account_id


def require_self_or_organiser(actor: Actor, player: Player) -> None:
    if not has_claimed(actor, player):
        require(Role.ORGANISER, actor, player)


def require_player(actor: Actor, tournament: Tournament, among: Collection[str] | None = None) -> Entry:
    player = acting_entry(actor, tournament)
    if player is None:
        raise Forbidden("not_a_player", _("This needs your personal link. Ask the organiser for it."))
    if among is not None and player.pk not in among:
        raise Forbidden("not_your_table", _("You do not sit at this table."))
    return player


def role_of(actor: Actor, scope: Scope) -> Role:
    if organises(actor, scope):
        return Role.ORGANISER
    referee = referee_at(actor, scope) if isinstance(scope, Tournament) else None
    if referee is None:
        return Role.PUBLIC
    return Role.HEAD_REFEREE if referee.head else Role.REFEREE


def may_see(actor: Actor, scope: Scope) -> bool:
    if isinstance(scope, Player):
        in_the_open = visible_tournaments_of(scope).exists() and (scope.league is None or may_see(actor, scope.league))
        return in_the_open or has_claimed(actor, scope) or organises(actor, scope)
    if not scope.private or role_of(actor, scope) > Role.PUBLIC:
        return True
    if isinstance(scope, Tournament):
        member = scope.league is not None and scope.league.private and may_see(actor, scope.league)
        return member or acting_entry(actor, scope) is not None
    claimed = actor.user is not None and scope.players.filter(account=actor.user).exists()
    if claimed or Entry.objects.filter(_held_by(actor), tournament__league=scope).exists():
        return True
    return actor.user is not None and memberships_of(actor.user).filter(circuit=scope.pk).exists()


def memberships_of(user: User) -> QuerySet[CircuitMember]:
    """Return the circuit memberships of the leagues that a user organises or has claimed a record in."""
    return CircuitMember.objects.filter(Q(league__in=leagues_of(user)) | Q(league__in=user.records.values("league")))


def leagues_open_to(user: User) -> QuerySet[League]:
    """Return the leagues that a user organises or plays in, and the circuits of those."""
    own = Q(pk__in=leagues_of(user)) | Q(pk__in=user.records.values("league"))
    in_final = Q(pk__in=Finalist.objects.filter(account=user).values("circuit"))
    return League.objects.filter(own | in_final | Q(pk__in=memberships_of(user).values("circuit")))


def require(role: Role, actor: Actor, scope: Scope) -> None:
    if role == Role.PUBLIC and not may_see(actor, scope):
        raise Forbidden("private", _("This is private. Open your personal link or your referee link, or sign in."))
    if role == Role.PUBLIC or role_of(actor, scope) >= role:
        return
    if actor.anonymous:
        raise _unidentified()
    if role == Role.REFEREE:
        message = _("You are not a referee here, or your link was revoked. Ask the organiser for a link.")
        raise Forbidden("not_a_referee", message)
    if role == Role.HEAD_REFEREE:
        raise Forbidden("not_the_organiser", _("Only the organiser or a head referee can do that."))
    raise Forbidden("not_the_organiser", _("Only the organiser can do that."))


def require_founder(actor: Actor, league: League) -> None:
    require(Role.ORGANISER, actor, league)
    if actor.user != league.organiser:
        raise Forbidden("not_the_founder", _("Only the league's first organiser can do that."))


def require_user(actor: Actor) -> User:
    if actor.user is None:
        raise _unidentified()
    return actor.user


def require_organiser_account(actor: Actor) -> User:
    """Return the actor's account if it is an organiser's."""
    if actor.user and actor.user.is_organiser:
        return actor.user
    if actor.anonymous:
        raise _unidentified()
    raise Forbidden("not_an_organiser", _("Only organisers can do that."))


def require_may_start_events(actor: Actor) -> User:
    """Return the actor's account if it may create a league, or a tournament outside one."""
    user = require_organiser_account(actor)
    if not user.may_start_events:
        message = _("Your account helps with other people's leagues. To start your own, ask an administrator.")
        raise Forbidden("co_organiser_only", message)
    return user


def require_administrator(actor: Actor) -> User:
    user = require_user(actor)
    if not (user.is_administrator and user.is_active):
        raise Forbidden("not_an_administrator", _("Only an administrator can do that."))
    return user


def require_full_access(actor: Actor) -> None:
    """Refuse a read-only token. Call it before a write, and before showing a key that would allow one."""
    if actor.read_only:
        raise Forbidden("read_only_token", _("This token is read-only. It can change nothing, and sees no keys."))


def expired_link_error() -> Forbidden:
    return Forbidden("bad_link", _("This link has been used, or has expired. Ask for a new one."))


def _unidentified() -> Unidentified:
    return Unidentified("not_authenticated", _("Sign in, or open your referee link, first."))
