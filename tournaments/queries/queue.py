"""Who is waiting, playing or on a break in open play."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from tournaments.formats.open_play.seating import Queue, why_waiting
from tournaments.formats.seating import Constraints
from tournaments.models import Entry, MatchGame, Round, Slot, Stage, Tournament
from tournaments.queries.entries import EntriesById
from tournaments.queries.progress import TournamentProgress, progress_of
from tournaments.queries.results import seatings
from tournaments.queries.stages import club_groups, members, pairs_apart, pins_of
from tournaments.queries.tables import TableView, tables_of


@dataclass(frozen=True)
class QueueView:
    """Open play as it is shown."""

    round: Round
    waiting: list[Entry]
    on_break: list[Entry]  # It includes those who have not checked in.
    playing: list[TableView]

    @property
    def open(self) -> bool:
        return is_open(self.round)

    @property
    def unstarted(self) -> list[TableView]:
        return [table for table in self.playing if not table.started]

    @property
    def why_waiting(self) -> str:
        """Why a free table is not seated, as the seating's `why_waiting` says. A paused clock explains itself."""
        if not self.waiting or self.round.clock_paused_with is not None:
            return ""
        return why_waiting(queue_at(self.round, self.round.tournament, timezone.now()))


def open_play_round(progress: TournamentProgress) -> Round | None:
    """Return the round of open play, if that is the current stage and has begun."""
    return progress.current if progress.stage.spec.has_queue else None


def stand_in_for(void: MatchGame) -> MatchGame | None:
    """Return the game that has a void game's number and the same players, if there is one."""
    there = void.tournament.games.filter(match__isnull=False, round_number=void.round_number, table=void.table).first()
    same = there and set(there.game.snapshot["players"].values()) == set(void.game.snapshot["players"].values())
    return there if same else None


def round_to_add_to(void: MatchGame) -> Round | None:
    """Return the round of open play to which a void game can still be added, as a match of its own."""
    round_ = open_play_round(progress_of(void.tournament))
    if round_ is None or round_.number != void.round_number:
        return None
    players = set(void.game.snapshot["players"].values())
    return round_ if players <= set(members(round_.stage, void.tournament)) else None


def is_open(round_: Round) -> bool:
    """Whether there is time left for new tables."""
    return round_.status == Round.Status.PUBLISHED and not round_.overtime and round_.time_left != timedelta(0)


def takes_arrivals(tournament: Tournament) -> bool:
    """Whether the code at the door leads to a queue, which it does from when arrivals begin until time is up."""
    if tournament.begun:
        return tournament.seating_at is not None
    return not tournament.cancelled and tournament.arrivals_have_begun and progress_of(tournament).stage.spec.has_queue


def players_of(stage: Stage) -> QuerySet[Entry]:
    """Return those who may play in this stage, checked in or not."""
    entries = Entry.objects.filter(
        tournament=stage.tournament_id, status__in=(Entry.Status.ACTIVE, Entry.Status.EXPECTED)
    )
    return entries.filter(pk__in=stage.seeds) if stage.closed else entries


def _open_seats(round_: Round) -> QuerySet[Slot]:
    return round_.slots.filter(match__finished=False)


def _without_table(round_: Round) -> QuerySet[Entry]:
    return players_of(round_.stage).exclude(pk__in=_open_seats(round_).values("entry"))


def waiting_in(round_: Round) -> QuerySet[Entry]:
    """Return the queue, from its front."""
    waiting = _without_table(round_).filter(status=Entry.Status.ACTIVE, on_break=False)
    return waiting.order_by(F("queued_at").asc(nulls_last=True), "lot", "number")


def busy_tables(round_: Round) -> set[int]:
    return set(round_.matches.filter(finished=False).values_list("at_table", flat=True))


def queue_at(round_: Round, tournament: Tournament, now: datetime) -> Queue:
    """Collect what the seating needs."""
    since = waiting_in(round_).values_list("pk", "queued_at")
    waiting = {entry: max((now - (queued_at or now)).total_seconds(), 0) for entry, queued_at in since}
    busy, constraints = busy_tables(round_), Constraints(tuple(pairs_apart(tournament)), pins_of(tournament))
    tables = tournament.max_tables or max([len(busy) + len(waiting), *constraints.pins.values()])
    return Queue(
        waiting,
        playing=list(_open_seats(round_).values_list("entry", flat=True)),
        free_tables=[number for number in range(1, tables + 1) if number not in busy],
        history=[table for seating in seatings(round_.slots.all()) for table in seating.tables],
        table_size=round_.stage.table_size,
        patience=round_.stage.patience_seconds or 0,
        constraints=constraints,
        clubs=list(club_groups(tournament)),
    )


def queue_view(round_: Round, tournament: Tournament, entries_by_id: EntriesById) -> QueueView:
    def known(entries: QuerySet[Entry]) -> list[Entry]:
        return [entries_by_id[pk] for pk in entries.values_list("pk", flat=True) if pk in entries_by_id]

    waiting = known(waiting_in(round_)) if is_open(round_) else []
    queued = set(waiting)
    others = [entry for entry in known(_without_table(round_)) if entry not in queued]
    return QueueView(
        round_, waiting, others, tables_of(round_.matches.filter(finished=False), tournament, entries_by_id)
    )
