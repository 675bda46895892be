"""Moves at an online table. Any process can make the next one: all that it needs is in the database."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from random import SystemRandom
from uuid import uuid4

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_noop as _

from gameplay import live, store
from gameplay.models import Game, Table
from gameplay.rules.codec import event_to_json
from gameplay.rules.online.deal import Deal, Phase
from gameplay.rules.online.dealer import Dealer
from gameplay.rules.online.timing import Sighting
from gameplay.rules.online.view import public_view
from gameplay.rules.play import Play
from gameplay.rules.refusal import Conflict
from gameplay.rules.seats import Seat
from tournaments.accounts.actor import SERVICE, Actor
from tournaments.actions.locking import editing, holding
from tournaments.actions.results import results
from tournaments.events.emit import emit
from tournaments.events.results import MarkedOffline, MarkedOnline, ReadinessChanged
from tournaments.models import MatchGame
from tournaments.online.queries import in_play_online, seat_of, table_of

READY_FOR = 45_000  # a page repeats it while it waits
CLOCK_TOLERANCE = timedelta(seconds=2)  # The clocks of two servers may differ by this much.
chance = SystemRandom()


@dataclass(frozen=True)
class Move:
    type: str  # here, leave, seen, reveal, grab or choose
    at: int  # when it arrived
    sighting: Sighting | None = None
    card: int = 0
    reaction: int = 0
    wrong_hand: bool = False
    seat: Seat | None = None


@dataclass(frozen=True)
class LockedTable:
    table: Table
    match_game: MatchGame | None
    dealer: Dealer


def topic(game_id: str) -> str:
    return f"table.{game_id}"


def now() -> int:
    return round(timezone.now().timestamp() * 1000)


@contextmanager
def holding_table(game_id: str) -> Iterator[LockedTable]:
    """Locks the game, and afterwards logs and stores whatever the dealer has decided."""
    with _holding_tournament_of(game_id) as match_game:
        store.lock(game_id)
        table = table_of(game_id)
        game = table.game
        shown = public_view(deal := Deal.from_json(table.deal))
        if table.touched_at > timezone.now() + CLOCK_TOLERANCE:  # The clock was set back since the last move.
            deal.shift(now() - round(table.touched_at.timestamp() * 1000))
        dealer = Dealer(deal, Play(game.seq, game.state), now(), chance)
        if match_game and not (in_play_online(match_game) or game.state.finished):
            deal.phase, deal.due = Phase.WAITING, None
        yield LockedTable(table, match_game, dealer)
        _log(dealer, game, match_game)
        table.deal, table.due, table.touched_at = deal.to_json(), deal.due, timezone.now()
        # While a card is open, even a player's coming back would betray their grab.
        still_open = deal.phase == Phase.CARD and not dealer.seen
        if public_view(deal) != shown and not still_open:
            announce_change(table)
        table.save()


@contextmanager
def _holding_tournament_of(game_id: str) -> Iterator[MatchGame | None]:
    """Opens the transaction. A friendly game has no tournament, and yields None."""
    match_game = MatchGame.objects.filter(pk=game_id).first()
    if match_game is None:
        with transaction.atomic():
            yield None
    else:
        with holding(match_game.tournament_id) as tournament:
            yield tournament.games.select_related("match__round__stage").get(pk=game_id)


def announce_change(table: Table) -> None:
    table.version += 1
    live.announce(topic(table.pk))


def _log(dealer: Dealer, game: Game, match_game: MatchGame | None) -> None:
    if dealer.seen:
        command = results.Submission(uuid4(), game.seq, list(map(event_to_json, dealer.seen)))
        if match_game:
            match_game.game = game
            results.append(SERVICE, match_game, game, command, by="")
        else:
            store.append(game, command, by="")


def play(actor: Actor, game_id: str, move: Move) -> int | None:
    """Returns when the table next needs attention, if that has changed."""
    with holding_table(game_id) as held:
        dealer, seat = held.dealer, seat_of(actor, held.table, held.match_game)
        if seat is None:
            return None
        ready_before = dealer.deal.ready_seats()
        _make(move, seat, dealer)
        if held.match_game is None:
            start_if_full(dealer)
        elif move.type in ("here", "leave") and in_play_online(held.match_game):
            _gather(dealer)
            if dealer.deal.ready_seats() != ready_before:
                emit(SERVICE, held.match_game.tournament, ReadinessChanged(game=held.match_game))
        dealer.keep_time()
        return dealer.deal.due if dealer.deal.due != held.table.due else None


def _make(move: Move, seat: Seat, dealer: Dealer) -> None:
    if move.type == "seen":
        return dealer.see(seat, move.sighting) if move.sighting else None
    if move.type == "leave":
        return dealer.leave(seat)
    dealer.hear(seat)
    if move.type == "reveal":
        dealer.reveal(seat)
    elif move.type == "grab":
        dealer.now = max(move.at, dealer.deal.dealt_at)  # the wait for the lock is not the player's
        dealer.grab(seat, move.card, move.reaction, move.sighting, wrong_hand=move.wrong_hand)
    elif move.type == "choose" and move.seat:
        dealer.choose(seat, move.seat)
    return None


def _gather(dealer: Dealer) -> None:
    """A game that counts starts only while all its players are there."""
    seat_states = dealer.deal.seats.values()
    for seat_state in seat_states if dealer.deal.phase == Phase.WAITING else ():
        if seat_state.away or seat_state.here_at <= dealer.now - READY_FOR:
            seat_state.here_at = 0
    if all(seat_state.here_at for seat_state in seat_states):
        dealer.start()


def start_if_full(dealer: Dealer) -> None:
    """A friendly game starts once every seat is taken, and nobody has left the page."""
    if all(seat_state.bot or (seat_state.key and not seat_state.away) for seat_state in dealer.deal.seats.values()):
        dealer.start()


def keep_time(game_id: str) -> int | None:
    """Returns when to come again; None if somebody else has done the work, and so will."""
    if not Table.objects.filter(_is_overdue(), pk=game_id).exists():
        return None
    with holding_table(game_id) as held:
        held.dealer.keep_time()
        return held.dealer.deal.due if held.dealer.deal.due != held.table.due else None


def running_tables() -> dict[str, bool]:
    """The tables that have a deadline, and whether it has passed."""
    return dict(Table.objects.filter(due__isnull=False).annotate(overdue=_is_overdue()).values_list("pk", "overdue"))


def _is_overdue() -> Q:
    """A table whose last move lies in the future also needs attention, because the clock was set back."""
    return Q(due__lte=now()) | Q(due__isnull=False, touched_at__gt=timezone.now() + CLOCK_TOLERANCE)


def mark(actor: Actor, match_game: MatchGame, online: bool) -> None:
    """Have one table of a tournament played online, or not, whatever its stage says."""
    with editing(actor, match_game.tournament_id) as tournament:
        match = tournament.games.select_related("match").get(pk=match_game.pk).match
        if match is None:
            raise Conflict("game_void", _("This table was reseated or withdrawn."))
        match.online = online
        match.save(update_fields=["online"])
        emit(actor, tournament, MarkedOnline(game=match_game) if online else MarkedOffline(game=match_game))
        live.announce(topic(match_game.pk))
