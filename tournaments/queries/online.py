"""Online tables as their players see them."""

from gameplay.models import Game, Table
from gameplay.rules.codec import Json
from gameplay.rules.online.deal import Deal, Phase, Sitter
from gameplay.rules.online.view import public_view
from gameplay.rules.seats import Seat
from tournaments.accounts.actor import Actor
from tournaments.models import MatchGame
from tournaments.permissions import player_at


def find_table(game_id: str) -> Table | None:
    """With its game, as of one moment. A tournament's table is not stored until somebody comes to it."""
    if stored := Table.objects.select_related("game").filter(pk=game_id).first():
        return stored
    game = Game.objects.filter(pk=game_id).first()
    return Table(game=game, deal=Deal({seat: Sitter() for seat in game.state.players}).to_json()) if game else None


def in_play_online(link: MatchGame) -> bool:
    """The games of a series are played in turn."""
    if link.match is None or link.match.finished or not link.match.is_online:
        return False
    return not link.match.games.filter(number__lt=link.number, game__snapshot__finished=False).exists()


def seat_of(actor: Actor, table: Table, link: MatchGame | None) -> Seat | None:
    if link is None:
        seats = Deal.from_json(table.deal).seats
        return next((seat for seat, sitter in seats.items() if actor.guest and sitter.key == actor.guest), None)
    entry = player_at(actor, link.tournament)
    return next((seat for seat, sitting in table.game.state.players.items() if entry and sitting == entry.pk), None)


def frame_of(table: Table, now: int) -> Json:
    view, game = public_view(Deal.from_json(table.deal)), table.game
    until = view.pop("lasts_until")
    return {
        **view,
        **({"phase": Phase.OVER} if game.snapshot["finished"] else {}),
        "version": table.version + game.seq,
        "lasts": until and max(until - now, 0),
        "seq": game.seq,
        "state": game.snapshot,
        "rematch": table.rematch_id,
    }
