"""Seating tables from the queue. Callers hold the tournament's lock."""

from collections.abc import Mapping
from datetime import timedelta

from django.db.models import Max
from django.utils import timezone

from tournaments.accounts.actor import SERVICE
from tournaments.actions.rounds.matches import seat_tables
from tournaments.events.emit import emit
from tournaments.events.rounds import TablesSeated
from tournaments.formats.open_play.seating import next_tables, seconds_to_wait
from tournaments.formats.seating import Table
from tournaments.models import Match, Round
from tournaments.queries.queue import queue_at, waiting_in

IDLE = timedelta(minutes=10)  # The time to the next look at a queue in which nothing is due. Any change brings one.


def seat_waiting(round_: Round) -> None:
    """Seat the tables that are due, unless the clock is paused, and set the time of the next look."""
    tournament, now = round_.tournament, timezone.now()
    waiting = waiting_in(round_).values("pk")
    tournament.entries.exclude(pk__in=waiting).exclude(queued_at=None).update(queued_at=None)
    tournament.entries.filter(pk__in=waiting, queued_at=None).update(queued_at=now)
    queue = queue_at(round_, tournament, now)
    if round_.clock_paused_with is None and (tables := next_tables(queue)):
        add_tables(round_, tables)
    seconds = seconds_to_wait(queue)
    next_look = now + (IDLE if seconds is None else timedelta(seconds=seconds))
    tournament.seating_at = min(next_look, round_.clock_ends_at or next_look)
    tournament.save(update_fields=["seating_at"])


def add_tables(round_: Round, tables: Mapping[int, Table]) -> list[Match]:
    """Seat and call these players, at the room's tables with these numbers."""
    # Void games keep their numbers, so that a late result is never taken for that of a newer match.
    games = round_.tournament.games.filter(round_number=round_.number)
    last = games.aggregate(last=Max("table", default=0))["last"]
    matches = {
        Match(round=round_, table=number, at_table=at_table): players
        for number, (at_table, players) in enumerate(tables.items(), start=last + 1)
    }
    seat_tables(round_, matches)
    call_players(round_, [entry for players in tables.values() for entry in players])
    return list(matches)


def call_players(round_: Round, entry_ids: list[str]) -> None:
    round_.tournament.entries.filter(pk__in=entry_ids).update(queued_at=None)
    emit(SERVICE, round_.tournament, TablesSeated(players=entry_ids))
