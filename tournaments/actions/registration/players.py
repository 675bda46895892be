"""Adding, editing, claiming and merging players' records."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from datetime import timedelta

from django.core import signing
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Conflict, Refusal
from tournaments.accounts.actor import Actor
from tournaments.accounts.permissions import Role, expired_link_error, require, require_self_or_organiser, require_user
from tournaments.actions.changes import assign
from tournaments.actions.locking import editing_league, locked_league, refresh_later
from tournaments.actions.registration import teams
from tournaments.events.leagues import (
    PlayersAdded,
    PlayersUpdated,
    RecordClaimed,
    RecordEdited,
    RecordReleased,
    RecordsMerged,
    log_league_event,
)
from tournaments.formats.names import Person, name_key
from tournaments.formats.short_names import words_of
from tournaments.models import CircuitLink, Entry, Finalist, League, Player, Tournament
from tournaments.queries.player_matching import Applicant, PlayerMatcher, Verdict

CLAIM_VALID_FOR = timedelta(days=14)
MAX_DIRECTORY = 20_000


def add(actor: Actor, league: League, applicants: Sequence[Applicant]) -> list[Person]:
    """Put people into a league's directory. Returns those who were there already."""
    with editing_league(actor, league.pk) as league:
        verdicts = PlayerMatcher(league).match_all(applicants)
        clear = [verdict for verdict in verdicts if verdict.clear]
        _log_additions(actor, league, [verdict.players[0] for verdict in clear])
        save_all(clear)
        if league.players.count() > MAX_DIRECTORY:
            raise Refusal("too_many_players", _("A league takes at most %(limit)s players."), limit=MAX_DIRECTORY)
        return [verdict.person for verdict in verdicts if verdict.kind != "new"]


def _log_additions(actor: Actor, league: League, players: Sequence[Player]) -> None:
    if new := sum(player._state.adding for player in players):
        log_league_event(actor, league.pk, PlayersAdded(count=new))
    if revised := _revised(players):
        log_league_event(actor, league.pk, PlayersUpdated(count=len(revised)))


def _revised(players: Sequence[Player]) -> list[Player]:
    """Return those of these players whose details differ from the stored ones."""
    stored = Player.objects.in_bulk([player.pk for player in players if not player._state.adding])
    return [each for each in players if each.pk in stored and each.person != stored[each.pk].person]


def save_all(verdicts: Iterable[Verdict]) -> list[Player]:
    """Create the new players, and save the details that came with the known ones."""
    players = [verdict.players[0] for verdict in verdicts]
    revised = _revised(players)
    teams.keep_past_clubs(revised, Entry.objects.exclude(tournament__status=Tournament.Status.OPEN))
    Player.objects.bulk_create(player for player in players if player._state.adding)
    Player.objects.filter(erased=False).bulk_update(revised, ["email", "club", "alias"], batch_size=250)
    refresh_pages_of(revised)
    return players


def delete_unused(player_ids: Sequence[str]) -> None:
    """Delete those of these players who have no entry and no account.

    A league keeps its players, except for unconfirmed namesakes (`maybe_same_as`). The namesake of a hidden child is
    kept like anybody else, or the missing record would show that a guessed surname was right.
    """
    unwanted = Q(league=None) | Q(maybe_same_as__surname_hidden=False)
    Player.objects.filter(unwanted, pk__in=player_ids, account=None, entries=None).delete()


@contextmanager
def locked_player(player: Player) -> Iterator[Player]:
    """Lock the player's league, if they have one, and yield a fresh copy of the player."""
    with locked_league(player.league_id) if player.league_id else nullcontext(), transaction.atomic():
        yield Player.objects.get(pk=player.pk)


def refresh_pages_of(players: Sequence[Player]) -> None:
    refresh_later(set(Entry.objects.filter(player__in=players).values_list("tournament_id", flat=True)))


def edit(actor: Actor, player: Player, **details: str) -> None:
    with locked_player(player) as player:
        require_self_or_organiser(actor, player)
        revise(actor, player, details)


def revise(actor: Actor, player: Player, details: Mapping[str, str], entry: Entry | None = None) -> bool:
    """Save these details on a player's record. Returns whether anything changed.

    A finished tournament keeps the club that they had, unless the change is made through their `entry` in it.
    """
    if player.erased and details:
        raise _erased()
    words_before = len(words_of(player.name))
    if changes := assign(player, details):
        if len(words_of(player.name)) != words_before:
            player.first_name = ""  # What was confirmed may now be the surname.
        teams.keep_past_clubs([player], _finished_entries().exclude(pk=entry.pk if entry else None))
        player.save(update_fields=[*changes, "first_name"])
        if "email" in changes:
            player.entries.update(email="")
        log_league_event(actor, player.league_id, RecordEdited(player=player, settings=dict.fromkeys(changes, "")))
        refresh_pages_of([player])
    return bool(changes)


