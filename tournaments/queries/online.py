"""Online tables as their players see them."""

from gameplay.models import Game, Table
from gameplay.rules.codec import Json
from gameplay.rules.online.deal import Deal, Phase, Sitter
from gameplay.rules.online.view import public_view
from gameplay.rules.seats import Seat
from tournaments.accounts.actor import Actor
from tournaments.models import Entry, MatchGame
from tournaments.permissions import player_at
from tournaments.queries.tables import TableView


def table_of(game_id: str) -> Table:
    """With its game, as of one moment. A tournament's table is not stored until somebody comes to it."""
    if stored := Table.objects.select_related("game").filter(pk=game_id).first():
        return stored
    game = Game.objects.get(pk=game_id)
    return Table(game=game, deal=Deal({seat: Sitter() for seat in game.state.players}).to_json())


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
    if entry is None or entry.status == Entry.Status.DISQUALIFIED:
        return None
    return next((seat for seat, sitting in table.game.state.players.items() if sitting == entry.pk), None)


def not_ready_at(tables: list[TableView]) -> list[tuple[TableView, list[Entry]]]:
    """The online tables that wait to start, each with the players who are missing."""
    online = {
        table.game.pk: table for table in tables if table.game and table.match.is_online and not table.game.started
    }
    deals = dict(Table.objects.filter(pk__in=online).values_list("pk", "deal"))
    found = []
    for game_id, table in online.items():
        ready = Deal.from_json(deals[game_id]).ready_seats() if game_id in deals else set()
        if missing := [seat.entry for seat in table.seats if seat.seat not in ready]:
            found.append((table, missing))
    return found


def frame_of(table: Table, now: int) -> Json:
    deal, game = Deal.from_json(table.deal), table.game
    links = MatchGame.objects.select_related("tournament", "match__round__stage")
    link, view = None if table.friendly else links.get(pk=game.pk), public_view(deal)
    until = view.pop("lasts_until")
    return {
        **view,
        "phase": _phase(deal, game, link),
        "version": table.version + game.seq + (link.tournament.revision if link else 0),
        "lasts": until and max(until - now, 0),
        "seq": game.seq,
        "state": game.snapshot,
        "rematch": table.rematch_id,
        "announcement": link.tournament.announcement if link else "",
    }


def _phase(deal: Deal, game: Game, link: MatchGame | None) -> str:
    """Staff may have ended, reopened or reseated the game since the dealer last looked."""
    if game.snapshot["finished"]:
        return Phase.OVER
    if link and not in_play_online(link):
        return "closed"
    return Phase.PAUSED if deal.phase == Phase.OVER and deal.seq != game.seq else deal.phase
