"""Tables by link, for anybody. They belong to no tournament, so they never touch a rating."""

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

MOST_IN_PLAY, MOST_FOR_BOTS = 100, 30  # a table of bots costs nobody's time, so it must not crowd people out
ABANDONED_AFTER, KEPT_FOR = timedelta(hours=1), timedelta(days=7)


def create(address: str, players: int, bots: int = 0, strength: int = 2) -> str:
    """Returns the id of the table, which is its game's too."""
    seats = usual_seats(players)
    rate_limits.TABLES.spend(address)
    return _create({seat: strength * (at >= players - bots) for at, seat in enumerate(seats)})


@transaction.atomic
def _create(bots: Mapping[Seat, int]) -> str:
    most = MOST_FOR_BOTS if all(bots.values()) else MOST_IN_PLAY
    if Table.objects.filter(friendly=True, due__isnull=False).count() >= most:
        raise rate_limits.TooFast("too_many_tables", _("Every table is in use. Try again in a few minutes."))
    (game,) = store.create_games([({seat: seat.value for seat in bots}, moves.chance.choice(list(bots)))])
    deal = Deal({seat: SeatState(bot=strength) for seat, strength in bots.items()})
    Table.objects.create(game=game, friendly=True, deal=deal.to_json())
    with moves.holding_table(game.pk) as held:
        moves.start_if_full(held.dealer)
    return game.pk


def sit(actor: Actor, game_id: str, name: str) -> Seat:
    """A guest who has a seat keeps it."""
    with moves.holding_table(_friendly(game_id)) as held:
        seats = held.dealer.deal.seats
        free = (seat for seat, seat_state in seats.items() if not (seat_state.bot or seat_state.key))
        seat = seat_of(actor, held.table, None) or next(free, None)
        if seat is None:
            raise Conflict("table_full", _("Every seat at this table is taken. You can still watch."))
        seats[seat].key, seats[seat].name = actor.guest, name
        held.dealer.hear(seat)
        moves.start_if_full(held.dealer)
        return seat


def fill(actor: Actor, game_id: str, strength: int = 2) -> None:
    """Bots take the seats that are still free, and the game starts even if somebody is away."""
    with moves.holding_table(_friendly(game_id)) as held:
        _own_seat(actor, held.table)
        for seat_state in held.dealer.deal.seats.values():
            seat_state.bot = seat_state.bot or strength * (not seat_state.key)
        held.dealer.start()


def rematch(actor: Actor, game_id: str, address: str) -> str:
    """The first to ask opens a table with the same bots, and the others join it in the same way."""
    if Table.objects.filter(pk=game_id, rematch=None).exists():
        rate_limits.TABLES.spend(address)
    with moves.holding_table(_friendly(game_id)) as held:
        table, deal = held.table, held.dealer.deal
        name = deal.seats[_own_seat(actor, table)].name
        if deal.phase != Phase.OVER:
            raise Conflict("game_in_play", _("This game is not over yet."))
        if table.rematch_id is None:
            table.rematch_id = _create({seat: seat_state.bot for seat, seat_state in deal.seats.items()})
            moves.announce_change(table)
        following = str(table.rematch_id)
    sit(actor, following, name)
    return following


def _friendly(game_id: str) -> str:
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
