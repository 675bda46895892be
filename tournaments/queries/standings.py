"""Stored standings, joined with names."""

from fractions import Fraction
from itertools import groupby
from typing import NotRequired, TypedDict, cast

from tournaments.formats.cut import CutStatus
from tournaments.formats.standings import Entrant, Record, Row, standings
from tournaments.models import Entry, Stage, Tournament
from tournaments.queries.cut import cut_statuses
from tournaments.queries.entries import EntriesById
from tournaments.queries.progress import TournamentProgress, progress_of
from tournaments.queries.stages import fresh_standings


class StoredRow(TypedDict):
    """One row of `Standings.rows`. It is `formats.standings.Row` in JSON, so its keys cannot be renamed."""

    entry: str
    rank: int
    place: int
    points: float
    played: int
    average: float
    tiebreaks: dict[str, float | None]
    behind_on: str | None
    can_win: bool
    group: int | None
    skipped: list[str]
    stage: NotRequired[int | None]  # In the overall standings, the last stage that the player reached.
    cut: NotRequired[CutStatus]  # Only in the current stage, if a cut follows it.


class NamedRow(StoredRow):
    name: str
    label: str
    club: str
    category: str
    status: str


def number(value: Fraction) -> int | float:
    """Convert a fraction for display. Players are ranked before this, by the exact values."""
    return int(value) if value.denominator == 1 else float(value)


def row_to_json(row: Row) -> StoredRow:
    tiebreaks = {name: None if figure is None else number(figure) for name, figure in row.tiebreaks.items()}
    figures = {"points": number(row.points), "average": number(row.average), "tiebreaks": tiebreaks}
    return cast(StoredRow, {**vars(row), **figures, "skipped": list(row.skipped)})


def fresh_rows(tournament: Tournament) -> dict[Stage | None, list[StoredRow]]:
    """Compute the standings of each stage that has begun. The overall standings are under None."""
    entries = list(tournament.entries.exclude(status__in=Entry.ABSENT).values_list("pk", "lot", "status"))
    disqualified = {entry for entry, _, status in entries if status == Entry.Status.DISQUALIFIED}
    progress = progress_of(tournament)
    stages = progress.begun or [stage for stage in progress.stages[:1] if not stage.closed]
    rows: dict[Stage | None, list[StoredRow]] = {
        stage: _stage_rows(stage, tournament, progress, disqualified) for stage in stages
    }
    ranked = {row["entry"] for stage in stages for row in rows[stage]}
    others = [Entrant(entry, lot) for entry, lot, _ in entries if entry not in ranked]
    absent = standings(others, Record(), tournament.scale, ())
    tiers = [(stage.number, rows[stage]) for stage in reversed(stages)]
    return {**rows, None: _overall([*tiers, (1, list(map(row_to_json, absent)))], disqualified)}


def _stage_rows(
    stage: Stage, tournament: Tournament, progress: TournamentProgress, disqualified: set[str]
) -> list[StoredRow]:
    rows = fresh_standings(stage, tournament, disqualified)
    cut = cut_statuses(tournament, progress, rows) if stage == progress.stage else {}
    return [{**row_to_json(row), "cut": cut[row.entry]} if row.entry in cut else row_to_json(row) for row in rows]


def _overall(tiers: list[tuple[int, list[StoredRow]]], disqualified: set[str]) -> list[StoredRow]:
    """Rank every player once, by the stage reached and then by the result in it. The disqualified come last."""
    best: dict[str, tuple[int, StoredRow]] = {}
    for tier, (stage, rows) in enumerate(tiers):
        for row in rows:
            best.setdefault(row["entry"], (tier, {**row, "stage": stage}))
    listed: list[StoredRow] = []
    ordered = sorted(best.values(), key=lambda found: found[1]["entry"] in disqualified)
    for _, level in groupby(ordered, key=lambda found: (found[0], found[1]["place"])):
        place = len(listed) + 1
        listed += [{**row, "rank": rank, "place": place} for rank, (_, row) in enumerate(level, start=place)]
    return listed


def stored_rows(tournament: Tournament) -> dict[Stage | None, list[StoredRow]]:
    return {stored.stage: stored.rows for stored in tournament.standings.select_related("stage")}


def standings_of(tournament: Tournament, entries_by_id: EntriesById, stage: Stage | None = None) -> list[NamedRow]:
    rows: list[StoredRow] = tournament.standings.filter(stage=stage).values_list("rows", flat=True).first() or []
    return [
        {
            "stage": stage.number if stage else None,
            **row,
            "name": entry.player.shown.name,
            "label": entry.label,
            "club": entry.shown_club,
            "category": entry.category,
            "status": entry.status,
            "tiebreaks": {**row["tiebreaks"], "lot": entry.lot},
        }
        for row in rows
        if (entry := entries_by_id.get(row["entry"]))
    ]


def qualifiers(stage: Stage, progress: TournamentProgress, rows: list[NamedRow]) -> set[str]:
    """Return a stage's players or, if it has not begun, those who would qualify by `rows` of the stage before."""
    if stage in progress.begun:
        return set(stage.seeds)
    return set([row["entry"] for row in rows if row["status"] == "active"][: stage.players])


def champion(tournament: Tournament, rows: list[NamedRow]) -> NamedRow | None:
    """Return the winner of a finished tournament.

    There is none if the leader is disqualified or everybody forfeited.
    """
    if tournament.status != Tournament.Status.FINISHED or not tournament.standings_current or not rows:
        return None
    return rows[0] if rows[0]["status"] != "disqualified" and rows[0]["can_win"] else None


def podium(tournament: Tournament, entries_by_id: EntriesById) -> list[NamedRow]:
    """Return the champion and whoever else is placed in the first three. It is empty while there is no champion."""
    finished = tournament.status == Tournament.Status.FINISHED
    return podium_of(tournament, standings_of(tournament, entries_by_id) if finished else [])


def podium_of(tournament: Tournament, rows: list[NamedRow]) -> list[NamedRow]:
    placed = [row for row in rows if row["place"] <= 3 and row["status"] != "disqualified" and row["played"]]
    if not champion(tournament, rows):
        return []
    return [rows[0], *(row for row in placed if row is not rows[0])][:4]
