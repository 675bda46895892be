"""What staff do about the tables of open play: add one for people who simply sat down, or replace a no-show."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from itertools import count

from django.utils import timezone
from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Conflict, Refusal
from tournaments.accounts.actor import Actor
from tournaments.accounts.permissions import Role, require
from tournaments.actions.locking import locked_tournament
from tournaments.actions.open_play.queue import no_queue
from tournaments.actions.open_play.seating import add_tables, call_players
from tournaments.actions.rounds.dependents import table_started
from tournaments.actions.rounds.matches import reseat_tables, seated_at, started, update_status
from tournaments.actions.rounds.rounds import update_countdown
from tournaments.actions.rounds.voiding import keeping_calls
from tournaments.events.emit import emit
from tournaments.events.queue import NoShow, SatDown
from tournaments.formats.open_play.seating import refilled
from tournaments.formats.seating import Table
from tournaments.models import Entry, Match, Round, Tournament
from tournaments.queries.progress import progress_of
from tournaments.queries.queue import busy_tables, is_open, open_play_round, players_of, queue_at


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
    """Add a game among these players, of whom the first reveals first. Its result is entered as any other's."""
    with _editing_tables(actor, tournament.pk) as round_:
        _check_can_sit(round_, entries)
        busy = busy_tables(round_)
        if table in busy:
            raise Conflict("table_busy", _("Table %(table)s still lacks its result."), table=table)
        table = table or next(number for number in count(1) if number not in busy)
        round_.tournament.entries.filter(pk__in=entries).update(status=Entry.Status.ACTIVE)
        (match,) = add_tables(round_, {table: tuple(entries)})
        emit(actor, round_.tournament, SatDown(players=list(entries), table=table))
        return match


def _check_can_sit(round_: Round, entries: Sequence[str]) -> None:
    """A seat at another table is no obstacle, since the game may have been played before they were called there."""
    if not 2 <= len(set(entries)) == len(entries) <= 4:
        raise Refusal("bad_table", _("Choose two, three or four different players."))
    if players_of(round_.stage).filter(pk__in=entries).count() < len(entries):
        raise Refusal("not_playing", _("Only a player who is in this stage and has not dropped can be seated."))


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
