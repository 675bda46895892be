"""Stored standings, joined with names."""

from dataclasses import asdict
from fractions import Fraction

from gameplay.rules.codec import Json
from tournaments.formats.standings import Row
from tournaments.models import Stage, Standings, Tournament
from tournaments.queries.records import fresh_standings
from tournaments.queries.roll import Roll


def number(value: Fraction) -> int | float:
    """For showing. Players are ordered before this, by the exact values."""
    return int(value) if value.denominator == 1 else float(value)


def row_to_json(row: Row) -> Json:
    tiebreaks = {name: None if figure is None else number(figure) for name, figure in row.tiebreaks.items()}
    return {
        **asdict(row),
        "points": number(row.points),
        "average": number(row.average),
        "tiebreaks": tiebreaks,
    }


def fresh_rows(tournament: Tournament) -> dict[Stage, list[Json]]:
    return {
        stage: list(map(row_to_json, fresh_standings(stage, tournament))) for stage in tournament.stages.all()
    }


def stored_rows(tournament: Tournament) -> dict[Stage, list[Json]]:
    stored = Standings.objects.filter(stage__tournament=tournament).select_related("stage")
    return {standings.stage: standings.rows for standings in stored.order_by("stage__number")}


def overall(by_stage: dict[Stage, list[Json]]) -> list[Json]:
    """Everyone once: by the stage reached, then by the result in it."""
    rows: dict[str, Json] = {}
    for stage in reversed(by_stage):
        place = last_place = 0
        for row in by_stage[stage]:
            if row["entry"] not in rows:
                place = place if row["place"] == last_place else len(rows) + 1
                rows[row["entry"]] = {**row, "rank": len(rows) + 1, "place": place, "stage": stage.number}
                last_place = row["place"]
    return list(rows.values())


def standings_of(tournament: Tournament, roll: Roll, stage: Stage | None = None) -> list[Json]:
    by_stage = stored_rows(tournament)
    rows = overall({stage: by_stage.get(stage, [])} if stage else by_stage)
    return [
        {
            **row,
            "name": entry.player.name,
            "label": entry.label,
            "status": entry.status,
            "tiebreaks": {**row["tiebreaks"], "lot": entry.lot},
        }
        for row in rows
        if (entry := roll.get(row["entry"]))
    ]


def champion(tournament: Tournament, rows: list[Json]) -> Json | None:
    """Nobody, if the leader is disqualified or everybody forfeited."""
    if tournament.status != Tournament.Status.FINISHED or not tournament.standings_current or not rows:
        return None
    return rows[0] if rows[0]["status"] != "disqualified" and rows[0]["points"] > 0 else None
