"""What has happened in a stage, in the pure core's terms."""

from collections import defaultdict
from fractions import Fraction

from django.db.models import QuerySet

from gameplay.rules.codec import Json
from tournaments.formats.scoring import Finish, Placing
from tournaments.formats.seating import Seating
from tournaments.formats.standings import Entrant, Record, Row, standings, tally
from tournaments.models import Entry, MatchGame, Round, Slot, Stage, Tournament


def placing_of(snapshot: Json) -> Placing:
    """A finished game's players, best first."""
    counts = snapshot["cards_left"]
    finishes = (
        Finish(
            entry, snapshot["places"][seat], seat in snapshot["forfeits"], (counts[seat],) if counts else ()
        )
        for seat, entry in sorted(snapshot["players"].items())
    )
    return tuple(sorted(finishes, key=lambda finish: finish.place))


def placings(games: QuerySet[MatchGame]) -> dict[str, Placing]:
    """By match id, for the matches of these games that are decided."""
    return {
        match_id: placing_of(snapshot)
        for match_id, snapshot in games.values_list("match_id", "game__snapshot")
        if snapshot["finished"]
    }


def record_of(stage: Stage) -> Record:
    byes = Slot.objects.filter(round__stage=stage, round__status__in=Round.PUBLIC, match=None)
    return Record(
        list(placings(MatchGame.objects.filter(match__round__stage=stage)).values()),
        list(byes.values_list("entry_id", flat=True)),
        [(entry, Fraction(points)) for entry, points in stage.adjustments.values_list("entry_id", "points")],
    )


def points_in(stage: Stage, tournament: Tournament, entry_ids: list[str]) -> dict[str, Fraction]:
    tallies = tally(entry_ids, record_of(stage), tournament.scale)
    return {entry: tallies[entry].points for entry in entry_ids}


def fresh_standings(stage: Stage, tournament: Tournament) -> list[Row]:
    entrants = [
        Entrant(entry_id, lot, status == Entry.Status.DISQUALIFIED)
        for entry_id, lot, status in tournament.entries.values_list("pk", "lot", "status")
    ]
    return standings(entrants, record_of(stage), tournament.scale, tournament.tiebreaks)


def tables_by_round(slots: QuerySet[Slot]) -> dict[int, dict[int | None, list[str]]]:
    """Round → table → entries in seat order. The byes are at table None."""
    rounds: dict[int, dict[int | None, list[str]]] = defaultdict(lambda: defaultdict(list))
    columns = ("round__number", "match__table", "entry_id")
    for number, table, entry in slots.order_by(*columns[:2], "position", "entry_id").values_list(*columns):
        rounds[number][table].append(entry)
    return rounds


def seatings(slots: QuerySet[Slot]) -> list[Seating]:
    return [
        Seating(
            tuple(tuple(entries) for table, entries in tables.items() if table), tuple(tables.get(None, ()))
        )
        for tables in tables_by_round(slots).values()
    ]


def history_before(round_: Round) -> list[Seating]:
    """Earlier stages count too: people remember whom they have met."""
    return seatings(
        Slot.objects.filter(round__tournament=round_.tournament_id, round__number__lt=round_.number)
    )
