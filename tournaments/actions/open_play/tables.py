"""What staff do about the tables of open play: add or cancel a game, replace a no-show, or reopen a game."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from itertools import count

from django.db.models import Min
from django.utils import timezone
from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Conflict, Refusal
from gameplay.rules.seats import usual_seats
from tournaments.accounts.actor import SERVICE, Actor
from tournaments.accounts.permissions import Role, require
from tournaments.actions.locking import locked_tournament
from tournaments.actions.open_play.queue import no_queue
from tournaments.actions.open_play.seating import add_tables, call_players
from tournaments.actions.rounds.dependents import table_started
from tournaments.actions.rounds.matches import reseat_tables, seated_at, started, update_status
from tournaments.actions.rounds.rounds import update_countdown
from tournaments.actions.rounds.voiding import keeping_calls
from tournaments.events.emit import emit
from tournaments.events.queue import GameCancelled, NoShow, SatDown
from tournaments.events.rounds import TablesAdded
from tournaments.formats.open_play.seating import refilled
from tournaments.formats.seating import Table
from tournaments.models import Entry, Match, MatchGame, Round, Tournament
from tournaments.queries.progress import progress_of
from tournaments.queries.queue import (
    busy_tables,
    is_open,
    open_play_round,
    players_of,
    queue_at,
    round_to_add_to,
    waiting_in,
)


@contextmanager
def _editing_tables(actor: Actor, tournament_id: str) -> Iterator[Round]:
    """Lock the tournament for staff, and yield its round of open play."""
    with locked_tournament(tournament_id) as tournament:
        require(Role.REFEREE, actor, tournament)
        round_ = open_play_round(progress_of(tournament))
        if round_ is None:
            raise no_queue()
        yield round_
        update_status(round_)
        update_countdown(tournament, start=True)


def add_game(actor: Actor, tournament: Tournament, entries: Sequence[str], table: int | None = None) -> Match:
    """Add a game among these players, of whom the first reveals first. Its result is entered as any other's.

    If just these players have a table already, that is their game.
    """
    with _editing_tables(actor, tournament.pk) as round_:
        _check_can_sit(round_, entries)
        for match, players in seated_at(round_.matches.filter(finished=False)).items():
            if set(players) == set(entries):
                return match
        if table in busy_tables(round_):
            raise Conflict("table_busy", _("Table %(table)s still lacks its result."), table=table)
        table = table or _first_free_table(round_)
        round_.tournament.entries.filter(pk__in=entries).update(status=Entry.Status.ACTIVE)
        (match,) = add_tables(round_, {table: tuple(entries)})
        emit(actor, round_.tournament, SatDown(players=list(entries), table=table))
        return match


def _first_free_table(round_: Round) -> int:
    busy = busy_tables(round_)
    return next(number for number in count(1) if number not in busy)


def _check_can_sit(round_: Round, entries: Sequence[str]) -> None:
    """A seat at another table is no obstacle, since the game may have been played before they were called there."""
    if not 2 <= len(set(entries)) == len(entries) <= 4:
        raise Refusal("bad_table", _("Choose two, three or four different players."))
    if players_of(round_.stage).filter(pk__in=entries).count() < len(entries):
        raise Refusal("not_playing", _("Only a player who is in this stage and has not dropped can be seated."))


def add_void_game(actor: Actor, void: MatchGame) -> None:
    """Give the players of a void game a new match, to which the caller adds its result at once.

    The void game takes that match's number, so that any other version of it leads there too.
    """
    with locked_tournament(void.tournament_id) as tournament:
        require(Role.HEAD_REFEREE, actor, tournament)
        if round_to_add_to(void) is None:
            raise Conflict("table_gone", _("That table cannot be seated as it was, so this version cannot count."))
        round_, seats = tournament.rounds.get(number=void.round_number), void.game.snapshot["players"]
        players = tuple(seats[seat] for seat in usual_seats(len(seats)))
        (match,) = add_tables(round_, {int(void.spot) if void.spot.isdecimal() else void.table: players})
        void.table = match.table
        void.save(update_fields=["table"])


def cancel_game(actor: Actor, match_game: MatchGame) -> None:
    """Remove a table that has no result. Its players go to the front of the queue."""
    with _editing_tables(actor, match_game.tournament_id) as round_:
        match = round_.matches.filter(games=match_game.pk).first()
        if match and not match.finished:
            _cancel(actor, round_, match)
        elif round_.tournament.games.get(pk=match_game.pk).match_id:
            raise Conflict("game_finished", _("This game has a result, so it cannot be cancelled."))


def _cancel(actor: Actor, round_: Round, match: Match) -> None:
    (players,) = seated_at([match]).values()
    front = waiting_in(round_).aggregate(front=Min("queued_at"))["front"] or timezone.now()
    reseat_tables(round_, {match: ()})
    round_.tournament.entries.filter(pk__in=players).update(queued_at=front - timedelta(milliseconds=1))
    emit(actor, round_.tournament, GameCancelled(players=players, table=match.at_table))


def make_room_for(round_: Round, reopened: Match) -> None:
    """Give a table to a match whose result was taken back. The caller holds the tournament's lock.

    Those who were called to its table next go back to the queue. If they have begun, it moves to a free table.
    """
    others = round_.matches.filter(at_table=reopened.at_table).exclude(pk=reopened.pk)
    occupant = others.filter(finished=False).first()
    if occupant is None:
        return
    if list(others.filter(table__gt=reopened.table)) == [occupant] and not started([occupant]):
        _cancel(SERVICE, round_, occupant)
    else:
        reopened.at_table = _first_free_table(round_)
        reopened.save(update_fields=["at_table"])
        reopened.games.update(spot=str(reopened.spot))
        call_players(round_, seated_at([reopened])[reopened])
        emit(SERVICE, round_.tournament, TablesAdded(round=round_.number, matches=[reopened.pk]))


def replace_no_show(actor: Actor, match: Match, entry: str) -> None:
    """Give a missing player's seat to the next in the queue, and keep the missing one out of it.

    With nobody waiting, the table plays without them. A player who is left alone goes back to the front.
    """
    with _editing_tables(actor, match.round.tournament_id) as round_, keeping_calls(round_):
        tournament, (players,) = round_.tournament, seated_at([match]).values()
        if entry not in players:
            raise Conflict("not_missing", _("That table is no longer waiting for this player."))
        if started([match]):
            raise table_started(match.spot)
        reseat_tables(round_, {match: ()})
        tournament.entries.filter(pk=entry).update(on_break=True)
        emit(actor, tournament, NoShow(players=[entry], table=match.at_table))
        _seat_again(round_, match, tuple(other for other in players if other != entry))


def _seat_again(round_: Round, match: Match, staying: Table) -> None:
    tournament, now = round_.tournament, timezone.now()
    queue = queue_at(round_, tournament, now)
    waiting = {entry: waited for entry, waited in queue.waiting.items() if entry not in staying and is_open(round_)}
    players = refilled(replace(queue, waiting=waiting), staying, match.at_table)
    call_players(round_, list(players))
    if len(players) > 1:
        reseat_tables(round_, {match: players})
    else:
        tournament.entries.filter(pk__in=players).update(queued_at=now - timedelta(days=1))
