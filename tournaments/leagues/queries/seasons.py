"""A season's table, from its nights' standings as they are now."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain

from django.db.models import QuerySet

from tournaments.formats.seasons import Night, Outcome, SeasonRow, SeasonRules, season_table
from tournaments.models import Entry, Player, Season, Standings, Tournament
from tournaments.models.leagues import RankingRules
from tournaments.queries.directory import by_date, counted_tournaments, directory_of, league_revision
from tournaments.queries.entries import load_entries
from tournaments.queries.ratings import nights_of
from tournaments.queries.standings import NamedRow, fresh_rows, number, podium
from tournaments.runtime.caching import VersionedCache


@dataclass(frozen=True)
class Cell:
    night: Tournament
    score: float | None
    dropped: bool
    earned: float | None  # The score with the points for coming.


@dataclass(frozen=True)
class Line:
    rank: int
    place: int
    player: Player
    points: float
    cells: list[Cell]
    attendance_points: float


@dataclass(frozen=True)
class SeasonTable:
    nights: list[Tournament]  # Only those that have begun and count towards the season.
    lines: list[Line]

    @property
    def current(self) -> bool:
        return all(night.standings_current for night in self.nights)


_recent: VersionedCache[dict[str, Line]] = VersionedCache(8)


def table_of(season: Season) -> SeasonTable:
    counting = counted_tournaments(season.league).filter(season=season, weight__gt=0, cancelled=False)
    nights = list(counting.exclude(status=Tournament.Status.OPEN))
    outcomes, rules = outcomes_of(nights), rules_of(season)
    rows = season_table({night.pk: Night(Fraction(night.weight), outcomes[night.pk]) for night in nights}, rules)
    players = directory_of(season.league)
    return SeasonTable(nights, [_line(row, players[row.player], nights) for row in rows if row.player in players])


def rules_of(stored: RankingRules) -> SeasonRules:
    place_points = [Fraction(str(points)) for points in stored.place_points]
    return SeasonRules(stored.scoring, place_points, stored.best_nights, Fraction(stored.attendance_points))


def cached_lines(season: Season) -> dict[str, Line]:
    """Return the table's lines by player id, computed once for a whole room of personal pages."""
    version = league_revision(season.league_id)
    return _recent.get_or_compute(season.pk, version, lambda: {line.player.pk: line for line in table_of(season).lines})


def finals_of(season: Season) -> QuerySet[Tournament]:
    return by_date(season.nights.filter(is_final=True, cancelled=False))


def podium_of(season: Season) -> list[NamedRow]:
    """Return the podium of the season's final. If there are several, the latest finished one counts."""
    final = finals_of(season).filter(visibility__in=season.league.counted, status=Tournament.Status.FINISHED).last()
    return podium(final, load_entries(final)) if final else []


def _line(row: SeasonRow, player: Player, nights: list[Tournament]) -> Line:
    scores = {night: number(score) for night, score in row.scores.items()}
    earned = {night: number(score + row.attendance_points.get(night, 0)) for night, score in row.scores.items()}
    cells = [Cell(night, scores.get(night.pk), night.pk in row.dropped, earned.get(night.pk)) for night in nights]
    return Line(
        row.rank, row.place, player, number(row.points), cells, number(sum(row.attendance_points.values(), Fraction(0)))
    )


def outcomes_of(nights: list[Tournament], recount: Sequence[Tournament] = ()) -> dict[str, list[Outcome]]:
    """Return each night's outcomes, by the night's id. A player who only forfeited is left out as a no-show.

    The standings of the nights in `recount` are computed, and not read as they were stored.
    """
    games = [(night.id, game) for night in nights_of(nights) for game in night.games]
    played = {(night, finish.entry) for night, game in games for finish in game if not finish.forfeit}
    points: dict[str, Fraction] = defaultdict(Fraction)
    places: dict[str, int] = {}
    stored = Standings.objects.filter(tournament__in=nights).exclude(tournament__in=recount)
    fresh = [each for night in recount for each in fresh_rows(night).items()]
    for stage, rows in chain(stored.values_list("stage", "rows"), fresh):
        for row in rows:
            if stage is None:
                places[row["entry"]] = row["place"]
            else:
                points[row["entry"]] += Fraction(row["points"]).limit_denominator()
    outcomes = defaultdict(list)
    entries = Entry.objects.filter(tournament__in=nights).order_by("lot", "pk")
    for entry, night, player, status in entries.values_list("pk", "tournament", "player", "status"):
        if (night, player) in played and entry in places:
            outcomes[night].append(Outcome(player, places[entry], points[entry], status == Entry.Status.DISQUALIFIED))
    return outcomes