def _finished_entries() -> QuerySet[Entry]:
    return Entry.objects.filter(tournament__status=Tournament.Status.FINISHED)


def _erased() -> Conflict:
    return Conflict("erased", _("This player has been erased."))


def claimable(key: str) -> Player:
    """Return the player whom a claim link's key names, or refuse if the link is no longer valid."""
    try:
        player_id, releases = signing.loads(key, salt="claim", max_age=CLAIM_VALID_FOR)
        return Player.objects.get(pk=player_id, releases=releases, erased=False)
    except (signing.BadSignature, Player.DoesNotExist):
        raise expired_link_error() from None


def is_claimable(key: str) -> bool:
    try:
        return claimable(key).account_id is None
    except Refusal:
        return False


@transaction.atomic
def claim(actor: Actor, key: str) -> Player:
    user, player = require_user(actor), claimable(key)
    if not Player.objects.filter(Q(account=None) | Q(account=user), pk=player.pk).update(account=user):
        raise Conflict("claimed", _("Somebody has already claimed this record. Ask the organiser."))
    if player.account_id is None:
        log_league_event(actor, player.league_id, RecordClaimed(player=player))
    refresh_pages_of([player])
    return player


def release(actor: Actor, player: Player) -> None:
    """Detach a record from the account that claimed it, and invalidate its earlier claim links."""
    with locked_player(player) as player:
        require_self_or_organiser(actor, player)
        Player.objects.filter(pk=player.pk).update(account=None, releases=F("releases") + 1)
        if player.account_id:
            log_league_event(actor, player.league_id, RecordReleased(player=player))
        refresh_pages_of([player])


def merge(actor: Actor, player: Player, duplicate: str) -> None:
    """Merge a duplicate into `player`, who gets its results, its spelling of the name and any missing details."""
    with locked_player(player) as player:
        require(Role.ORGANISER, actor, player)
        other = Player.objects.filter(pk=duplicate, **player.directory).exclude(pk=player.pk).first()
        if other is None:
            raise Refusal("unknown_player", _("You have no player with the id %(id)s."), id=duplicate)
        _check_same_person(player, other)
        if player.club and other.club and player.club != other.club:
            _finished_entries().filter(player=other, past_club=None).update(past_club=other.club)
        other.entries.update(player=player)
        Player.objects.filter(maybe_same_as=other).exclude(pk=player.pk).update(maybe_same_as=player)
        if player.maybe_same_as_id == other.pk:
            player.alias = other.alias  # The player's own alias was only a placeholder for this one.
        spellings = {name_key(name): name for name in reversed([*player.names, *other.names])}
        player.other_names = [name for name in spellings.values() if name != player.name]
        details = ("email", "club", "alias", "account_id", "surname_hidden")
        if name_key(player.name) == name_key(other.name):
            player.first_name = player.first_name or other.first_name
        assign(player, {name: getattr(player, name) or getattr(other, name) for name in details})
        player.save()
        other.audit.update(player=player)
        _move_circuit_rows(other, player)
        other.delete()
        log_league_event(actor, player.league_id, RecordsMerged(player=player))
        refresh_pages_of([player])


def _move_circuit_rows(duplicate: Player, player: Player) -> None:
    """Give `player` the links, declined places and places in finals that circuits hold for their duplicate."""
    for model, field in ((CircuitLink, "one"), (CircuitLink, "other"), (Finalist, "source"), (Finalist, "player")):
        model.objects.filter(**{field: duplicate}).update(**{field: player})
    player.declined_circuits.add(*duplicate.declined_circuits.all())


def _check_same_person(player: Player, other: Player) -> None:
    if player.erased or other.erased:
        raise _erased()
    if both := other.entries.filter(tournament__entries__player=player).first():
        message = _("Both are entered in %(name)s. Remove one of the entries first, unless they are two people.")
        raise Conflict("both_entered", message, name=both.tournament.name)
    if player.account_id and other.account_id not in (None, player.account_id):
        raise Conflict("both_claimed", _("Two different accounts have claimed these records."))
