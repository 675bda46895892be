"""The rules that the organiser's page needs: its next step, and which rounds and seats can still be changed."""

import math
from collections import Counter
from dataclasses import dataclass

from django.db.models import QuerySet

from tournaments.formats.categories import pools
from tournaments.formats.seating import table_sizes
from tournaments.models import Entry, Match, MatchGame, Round, Stage, Tournament
from tournaments.queries.entries import EntriesById
from tournaments.queries.progress import TournamentProgress
from tournaments.queries.stages import (
    bracket_of,
    can_begin_empty,
    category_groups,
    next_in_line,
    opens_stage,
    seeds_for,
)
from tournaments.queries.tables import Board, TableView


@dataclass(frozen=True)
class NextDraw:
    """Who would be in the next round if it were drawn now."""

    due: int
    sizes: list[tuple[int, int]]  # Each table size with its number of tables, where that is known ahead.
    bye: bool
    skipping: list[Entry]
    expected: int  # Those who have a place but have not checked in.
    qualifiers: list[Entry]  # Only before the first round of a later stage.


@dataclass(frozen=True)
class SeatChanges:
    """The changes that the desk offers for one round."""

    latecomers: list[Entry]
    short_tables: list[TableView]
    free_table: int
    leavers: list[tuple[TableView, Entry]]
    successor: Entry | None  # Who is next in line for a qualifier who has left.


def next_step(tournament: Tournament, progress: TournamentProgress, entries_by_id: EntriesById) -> str:
    if tournament.cancelled:
        return "cancelled"
    if progress.in_play:
        return "open-play" if progress.stage.spec.has_queue else "results"
    if progress.pending:
        return progress.pending.status
    if not progress.next_stage:
        return "finished"
    if can_begin_empty(progress.next_stage):
        return "open-queue"
    return "draw" if progress.published or len(entries_by_id) >= 2 else "players"


def next_draw(stage: Stage, progress: TournamentProgress, entries_by_id: EntriesById) -> NextDraw:
    round_ = Round(tournament=stage.tournament, stage=stage, number=progress.next_number)
    seeded = [entries_by_id[entry] for entry in seeds_for(round_) if entry in entries_by_id]
    entries = [entry for entry in seeded if entry.active]
    skipping = [entry for entry in entries if stage.spec.has_rounds and round_.number in entry.sits_out + entry.byes]
    due = len(entries) - len(skipping)
    playing = [entry.pk for entry in entries if entry not in skipping]
    drawn_together = pools(playing, category_groups(stage.tournament)) if stage.rounds else []
    sizes = sorted((size for pool in drawn_together for size in table_sizes(len(pool), stage.table_size)), reverse=True)
    return NextDraw(
        due=due,
        sizes=list(Counter(sizes).items()),
        bye=bool(sizes) and due > sum(sizes),
        skipping=skipping,
        expected=sum(entry.status == Entry.Status.EXPECTED for entry in entries_by_id.values()),
        qualifiers=entries if stage.number > 1 and not progress.played_in(stage) else [],
    )


def returners(progress: TournamentProgress, entries_by_id: EntriesById) -> list[tuple[Entry, int, int]]:
    """Return (entry, round, table) for each player who was absent from a bracket's table and is active again."""
    stage = progress.stage
    absent = stage.decisions.get("absent", {}) if stage in progress.begun else {}
    back = {key: [entries_by_id[entry] for entry in absent[key] if entries_by_id[entry].active] for key in absent}
    if not any(back.values()):
        return []
    offset = progress.last_round_of(stage) - (stage.length or 0)
    return [
        (entry, offset + table.node.round, table.node.table)
        for key, table in bracket_of(stage, stage.tournament).items()
        for entry in back.get(key, ())
        if entry.pk in table.slots and not table.placing and offset + table.node.round < progress.next_number
    ]


def can_reseat(round_: Round) -> bool:
    return round_.status in (Round.Status.DRAFT, Round.Status.PUBLISHED) and not round_.stage.spec.has_queue


def seat_changes(round_: Round, board: Board, entries_by_id: EntriesById) -> SeatChanges:
    stage = round_.stage
    joinable = can_reseat(round_) and stage.rounds and not round_.overtime
    short = [table for table in board.tables if not table.started and len(table.seats) < stage.table_size]
    leavers = [(table, seat.entry) for table in board.out for seat in table.seats if not _is_due(seat.entry, round_)]
    replaceable = leavers and round_.public and stage.closed and opens_stage(round_)
    return SeatChanges(
        latecomers=[entry for entry in board.resting if entry.plays_in(round_.number)] if joinable else [],
        short_tables=short[:3] if joinable else [],
        free_table=max((table.match.table for table in board.tables), default=0) + 1,
        leavers=leavers,
        successor=entries_by_id.get(next_in_line(stage, round_.tournament) or "") if replaceable else None,
    )


def _is_due(entry: Entry, round_: Round) -> bool:
    return entry.active if round_.stage.is_bracket else entry.plays_in(round_.number)


def games_from(round_: Round) -> QuerySet[MatchGame]:
    """The games that withdrawing a round would void: its own, and those of a bracket's later rounds."""
    return MatchGame.objects.filter(match__round__stage=round_.stage_id, match__round__number__gte=round_.number)


def has_results(round_: Round) -> bool:
    return games_from(round_).filter(game__snapshot__finished=True).exists()


def can_unpublish(round_: Round, progress: TournamentProgress) -> bool:
    return round_ == progress.last_drawn and not has_results(round_)


def tables_in_use(tournament: Tournament) -> list[int]:
    """Return the numbers of the room's tables in the latest draw or, before any, those that the players will need."""
    if drawn := Match.objects.filter(round__tournament=tournament).order_by("round__number").last():
        same_round = Match.objects.filter(round=drawn.round_id)
        return sorted(set(same_round.values_list("at_table", flat=True)))
    players = tournament.entries.filter(status__in=(Entry.Status.ACTIVE, Entry.Status.EXPECTED)).count()
    needed = math.ceil(players / tournament.stages.get(number=1).table_size)
    return list(range(1, min(needed, tournament.max_tables or needed) + 1))
