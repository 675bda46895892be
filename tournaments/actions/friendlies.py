"""Tables by link, for anybody. They belong to no tournament, so they never touch a rating."""

from collections.abc import Mapping
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_noop as _

from gameplay import store
from gameplay.models import Table
from gameplay.rules.online.deal import Deal, Phase, Sitter
from gameplay.rules.refusal import Conflict
from gameplay.rules.seats import Seat, usual_seats
from tournaments import limits
from tournaments.accounts.actor import Actor
from tournaments.actions import online
from tournaments.permissions import Forbidden
from tournaments.queries.online import seat_of

MOST_IN_PLAY, MOST_FOR_BOTS = 100, 30  # a table of bots costs nobody's time, so it must not crowd people out
ABANDONED_AFTER, KEPT_FOR = timedelta(hours=1), timedelta(days=7)


def create(address: str, players: int, bots: int = 0, strength: int = 2) -> str:
    """Returns the id of the table, which is its game's too."""
    seats = usual_seats(players)
    limits.TABLES.spend(address)
    return _create({seat: strength * (at >= players - bots) for at, seat in enumerate(seats)})


@transaction.atomic
def _create(bots: Mapping[Seat, int]) -> str:
    most = MOST_FOR_BOTS if all(bots.values()) else MOST_IN_PLAY
    if Table.objects.filter(friendly=True, due__isnull=False).count() >= most:
        raise limits.TooFast("too_many_tables", _("Every table is in use. Try again in a few minutes."))
    (game,) = store.create_games([({seat: seat.value for seat in bots}, online.chance.choice(list(bots)))])
    deal = Deal({seat: Sitter(bot=strength) for seat, strength in bots.items()})
    Table.objects.create(game=game, friendly=True, deal=deal.to_json())
    with online.sitting(game.pk) as held:
        online.start_if_full(held.dealer)
    return game.pk


def sit(actor: Actor, game_id: str, name: str) -> Seat:
    """A guest who has a seat keeps it."""
    with online.sitting(_friendly(game_id)) as held:
        seats = held.dealer.deal.seats
        free = (seat for seat, sitter in seats.items() if not (sitter.bot or sitter.key))
        seat = seat_of(actor, held.table, None) or next(free, None)
        if seat is None:
            raise Conflict("table_full", _("Every seat at this table is taken. You can still watch."))
        seats[seat].key, seats[seat].name = actor.guest, name
        held.dealer.hear(seat)
        online.start_if_full(held.dealer)
        return seat


def fill(actor: Actor, game_id: str, strength: int = 2) -> None:
    """Bots take the seats that are still free, and the game starts even if somebody is away."""
    with online.sitting(_friendly(game_id)) as held:
        _own_seat(actor, held.table)
        for sitter in held.dealer.deal.seats.values():
            sitter.bot = sitter.bot or strength * (not sitter.key)
        held.dealer.start()


def rematch(actor: Actor, game_id: str, address: str) -> str:
    """The first to ask opens a table with the same bots, and the others join it in the same way."""
    if Table.objects.filter(pk=game_id, rematch=None).exists():
        limits.TABLES.spend(address)
    with online.sitting(_friendly(game_id)) as held:
        table, deal = held.table, held.dealer.deal
        name = deal.seats[_own_seat(actor, table)].name
        if deal.phase != Phase.OVER:
            raise Conflict("game_in_play", _("This game is not over yet."))
        if table.rematch_id is None:
            table.rematch_id = _create({seat: sitter.bot for seat, sitter in deal.seats.items()})
            online.tell(table)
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
def clear_away() -> None:
    now = timezone.now()
    abandoned = Q(touched_at__lt=now - ABANDONED_AFTER, game__snapshot__finished=False, due=None)
    old = Table.objects.filter(abandoned | Q(touched_at__lt=now - KEPT_FOR), friendly=True)
    store.delete_games(list(old.values_list("pk", flat=True)[:1000]))
