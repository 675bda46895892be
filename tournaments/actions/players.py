"""A player's record: kept up, claimed, merged with a duplicate, or erased."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from datetime import timedelta
from functools import partial

from django.core import signing
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Conflict, Refusal
from tournaments.accounts.actor import Actor
from tournaments.actions.door import assign, editing_league, holding_league, refresh_later
from tournaments.formats.names import Person
from tournaments.models import AuditEntry, Entry, League, Letter, Player, Receipt, User
from tournaments.models.defaults import new_secret
from tournaments.permissions import Forbidden, Role, require, require_self_or_organiser, require_user
from tournaments.queries.admission import Admission, Applicant, Verdict

CLAIM_VALID_FOR = timedelta(days=14)
MAX_DIRECTORY = 20_000


def add(actor: Actor, league: League, applicants: Sequence[Applicant]) -> list[Person]:
    """Put people into a league's directory. Returns those who were there already."""
    with editing_league(actor, league.pk) as league:
        verdicts = Admission(league).of_all(applicants)
        save_all([verdict for verdict in verdicts if verdict.clear])
        if league.players.count() > MAX_DIRECTORY:
            raise Refusal("too_many_players", _("A league takes at most %(limit)s players."), limit=MAX_DIRECTORY)
        return [verdict.person for verdict in verdicts if verdict.kind != "new"]


def save_all(verdicts: Iterable[Verdict]) -> list[Player]:
    """New players are created, and known ones get the e-mail address and club that came with them."""
    players = [verdict.players[0] for verdict in verdicts]
    clubs = dict(Player.objects.filter(pk__in=[player.pk for player in players]).values_list("pk", "club"))
    Player.objects.bulk_create(players, update_conflicts=True, update_fields=["email", "club"], unique_fields=["pk"])
    _show_anew([player for player in players if clubs.get(player.pk, player.club) != player.club])
    return players


def forget_strays(player_ids: Sequence[str]) -> None:
    """Outside a league, nobody looks after a record that has no entry and no owner."""
    Player.objects.filter(pk__in=player_ids, league=None, account=None, entries=None).delete()


@contextmanager
def _holding(player: Player) -> Iterator[Player]:
    with holding_league(player.league_id) if player.league_id else nullcontext(), transaction.atomic():
        yield Player.objects.get(pk=player.pk)


def _show_anew(players: Sequence[Player]) -> None:
    refresh_later(set(Entry.objects.filter(player__in=players).values_list("tournament_id", flat=True)))


def edit(actor: Actor, player: Player, **details: str) -> None:
    with _holding(player) as player:
        require_self_or_organiser(actor, player)
        revise(player, details)


def revise(player: Player, details: Mapping[str, str]) -> bool:
    if player.erased and details:
        raise _erased()
    if changes := assign(player, details):
        player.save(update_fields=list(changes))
        _show_anew([player])
    return bool(changes)


def _erased() -> Conflict:
    return Conflict("erased", _("This player has been erased."))


def claimable(key: str) -> Player:
    try:
        return Player.objects.get(pk=signing.loads(key, salt="claim", max_age=CLAIM_VALID_FOR), erased=False)
    except (signing.BadSignature, Player.DoesNotExist):
        raise Forbidden("bad_link", _("This link has been used, or has expired. Ask for a new one.")) from None


def claim(actor: Actor, key: str) -> Player:
    user, player = require_user(actor), claimable(key)
    if not Player.objects.filter(Q(account=None) | Q(account=user), pk=player.pk).update(account=user):
        raise Conflict("claimed", _("Somebody has already claimed this record. Ask the organiser."))
    return player


def release(actor: Actor, player: Player) -> None:
    """Part a record from the account that claimed it."""
    with _holding(player) as player:
        require_self_or_organiser(actor, player)
        Player.objects.filter(pk=player.pk).update(account=None)
        _show_anew([player])


def merge(actor: Actor, player: Player, duplicate: str) -> None:
    """`player` gets the duplicate's results, and the details that they lack. Logs name entries, so none changes."""
    with _holding(player) as player:
        require(Role.ORGANISER, actor, player)
        other = Player.objects.filter(pk=duplicate, **player.directory).exclude(pk=player.pk).first()
        if other is None:
            raise Refusal("unknown_player", _("You have no player with the id %(id)s."), id=duplicate)
        _check_same_person(player, other)
        other.entries.update(player=player)
        details = ("email", "club", "alias", "account_id")
        assign(player, {name: getattr(player, name) or getattr(other, name) for name in details})
        player.save()
        other.delete()
        _show_anew([player])


def _check_same_person(player: Player, other: Player) -> None:
    if player.erased or other.erased:
        raise _erased()
    if both := other.entries.filter(tournament__entries__player=player).first():
        message = _("Both are entered in %(name)s. Remove one of the entries first, unless they are two people.")
        raise Conflict("both_entered", message, name=both.tournament.name)
    if player.account_id and other.account_id not in (None, player.account_id):
        raise Conflict("both_claimed", _("Two different accounts have claimed these records."))


def erase(actor: Actor, player: Player) -> None:
    """Their results stay, under no name. An account that is good for nothing else goes too."""
    with _holding(player) as player:
        require_self_or_organiser(actor, player)
        entries = list(player.entries.all())
        _unname(AuditEntry.objects.filter(tournament__entries__player=player).exclude(reason=""), player)
        Letter.objects.filter(to__in=[player.email, *(entry.email for entry in entries)]).delete()
        Receipt.objects.filter(answer__icontains=player.pk).delete()
        for entry in entries:
            player.entries.filter(pk=entry.pk).update(email="", key=new_secret())
        blank = dict.fromkeys(("name", "email", "club", "alias"), "")
        Player.objects.filter(pk=player.pk).update(**blank, account=None, erased=True)
        User.objects.filter(pk=player.account_id, is_organiser=False, records=None).delete()
        Player.objects.filter(pk=player.pk, entries=None).delete()
        _show_anew([player])


def _unname(lines: Iterable[AuditEntry], player: Player) -> None:
    """Staff type their reasons freely, names included."""
    words = [word for word in f"{player.email} {player.name} {player.alias}".split() if len(word) > 2]
    blot = partial(re.compile("|".join(rf"(?<!\w){re.escape(word)}(?!\w)" for word in words), re.IGNORECASE).sub, "…")
    for line in lines if words else ():
        line.reason = blot(line.reason)
        line.save(update_fields=["reason"])
