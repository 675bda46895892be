"""Online tables as their players see them."""

from gameplay.models import Game, Table
from gameplay.rules.codec import Json
from gameplay.rules.online.deal import Deal, Phase, SeatState
from gameplay.rules.online.view import public_view
from gameplay.rules.seats import Seat
from tournaments.accounts.actor import Actor
from tournaments.accounts.permissions import acting_entry
from tournaments.models import Entry, MatchGame
from tournaments.queries.tables import TableView


def table_of(game_id: str) -> Table:
    """Return a table with its game, read in one query.

    A tournament's table is not stored until somebody comes to it, so this may be an unsaved one.
    """
    if stored := Table.objects.select_related("game").filter(pk=game_id).first():
        return stored
    game = Game.objects.get(pk=game_id)
    return Table(game=game, deal=Deal({seat: SeatState() for seat in game.state.players}).to_json())


def in_play_online(match_game: MatchGame) -> bool:
    """Return whether this game can be played online now. The games of a series are played one after another."""
    if match_game.match is None or match_game.match.finished or not match_game.match.is_online:
        return False
    return not match_game.match.games.filter(number__lt=match_game.number, game__snapshot__finished=False).exists()


def seat_of(actor: Actor, table: Table, match_game: MatchGame | None) -> Seat | None:
    if match_game is None:
        seats = Deal.from_json(table.deal).seats
        return next((seat for seat, seat_state in seats.items() if actor.guest and seat_state.key == actor.guest), None)
    entry = acting_entry(actor, match_game.tournament)
    if entry is None or entry.status == Entry.Status.DISQUALIFIED:
        return None
    return next((seat for seat, entry_id in table.game.state.players.items() if entry_id == entry.pk), None)


def not_ready_at(tables: list[TableView]) -> list[tuple[TableView, list[Entry]]]:
    """Return the online tables that are waiting to start, each with the players who are missing."""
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
    """Return the public state of a table, as its socket sends it."""
    deal, game = Deal.from_json(table.deal), table.game
    match_games = MatchGame.objects.select_related("tournament", "match__round__stage")
    match_game = None if table.friendly else match_games.get(pk=game.pk)
    view = public_view(deal)
    until = view.pop("lasts_until")
    return {
        **view,
        "phase": _phase(deal, game, match_game),
        "version": table.version + game.seq + (match_game.tournament.revision if match_game else 0),
        "lasts": None if until is None else max(until - now, 0),
        "seq": game.seq,
        "state": game.snapshot,
        "rematch": table.rematch_id,
        "announcement": match_game.tournament.announcement if match_game else "",
    }


def _phase(deal: Deal, game: Game, match_game: MatchGame | None) -> str:
    """Return the phase to show. Staff may have ended, reopened or reseated the game since the dealer last ran."""
    if game.snapshot["finished"]:
        return Phase.OVER
    if match_game and not in_play_online(match_game):
        return "closed"
    return Phase.PAUSED if deal.phase == Phase.OVER and deal.seq != game.seq else deal.phase
