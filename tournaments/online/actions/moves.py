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
from tournaments.actions.locking import editing, locked_tournament
from tournaments.actions.results import results
from tournaments.events.emit import emit
from tournaments.events.results import MarkedOffline, MarkedOnline, ReadinessChanged
from tournaments.models import MatchGame
from tournaments.online.queries import in_play_online, seat_of, table_of

READY_FOR = 45_000  # How many milliseconds a "here" message counts for. A waiting page keeps repeating it.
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
    """Return the time in milliseconds since the epoch, which is the unit of the dealer's clock."""
    return round(timezone.now().timestamp() * 1000)


@contextmanager
def locked_table(game_id: str) -> Iterator[LockedTable]:
    """Lock a table for the block, and afterwards log and store whatever the dealer has decided."""
    with _holding_tournament_of(game_id) as match_game:
        store.lock(game_id)
        table = table_of(game_id)
        game = table.game
        deal = Deal.from_json(table.deal)
        shown = public_view(deal)
        if table.touched_at > timezone.now() + CLOCK_TOLERANCE:  # The clock was set back since the last move.
            deal.shift(now() - round(table.touched_at.timestamp() * 1000))
        dealer = Dealer(deal, Play(game.seq, game.state), now(), chance)
        if match_game and not (in_play_online(match_game) or game.state.finished):
            deal.phase, deal.due = Phase.WAITING, None
        yield LockedTable(table, match_game, dealer)
        _append_events(dealer, game, match_game)
        table.deal, table.due, table.touched_at = deal.to_json(), deal.due, timezone.now()
        # While a card is open, even a player's coming back would betray their grab.
        still_open = deal.phase == Phase.CARD and not dealer.seen
        if public_view(deal) != shown and not still_open:
            announce_change(table)
        table.save()


@contextmanager
def _holding_tournament_of(game_id: str) -> Iterator[MatchGame | None]:
    """Open a transaction, lock the game's tournament and yield the `MatchGame`. A friendly game yields None."""
    match_game = MatchGame.objects.filter(pk=game_id).first()
    if match_game is None:
        with transaction.atomic():
            yield None
    else:
        with locked_tournament(match_game.tournament_id) as tournament:
            yield tournament.games.select_related("match__round__stage").get(pk=game_id)


def announce_change(table: Table) -> None:
    table.version += 1
    live.announce(topic(table.pk))


def _append_events(dealer: Dealer, game: Game, match_game: MatchGame | None) -> None:
    if dealer.seen:
        command = results.Submission(uuid4(), game.seq, list(map(event_to_json, dealer.seen)))
        if match_game:
            match_game.game = game
            results.append(SERVICE, match_game, game, command, by="")
        else:
            store.append(game, command, by="")


def play(actor: Actor, game_id: str, move: Move) -> int | None:
    """Make a player's move. Returns the table's next deadline if that has changed, and otherwise None."""
    with locked_table(game_id) as locked:
        dealer, seat = locked.dealer, seat_of(actor, locked.table, locked.match_game)
        if seat is None:
            return None
        ready_before = dealer.deal.ready_seats()
        _apply_move(move, seat, dealer)
        if locked.match_game is None:
            start_if_full(dealer)
        elif move.type in ("here", "leave") and in_play_online(locked.match_game):
            _start_if_ready(dealer)
            if dealer.deal.ready_seats() != ready_before:
                emit(SERVICE, locked.match_game.tournament, ReadinessChanged(game=locked.match_game))
        dealer.keep_time()
        return dealer.deal.due if dealer.deal.due != locked.table.due else None


def _apply_move(move: Move, seat: Seat, dealer: Dealer) -> None:
    if move.type == "seen":
        if move.sighting:
            dealer.see(seat, move.sighting)
        return
    if move.type == "leave":
        dealer.leave(seat)
        return
    dealer.hear(seat)
    if move.type == "reveal":
        dealer.reveal(seat)
    elif move.type == "grab":
        dealer.now = max(move.at, dealer.deal.dealt_at)  # Waiting for the lock does not count against the player.
        dealer.grab(seat, move.card, move.reaction, move.sighting, wrong_hand=move.wrong_hand)
    elif move.type == "choose" and move.seat:
        dealer.choose(seat, move.seat)


def _start_if_ready(dealer: Dealer) -> None:
    """Start a tournament's game if all its players are ready.

    While it waits, a player who has left or gone quiet stops counting as ready.
    """
    seat_states = dealer.deal.seats.values()
    if dealer.deal.phase == Phase.WAITING:
        for seat_state in seat_states:
            if seat_state.away or seat_state.here_at <= dealer.now - READY_FOR:
                seat_state.here_at = 0
    if all(seat_state.here_at for seat_state in seat_states):
        dealer.start()


def start_if_full(dealer: Dealer) -> None:
    """Start a friendly game if every seat is taken and nobody has left the page."""
    if all(seat_state.bot or (seat_state.key and not seat_state.away) for seat_state in dealer.deal.seats.values()):
        dealer.start()


def keep_time(game_id: str) -> int | None:
    """Act on a table's deadline if it has passed, and return the next one.

    Returns None if there is no new deadline, as when another process has done the work and so has set the next timer.
    """
    if not Table.objects.filter(_is_overdue(), pk=game_id).exists():
        return None
    with locked_table(game_id) as locked:
        locked.dealer.keep_time()
        return locked.dealer.deal.due if locked.dealer.deal.due != locked.table.due else None


def running_tables() -> dict[str, bool]:
    """Return, for the id of each table that has a deadline, whether it has passed."""
    return dict(Table.objects.filter(due__isnull=False).annotate(overdue=_is_overdue()).values_list("pk", "overdue"))


def _is_overdue() -> Q:
    """Match the tables whose deadline has passed, or whose last move is in the future as the clock was set back."""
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
