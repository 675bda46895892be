"""Tables as they are shown: who sits where, and how they did."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Prefetch, QuerySet
from django.utils.translation import get_language

from gameplay.models import Game
from gameplay.rules.seats import Seat, usual_seats
from tournaments.formats.scoring import Finish, Scale, points_for, win_share
from tournaments.formats.series import scores
from tournaments.models import Entry, Match, MatchGame, Round, Slot, Stage, Tournament
from tournaments.queries.entries import EntriesById, entries_version, shows_hidden_surnames
from tournaments.queries.progress import TournamentProgress
from tournaments.queries.results import placing_of, series_placing
from tournaments.queries.standings import number
from tournaments.runtime.caching import VersionedCache

BULKY = [f"stage__{field}" for field in ("seeds", "cut", "passed_over", "decisions", "schedule")]
EARLIER_SHOWN = 12  # In open play, live pages show each table's latest game, and this many earlier ones.


@dataclass(frozen=True)
class SeatView:
    seat: Seat
    entry: Entry
    score: float | None  # The score so far, in a match of several games.
    finish: Finish | None = None
    points: float = 0
    win: float = 0


@dataclass(frozen=True)
class TableView:
    match: Match
    seats: list[SeatView]
    games: list[Game]

    @property
    def game(self) -> Game | None:
        """The game that is being played, or else the last one."""
        if self.match.finished:
            return self.played[-1]
        return next((game for game in self.games if not game.snapshot["finished"]), None)

    @property
    def first(self) -> Seat:
        """Who reveals first in that game."""
        number = self.games.index(self.game) if self.game else 0
        return self.seats[number % len(self.seats)].seat

    @property
    def unplayed(self) -> list[tuple["TableView", int, Seat]]:
        """A tuple of this table, the game's number and the seat that reveals first, for each game without a result."""
        games = enumerate(self.games)
        return [(self, at + 1, self.seats[at % len(self.seats)].seat) for at, game in games if game not in self.played]

    @property
    def played(self) -> list[Game]:
        return [game for game in self.games if game.snapshot["finished"]]

    @property
    def started(self) -> bool:
        return any(game.started for game in self.games)

    @property
    def version(self) -> str:
        """A value that changes when a game starts or ends. Any other change to a table raises the `staff_revision`."""
        return " ".join([self.match.pk, *(f"{game.started}/{game.snapshot['finished']}" for game in self.games)])

    @property
    def overtime(self) -> bool:
        """Whether time should be called here. In open play it never is: the last tables finish their games."""
        round_ = self.match.round
        return round_.overtime and not self.match.finished and not round_.stage.spec.has_queue

    @property
    def by_place(self) -> list[SeatView]:
        return sorted(
            self.seats,
            key=lambda seat: (seat.finish.place, self.seeds.get(seat.entry.pk, 0)) if seat.finish else (0, 0),
        )

    @property
    def seeds(self) -> dict[str, int]:
        """The seed numbers by entry id.

        They are given only in a bracket, where the better seed takes a shared place.
        """
        return self.match.round.stage.seed_numbers if self.match.key else {}

    @property
    def decided_by_seed(self) -> bool:
        places = [seat.finish.place for seat in self.seats if seat.finish and not seat.finish.forfeit]
        return bool(self.match.key) and len(set(places)) < len(places)


# One item holds all of a tournament's rounds, by number, so that a new version drops the past ones from memory.
_recent: VersionedCache[dict[int, list[TableView]]] = VersionedCache(16)


def tables_of(matches: QuerySet[Match], tournament: Tournament, entries_by_id: EntriesById) -> list[TableView]:
    seated, games, scale = defaultdict(list), defaultdict(list), tournament.scale
    for match_id, entry_id in Slot.objects.filter(match__in=matches).values_list("match_id", "entry_id"):
        if entry_id in entries_by_id:  # It is missing if it was entered and seated after `entries_by_id` was read.
            seated[match_id].append(entries_by_id[entry_id])
    columns = ("match_id", "game_id", "game__seq", "game__snapshot")
    for match_id, game_id, seq, snapshot in MatchGame.objects.filter(match__in=matches).values_list(*columns):
        games[match_id].append(Game(id=game_id, seq=seq, snapshot=snapshot))
    rounds = Prefetch("round", Round.objects.select_related("stage").defer(*BULKY))
    return [
        TableView(match, _seats(seated[match.pk], games[match.pk], scale), games[match.pk])
        for match in matches.prefetch_related(rounds).order_by("round__number", "wave", "at_table", "table")
    ]


def stage_tables(stage: Stage, progress: TournamentProgress, entries_by_id: EntriesById) -> list[TableView]:
    matches = Match.objects.filter(round__stage=stage, round__in=progress.published)
    return tables_of(matches, stage.tournament, entries_by_id)


def tables_in(round_: Round, entries_by_id: EntriesById) -> list[TableView]:
    return tables_of(round_.matches.all(), round_.tournament, entries_by_id)


