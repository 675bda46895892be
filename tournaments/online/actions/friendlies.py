"""Friendly games, which anybody can join by a link. They belong to no tournament, so they never affect a rating."""

from collections.abc import Mapping
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_noop as _

from gameplay import store
from gameplay.models import Table
from gameplay.rules.online.deal import Deal, Phase, SeatState
from gameplay.rules.refusal import Conflict
from gameplay.rules.seats import Seat, usual_seats
from tournaments.accounts import rate_limits
from tournaments.accounts.actor import Actor
from tournaments.accounts.permissions import Forbidden
from tournaments.online.actions import moves
from tournaments.online.queries import seat_of

# A table of only bots is refused sooner: it costs nobody's time to open, and must not crowd people out.
MOST_IN_PLAY, MOST_FOR_BOTS = 100, 30
ABANDONED_AFTER, KEPT_FOR = timedelta(hours=1), timedelta(days=7)


def create(address: str, players: int, bots: int = 0, strength: int = 2) -> str:
    """Open a friendly table and return its id, which is also its game's. `address` is the client's IP address."""
    seats = usual_seats(players)
    rate_limits.TABLES.spend(address)
    people = players - bots
    return _create({seat: 0 if index < people else strength for index, seat in enumerate(seats)})


@transaction.atomic
def _create(bots: Mapping[Seat, int]) -> str:
    """Create a table from the bot strength of each seat, where 0 is a seat for a person."""
    most = MOST_FOR_BOTS if all(bots.values()) else MOST_IN_PLAY
    if Table.objects.filter(friendly=True, due__isnull=False).count() >= most:
        raise rate_limits.RateLimited("too_many_tables", _("Every table is in use. Try again in a few minutes."))
    (game,) = store.create_games([({seat: seat.value for seat in bots}, moves.chance.choice(list(bots)))])
    deal = Deal({seat: SeatState(bot=strength) for seat, strength in bots.items()})
    Table.objects.create(game=game, friendly=True, deal=deal.to_json())
    with moves.locked_table(game.pk) as locked:
        moves.start_if_full(locked.dealer)
    return game.pk


def sit(actor: Actor, game_id: str, name: str) -> Seat:
    """Give a guest a free seat, and return it. A guest who already has a seat keeps it."""
    with moves.locked_table(_require_friendly(game_id)) as locked:
        seats = locked.dealer.deal.seats
        free = (seat for seat, seat_state in seats.items() if not (seat_state.bot or seat_state.key))
        seat = seat_of(actor, locked.table, None) or next(free, None)
        if seat is None:
            raise Conflict("table_full", _("Every seat at this table is taken. You can still watch."))
        seats[seat].key, seats[seat].name = actor.guest, name
        locked.dealer.hear(seat)
        moves.start_if_full(locked.dealer)
        return seat


def fill(actor: Actor, game_id: str, strength: int = 2) -> None:
    """Give the free seats to bots, and start the game even if somebody is away."""
    with moves.locked_table(_require_friendly(game_id)) as locked:
        _own_seat(actor, locked.table)
        for seat_state in locked.dealer.deal.seats.values():
            if not seat_state.bot and not seat_state.key:
                seat_state.bot = strength
        locked.dealer.start()


def rematch(actor: Actor, game_id: str, address: str) -> str:
    """Seat the player at the rematch, and return its id.

    The first to ask opens a table with the same bots, and the others join it.
    """
    if Table.objects.filter(pk=game_id, rematch=None).exists():
        rate_limits.TABLES.spend(address)
    with moves.locked_table(_require_friendly(game_id)) as locked:
        table, deal = locked.table, locked.dealer.deal
        name = deal.seats[_own_seat(actor, table)].name
        if deal.phase != Phase.OVER:
            raise Conflict("game_in_play", _("This game is not over yet."))
        if table.rematch_id is None:
            table.rematch_id = _create({seat: seat_state.bot for seat, seat_state in deal.seats.items()})
            moves.announce_change(table)
        rematch_game_id = str(table.rematch_id)
    sit(actor, rematch_game_id, name)
    return rematch_game_id


def _require_friendly(game_id: str) -> str:
    """Return `game_id`, or raise `DoesNotExist` if it is not a friendly game's."""
    return Table.objects.get(pk=game_id, friendly=True).game_id


def _own_seat(actor: Actor, table: Table) -> Seat:
    seat = seat_of(actor, table, None)
    if seat is None:
        raise Forbidden("not_your_table", _("You do not sit at this table."))
    return seat


@transaction.atomic
def delete_old_tables() -> None:
    now = timezone.now()
    abandoned = Q(touched_at__lt=now - ABANDONED_AFTER, game__snapshot__finished=False, due=None)
    old = Table.objects.filter(abandoned | Q(touched_at__lt=now - KEPT_FOR), friendly=True)
    store.delete_games(list(old.values_list("pk", flat=True)[:1000]))
