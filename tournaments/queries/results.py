"""Reading results and seatings into the types that `tournaments.formats` works with."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict
from fractions import Fraction

from django.db.models import QuerySet

from gameplay.rules.cards import STACK
from gameplay.rules.codec import Json, Snapshot
from tournaments.formats.scoring import Finish, Placing, Scale
from tournaments.formats.seating import Seating
from tournaments.formats.series import match_placing
from tournaments.formats.standings import Record, tally
from tournaments.models import MatchGame, Round, Slot, Stage, Tournament


def placing_of(snapshot: Snapshot) -> Placing:
    """Return a game's finishes, best first. It is empty until the game is finished."""
    places = snapshot["places"] or {}
    finishes = (_finish(snapshot, seat, places[seat]) for seat in sorted(places))
    return tuple(sorted(finishes, key=lambda finish: finish.place))


def finishes_json(snapshot: Snapshot) -> list[Json]:
    return [asdict(finish) for finish in placing_of(snapshot)]


def _finish(snapshot: Snapshot, seat: str, place: int) -> Finish:
    forfeit, counts = seat in snapshot["forfeits"], snapshot["cards_left"]
    # A forfeit keeps its last count, which may even be the 0 of a mistaken win. It must not help a tie-break.
    cards_left = (max(counts[seat], STACK if forfeit else 0),) if counts else ()
    return Finish(snapshot["players"][seat], place, forfeit, cards_left)


def series_placing(snapshots: Iterable[Snapshot], scale: Scale) -> Placing:
    return match_placing([placing_of(snapshot) for snapshot in snapshots], scale)


def placings(games: QuerySet[MatchGame], scale: Scale, by: str = "match_id") -> dict[str, Placing]:
    """Return the placing of each decided match among these games, keyed by the field `by`."""
    snapshots = defaultdict(list)
    for match, snapshot in games.values_list(by, "game__snapshot"):
        snapshots[match].append(snapshot)
    return {match: placing for match in snapshots if (placing := series_placing(snapshots[match], scale))}


def record_of(stage: Stage, tournament: Tournament) -> Record:
    byes = Slot.objects.filter(round__stage=stage, round__status__in=Round.PUBLIC, match=None)
    byes = byes.select_related("entry", "round")
    return Record(
        list(placings(MatchGame.objects.filter(match__round__stage=stage), tournament.scale).values()),
        [slot.entry_id for slot in byes if slot.entry.scores_bye(stage, slot.round.number)],
        [(entry, Fraction(points)) for entry, points in stage.adjustments.values_list("entry_id", "points")],
        stage.table_size,
        round_robin=stage.spec.until_all_have_met,
    )


def points_in(stage: Stage, tournament: Tournament, entry_ids: list[str]) -> dict[str, Fraction]:
    tallies = tally(entry_ids, record_of(stage, tournament), tournament.scale)
    return {entry: tallies[entry].points for entry in entry_ids}


def tables_by_round(slots: QuerySet[Slot]) -> dict[int, dict[int | None, list[str]]]:
    """Return entry ids in seat order, by round number and then by table. The byes are under table None."""
    rounds: dict[int, dict[int | None, list[str]]] = defaultdict(lambda: defaultdict(list))
    columns = ("round__number", "match__table", "entry_id")
    for number, table, entry in slots.order_by(*columns[:2], "position", "entry_id").values_list(*columns):
        rounds[number][table].append(entry)
    return rounds


def seatings(slots: QuerySet[Slot]) -> list[Seating]:
    return [
        Seating(tuple(tuple(entries) for table, entries in tables.items() if table), tuple(tables.get(None, ())))
        for tables in tables_by_round(slots).values()
    ]


def history_before(round_: Round) -> list[Seating]:
    return seatings(Slot.objects.filter(round__tournament=round_.tournament_id, round__number__lt=round_.number))
