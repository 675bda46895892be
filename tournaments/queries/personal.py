"""What players' own pages show. The queries are the same few for one player or for a whole room."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from tournaments.models import Entry, Match, PlayerWarning, Report, Round, Slot, Stage, Tournament
from tournaments.queries.entries import EntriesById, cached_entries
from tournaments.queries.progress import TournamentProgress, progress_of
from tournaments.queries.stages import bracket_of
from tournaments.queries.standings import StoredRow
from tournaments.queries.tables import SeatView, TableView, tables_of
from tournaments.queries.warnings import warnings_by_entry


@dataclass
class PersonalPage:
    entry: Entry
    results: list[tuple[TableView, SeatView]] = field(default_factory=list)
    byes: list[Round] = field(default_factory=list)
    free_rounds: list[Round] = field(default_factory=list)
    warnings: list[PlayerWarning] = field(default_factory=list)
    # Where the player is now.
    round: Round | None = None
    table: TableView | None = None
    own: SeatView | None = None
    report: Report | None = None
    table_busy: bool = False  # Whether an earlier wave is still playing at that table.
    called: bool = False  # Whether a referee was called to that table.
    passed_up: bool = False  # Whether that call was passed to the head referees and the desk.
    withdrawn_round: int | None = None  # The round in which they had a table, if it is a draft again.
    reseated: bool = False  # Whether the table that they had in this round was changed.
    in_open_play: bool = False  # Whether open play is on, and they can take part in it.
    waiting_number: int | None = None
    final_place: int | None = None
    behind_on: str | None = None  # "lot" or "seed", if that has ranked them below others who share the final place.
    field_size: int = 0  # The number of players in the final standings.

    def results_in(self, round_: Round) -> list[tuple[TableView, SeatView]]:
        return [(table, own) for table, own in self.results if table.match.round == round_]

    @property
    def alert(self) -> str:
        """What the player must be told even if they are not looking, or nothing. A change in it is what alerts them."""
        if self.withdrawn_round:
            return _("Round %(round)s has been taken back. Please wait.") % {"round": self.withdrawn_round}
        if not (self.table and self.own and self.entry.active) or self.own.finish:
            return ""
        match = self.table.match
        if match.round.stage.spec.has_queue:  # The game's number tells it from an earlier one at the same seat.
            game = {"game": len(self.results_in(match.round)), "table": match.at_table, "seat": self.own.seat}
            return _("Go to table %(table)s · Game %(game)s, seat %(seat)s") % game
        values = {"round": match.round.number, "table": match.at_table, "seat": self.own.seat}
        if self.table_busy:
            return _("Table %(table)s once it is free · Round %(round)s, seat %(seat)s") % values
        return _("Go to table %(table)s · Round %(round)s, seat %(seat)s") % values


@dataclass(frozen=True)
class StageRank:
    stage: Stage
    rank: int
    points: float


@dataclass(frozen=True)
class Rank:
    overall_place: int | None  # Only where it says more than the rank in a stage.
    stages: list[StageRank]
    stage: Stage  # The stage in play, which tells whether those ranks are from an earlier one.
    cut: str | None  # A `CutStatus`, or "missed" once the next stage has begun without them.


def personal_pages(
    tournament: Tournament,
    progress: TournamentProgress,
    entries_by_id: EntriesById,
    entry_ids: Collection[str],
    rounds: Sequence[Round],
) -> dict[str, PersonalPage]:
    """Build these entries' pages, with their results in `rounds`.

    The rounds in `progress.shown_rounds` are enough to tell where a player sits.
    """
    pages = {entry_id: PersonalPage(entries_by_id[entry_id], round=progress.current) for entry_id in entry_ids}
    _add_results(pages, tournament, entries_by_id, rounds)
    shown_rounds, warnings = set(progress.shown_rounds), warnings_by_entry(tournament)
    for page in pages.values():
        page.warnings = warnings.get(page.entry.pk, [])
        _choose_table(page, shown_rounds)
        page.in_open_play = page.entry.coming and _is_open_play_for(page.entry, progress)
    _add_busy_tables(pages.values(), progress)
    _add_reports_and_calls(pages.values(), tournament)
    if not tournament.begun:
        _add_waiting_numbers(pages, entries_by_id)
    if tournament.status == Tournament.Status.FINISHED:
        _add_final_places(pages, tournament)
    else:
        _add_changed_tables(pages, tournament, progress)
    return pages


def current_pages(tournament: Tournament, entry_ids: Collection[str]) -> dict[str, PersonalPage]:
    """Build the pages of those who are still entered, with only what tells where they sit. Call it in a snapshot."""
    progress, entries_by_id = progress_of(tournament), cached_entries(tournament)
    return personal_pages(tournament, progress, entries_by_id, entries_by_id.keys() & entry_ids, progress.shown_rounds)


def _add_results(
    pages: dict[str, PersonalPage], tournament: Tournament, entries_by_id: EntriesById, rounds: Sequence[Round]
) -> None:
    by_id = {round_.pk: round_ for round_ in rounds}
    slots = Slot.objects.filter(entry__in=list(pages), round__in=list(by_id)).order_by("round")
    match_ids = set()
    for entry_id, round_id, match_id in slots.values_list("entry_id", "round_id", "match_id"):
        page, round_ = pages[entry_id], by_id[round_id]
        if match_id:
            match_ids.add(match_id)
        elif page.entry.scores_bye(round_.stage, round_.number):
            page.byes.append(round_)
        else:
            page.free_rounds.append(round_)
    tables = tables_of(Match.objects.filter(pk__in=match_ids), tournament, entries_by_id)
    for table in sorted(tables, key=lambda table: (table.match.round.number, table.match.table)):
        for seat in table.seats:
            if seat.entry.pk in pages:
                pages[seat.entry.pk].results.append((table, seat))


def _choose_table(page: PersonalPage, shown_rounds: set[Round]) -> None:
    """Show the first table that the player has still to play, or else the last one played."""
    current = [(table, own) for table, own in page.results if table.match.round in shown_rounds]
    unplayed = [(table, own) for table, own in current if not own.finish]
    if current:
        table, page.own = unplayed[0] if unplayed else current[-1]
        page.table, page.round = table, table.match.round


def _is_open_play_for(entry: Entry, progress: TournamentProgress) -> bool:
    if not (progress.current and progress.current.stage.spec.has_queue and progress.in_play):
        return False
    return not progress.stage.closed or entry.pk in progress.stage.seed_numbers


def _add_busy_tables(pages: Collection[PersonalPage], progress: TournamentProgress) -> None:
    later_waves = [(page, page.table.match) for page in pages if page.table and page.table.match.wave > 1]
    if not later_waves:
        return
    unfinished = Match.objects.filter(round__in=progress.in_play, finished=False).order_by("-round__number", "-wave")
    playing_at = dict(unfinished.values_list("at_table", "pk"))  # The earliest comes last, and so stays.
    for page, match in later_waves:
        page.table_busy = playing_at.get(match.at_table, match.pk) != match.pk


def _add_reports_and_calls(pages: Collection[PersonalPage], tournament: Tournament) -> None:
    reports = {report.game_id: report for report in Report.objects.filter(game__tournament=tournament)}
    calls = dict(tournament.calls.values_list("match_id", "passed_up"))
    for page in pages:
        if page.table:
            page.called, page.passed_up = page.table.match.pk in calls, calls.get(page.table.match.pk, False)
            if page.table.game and not page.table.match.finished:
                page.report = reports.get(page.table.game.pk)


def _add_changed_tables(pages: dict[str, PersonalPage], tournament: Tournament, progress: TournamentProgress) -> None:
    since = progress.shown_rounds[0].number if progress.shown_rounds else 1
    void = tournament.games.filter(match=None, number=1, round_number__gte=since)
    for number, table, players in void.values_list("round_number", "table", "game__snapshot__players"):
        for page in (pages[entry_id] for entry_id in players.values() if entry_id in pages):
            if number == progress.next_number and not progress.in_play:
                page.withdrawn_round = number
            elif page.round and page.round.number == number:
                page.reseated = page.reseated or _waits_at_changed_table(page, page.round, table)


def _waits_at_changed_table(page: PersonalPage, round_: Round, table: int) -> bool:
    if page.own and page.own.finish:
        return False
    return not round_.stage.spec.has_queue or bool(page.table and page.table.match.table == table)


def _add_waiting_numbers(pages: dict[str, PersonalPage], entries_by_id: EntriesById) -> None:
    waiting = [entry.pk for entry in entries_by_id.values() if entry.status == Entry.Status.WAITING]
    for number, entry_id in enumerate(waiting, start=1):
        if entry_id in pages:
            pages[entry_id].waiting_number = number


def _add_final_places(pages: dict[str, PersonalPage], tournament: Tournament) -> None:
    rows = _all_rows(tournament, None)
    for row in (row for row in rows if row["entry"] in pages):
        pages[row["entry"]].final_place, pages[row["entry"]].field_size = row["place"], len(rows)
        if row["rank"] != row["place"]:
            pages[row["entry"]].behind_on = row["behind_on"]


def ranks_of(tournament: Tournament, progress: TournamentProgress, entry_ids: Collection[str]) -> dict[str, Rank]:
    stages: dict[str, list[StageRank]] = defaultdict(list)
    places: dict[str, int] = {}
    cut: dict[str, str | None] = {}
    for stage in progress.begun:
        if not stage.is_bracket:
            for row in _rows(tournament, stage, entry_ids):
                cut[row["entry"]] = _cut_status(row, stage, progress)
                if row["played"] or row["points"]:
                    stages[row["entry"]].append(StageRank(stage, row["rank"], row["points"]))
    if progress.stage.is_bracket or len(progress.begun) > 1:
        places = {row["entry"]: row["place"] for row in _rows(tournament, None, entry_ids) if row["played"]}
    if progress.stage.is_bracket and progress.in_play:  # Whoever is still in a bracket has no place yet.
        open_tables = (table for table in bracket_of(progress.stage, tournament).values() if not table.settled)
        still_in = {slot for table in open_tables for slot in table.slots}
        places = {entry_id: place for entry_id, place in places.items() if entry_id not in still_in}
    return {
        entry_id: Rank(places.get(entry_id), stages[entry_id], progress.stage, cut.get(entry_id))
        for entry_id in entry_ids
    }


def _cut_status(row: StoredRow, stage: Stage, progress: TournamentProgress) -> str | None:
    following = progress.stage_after(stage)
    if following is None or following not in progress.begun:
        return row.get("cut")
    missed = following.players and row["entry"] not in following.seed_numbers
    return "missed" if missed and progress.status == Tournament.Status.RUNNING else None


def _rows(tournament: Tournament, stage: Stage | None, entry_ids: Collection[str]) -> list[StoredRow]:
    return [row for row in _all_rows(tournament, stage) if row["entry"] in entry_ids]


def _all_rows(tournament: Tournament, stage: Stage | None) -> list[StoredRow]:
    return tournament.standings.filter(stage=stage).values_list("rows", flat=True).first() or []