def shown_tables(round_: Round, entries_by_id: EntriesById, *, cached: bool, whole: bool) -> list[TableView]:
    """Return a round's tables for a page. Open play has ever more, so it shows only the recent ones unless `whole`."""
    if round_.stage.spec.has_queue:
        return _recent_tables(round_, entries_by_id, None if whole else EARLIER_SHOWN)
    return cached_tables_in(round_, entries_by_id) if cached else tables_in(round_, entries_by_id)


def _recent_tables(round_: Round, entries_by_id: EntriesById, earlier: int | None) -> list[TableView]:
    """Return the latest game at each table, in the room's order, and then the earlier games, newest first."""
    matches = list(round_.matches.order_by("finished", "-table").values_list("pk", "at_table", "finished"))
    latest = {at_table: pk for pk, at_table, _finished in reversed(matches)}
    order = [pk for _at_table, pk in sorted(latest.items())]
    order += [pk for pk, at_table, finished in matches if latest[at_table] != pk and not finished]
    order += [pk for pk, at_table, finished in matches if latest[at_table] != pk and finished][:earlier]
    tables = tables_of(round_.matches.filter(pk__in=order), round_.tournament, entries_by_id)
    by_match = {table.match.pk: table for table in tables}
    return [by_match[pk] for pk in order]


def cached_tables_in(round_: Round, entries_by_id: EntriesById) -> list[TableView]:
    """Like `tables_in`, but cached for live pages.

    Call it inside a snapshot. While only play goes on, it reads again just the tables whose games have changed.
    """
    key = round_.tournament_id, get_language(), shows_hidden_surnames(entries_by_id)
    rounds = _recent.get_or_compute(key, entries_version(round_.tournament), dict)
    known = rounds.get(round_.number)
    tables = tables_in(round_, entries_by_id) if known is None else _reload_changed_tables(known, round_, entries_by_id)
    rounds[round_.number] = tables
    return tables


def _reload_changed_tables(tables: list[TableView], round_: Round, entries_by_id: EntriesById) -> list[TableView]:
    seqs = dict(MatchGame.objects.filter(match__round=round_).values_list("game_id", "game__seq"))
    moved = [table.match.pk for table in tables if any(game.seq != seqs[game.pk] for game in table.games)]
    fresh = tables_of(round_.matches.filter(pk__in=moved), round_.tournament, entries_by_id) if moved else []
    by_match = {table.match: table for table in fresh}
    return [by_match.get(table.match, table) for table in tables]


def _seats(entries: list[Entry], games: list[Game], scale: Scale) -> list[SeatView]:
    placing = series_placing((game.snapshot for game in games), scale)
    totals = scores([placing_of(game.snapshot) for game in games], scale) if len(games) > 1 else {}
    score = {entry: number(total) for entry, total in totals.items()}
    results = {
        finish.entry: (finish, number(points_for(finish, placing, scale)), number(win_share(finish, placing)))
        for finish in placing
    }
    return [
        SeatView(seat, entry, score.get(entry.pk), *results.get(entry.pk, ()))
        for seat, entry in zip(usual_seats(len(entries)), entries, strict=False)
    ]


def byes_of(round_: Round, entries_by_id: EntriesById) -> list[Entry]:
    byes = set(round_.slots.filter(match=None).values_list("entry_id", flat=True))
    return [entry for entry in entries_by_id.values() if entry.pk in byes]


def unseated(round_: Round, entries_by_id: EntriesById) -> list[Entry]:
    """Active entries with neither a table nor a bye: latecomers, and those who sit out."""
    placed = set(round_.slots.values_list("entry_id", flat=True))
    stage = round_.stage
    if not stage.spec.has_rounds:
        return []
    waiting = (entry for entry in entries_by_id.values() if entry.active and entry.pk not in placed)
    qualified = set(stage.seeds)
    return [entry for entry in waiting if not stage.closed or entry.pk in qualified]


@dataclass(frozen=True)
class Board:
    """One round as it is shown."""

    round: Round
    tables: list[TableView]
    byes: list[Entry]
    resting: list[Entry]

    @property
    def out(self) -> list[TableView]:
        """The tables that have no result yet."""
        return [table for table in self.tables if not table.match.finished]

    @property
    def scoring_byes(self) -> list[Entry]:
        return [entry for entry in self.byes if entry.scores_bye(self.round.stage, self.round.number)]

    @property
    def free(self) -> list[Entry]:
        """Those who have a round robin's free round."""
        return [entry for entry in self.byes if not entry.scores_bye(self.round.stage, self.round.number)]


def board_of(round_: Round, entries_by_id: EntriesById, *, cached: bool = False, whole: bool = False) -> Board:
    tables = shown_tables(round_, entries_by_id, cached=cached, whole=whole)
    return Board(round_, tables, byes_of(round_, entries_by_id), unseated(round_, entries_by_id))
