"""A circuit's ranking, from the standings of its leagues' nights as they are now. It is never stored."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from django.utils.translation import get_language

from tournaments.circuits.queries.members import LeagueResults, Member, cached_results, id_in, member_of
from tournaments.circuits.queries.people import hides_name, people_of
from tournaments.circuits.queries.versions import version_of
from tournaments.formats.circuits import allocate_places, by_person, field_factor, with_ties_by_lot
from tournaments.formats.names import Person
from tournaments.formats.seasons import Night, Outcome, SeasonRow, season_table
from tournaments.leagues.queries.seasons import rules_of
from tournaments.models import Circuit, Player, Tournament, Visibility
from tournaments.queries.directory import labels_in_order
from tournaments.queries.standings import number
from tournaments.runtime.caching import VersionedCache


@dataclass(frozen=True)
class CircuitNight:
    id: str
    tournament: Tournament
    member: Member
    outcomes: Sequence[Outcome]
    weight: Fraction
    factor: Fraction  # The weight, after the size of the field. The night counts if this is not 0.

    @property
    def shown_factor(self) -> float:
        return number(self.factor)

    @property
    def players(self) -> int:
        return len(self.outcomes)

    @property
    def tournament_id(self) -> str | None:
        public = self.member.league_id and self.tournament.visibility == Visibility.PUBLIC
        return self.tournament.pk if public else None


@dataclass(frozen=True)
class Score:
    night: CircuitNight
    score: float
    dropped: bool


@dataclass(frozen=True)
class Row:
    """One person.

    If one league hides their name and another does not, `leagues`, `scores` and `place_of` are left empty. They would
    lead from the alias to the other league's results, and so to the name.
    """

    id: str
    rank: int
    place: int
    name: str
    points: float
    records: Sequence[Player]  # The first one gives the name.
    leagues: Sequence[Member]  # The one in which they played most comes first.
    scores: Sequence[Score]
    declined: bool
    qualified: bool = False
    place_of: Member | None = None  # The league whose qualifying place they take.

    @property
    def member_ids(self) -> list[str]:
        return [member.id for member in self.leagues]

    @property
    def erased(self) -> bool:
        return self.records[0].erased

    @property
    def shown_records(self) -> Sequence[Player]:
        return self.records[:1] if hides_name(self.records) else self.records


@dataclass(frozen=True)
class Ranking:
    members: list[Member]  # Those that count.
    nights: list[CircuitNight]
    rows: list[Row]

    @property
    def current(self) -> bool:
        return all(night.tournament.standings_current for night in self.nights if night.tournament.begun)

    @property
    def qualified(self) -> list[Row]:
        return [row for row in self.rows if row.qualified]

    def rows_by_record(self) -> dict[str | None, Row]:
        return {record.pk: row for row in self.rows for record in row.records}


_rankings: VersionedCache[Ranking] = VersionedCache(16)


def cached_ranking(circuit: Circuit) -> Ranking:
    """Like `ranking_of`, for a read. Call it inside a snapshot."""
    key = circuit.pk, get_language()
    return _rankings.get_or_compute(key, version_of(circuit.pk), lambda: ranking_of(circuit))


def ranking_of(circuit: Circuit, read: Callable[[Circuit, str], LeagueResults] = cached_results) -> Ranking:
    members = {each.league_id: member_of(circuit, each) for each in circuit.members.select_related("league")}
    results = {member: read(circuit, league_id) for league_id, member in members.items() if member.counts}
    nights = _nights(circuit, results)
    counted = {night.id: night for night in nights if night.factor}
    records = {
        outcome.player: results[night.member].players[outcome.player]
        for night in counted.values()
        for outcome in night.outcomes
    }
    rows = _with_places(circuit, _rows(circuit, counted, records), list(results))
    return Ranking(list(results), nights, [_without_leagues_if_hidden(row) for row in rows])


def _nights(circuit: Circuit, results: Mapping[Member, LeagueResults]) -> list[CircuitNight]:
    """A league's own weights are for its season. Only its 0, as of a final, carries over."""
    weights, nights = dict(circuit.weights.values_list("night", "weight")), []
    for member, league in results.items():
        for night in league.nights:
            outcomes = [each for each in league.outcomes.get(night.pk, []) if each.player in league.players]
            weight = Fraction(weights.get(night.pk, 1 if night.weight else 0))
            factor = weight * field_factor(len(outcomes), circuit.min_players, circuit.full_field)
            nights.append(CircuitNight(id_in(circuit, night.pk), night, member, outcomes, weight, factor))
    return sorted(nights, key=lambda night: (night.tournament.date, night.tournament.created_at))


def _rows(circuit: Circuit, nights: Mapping[str, CircuitNight], records: Mapping[str, Player]) -> list[Row]:
    people = {id_in(circuit, own[0].pk): own for own in people_of(circuit, records)}
    person_of = {record.pk: person for person, own in people.items() for record in own}
    scored = {key: by_person(Night(night.factor, night.outcomes), person_of) for key, night in nights.items()}
    declined = {person_of.get(pk) for pk in circuit.declined.values_list("pk", flat=True)}
    table = with_ties_by_lot(season_table(scored, rules_of(circuit)))
    return _with_distinct_names([_row(line, people[line.player], nights, line.player in declined) for line in table])


def _row(line: SeasonRow, records: list[Player], nights: Mapping[str, CircuitNight], declined: bool) -> Row:
    scores = [Score(nights[key], number(score), key in line.dropped) for key, score in line.scores.items()]
    leagues = [member for member, _nights in Counter(score.night.member for score in scores).most_common()]
    name, points = records[0].label, number(line.points)
    return Row(line.player, line.rank, line.place, name, points, records, leagues, scores, declined)


def _with_distinct_names(rows: list[Row]) -> list[Row]:
    """Add their league to the names of namesakes, or else a number that does not change with their rank."""
    oldest_first = sorted(rows, key=lambda row: (row.records[0].created_at, row.id))
    people = [Person(row.name, club=_league_of_name(row)) for row in oldest_first]
    names = dict(zip((row.id for row in oldest_first), labels_in_order(people), strict=True))
    return [replace(row, name=names[row.id]) for row in rows]


def _league_of_name(row: Row) -> str:
    own = (score.night for score in row.scores if score.night.tournament.league_id == row.records[0].league_id)
    return next(own).member.name


def _with_places(circuit: Circuit, rows: list[Row], members: list[Member]) -> list[Row]:
    candidates = {row.id: [each.id for each in row.leagues] for row in rows if not (row.declined or row.erased)}
    places = allocate_places(candidates, {member.id: member.places for member in members}, circuit.ranking_places)
    by_id: dict[str | None, Member] = {member.id: member for member in members}
    return [
        replace(row, qualified=True, place_of=by_id.get(places[row.id])) if row.id in places else row for row in rows
    ]


def _without_leagues_if_hidden(row: Row) -> Row:
    return replace(row, leagues=(), scores=(), place_of=None) if hides_name(row.records) else row
