"""A season's table, from the results of its nights."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby


@dataclass(frozen=True)
class Outcome:
    """How somebody who played a game finished a night."""

    player: str
    place: int  # in the night's standings, where those who played no game may be listed too
    points: Fraction
    disqualified: bool = False


@dataclass(frozen=True)
class Night:
    weight: Fraction
    outcomes: Sequence[Outcome]


@dataclass(frozen=True)
class SeasonRules:
    scoring: str = "share"
    place_points: Sequence[Fraction] = ()
    best_nights: int | None = None
    attendance_points: Fraction = Fraction(0)  # Every night played earns them, also one that is dropped.


@dataclass(frozen=True)
class SeasonRow:
    player: str
    rank: int  # strict, for seeding
    place: int  # shared by equal totals
    points: Fraction
    scores: Mapping[str, Fraction]  # by night
    dropped: frozenset[str]
    attendance_points: Mapping[str, Fraction]  # By night. They are included in `points`.


def night_scores(night: Night, rules: SeasonRules) -> dict[str, Fraction]:
    field = len(night.outcomes)
    return {
        outcome.player: Fraction(0) if outcome.disqualified else night.weight * _score(outcome, place, field, rules)
        for place, outcome in _with_places(night.outcomes)
    }


def _with_places(outcomes: Sequence[Outcome]) -> Iterator[tuple[int, Outcome]]:
    """Yield each outcome with its place, counting only those who played."""
    ahead = 0
    for _, same_place in groupby(sorted(outcomes, key=lambda each: each.place), key=lambda each: each.place):
        sharing = list(same_place)
        yield from ((ahead + 1, outcome) for outcome in sharing)
        ahead += len(sharing)


def _score(outcome: Outcome, place: int, field: int, rules: SeasonRules) -> Fraction:
    if rules.scoring == "points":
        return outcome.points
    if rules.scoring == "places":
        if place > len(rules.place_points):
            return Fraction(0)
        return Fraction(rules.place_points[place - 1])
    return Fraction(100 * (field - place), field - 1) if field > 1 else Fraction(100)


def _attendance_points(nights: Mapping[str, Night], rules: SeasonRules) -> dict[str, dict[str, Fraction]]:
    """Return each player's points for coming, by night. A disqualification forfeits them."""
    points: dict[str, dict[str, Fraction]] = defaultdict(dict)
    for key, night in nights.items():
        for outcome in night.outcomes:
            if not outcome.disqualified:
                points[outcome.player][key] = rules.attendance_points
    return points


def season_table(nights: Mapping[str, Night], rules: SeasonRules) -> list[SeasonRow]:
    """Rank a season's players, given its nights in order of play.

    Equal totals are ranked by the best night, then the second best, and so on.
    """
    scores: dict[str, dict[str, Fraction]] = defaultdict(dict)
    for key, night in nights.items():
        for player, score in night_scores(night, rules).items():
            scores[player][key] = score
    best_first = {player: sorted(own, key=own.__getitem__, reverse=True) for player, own in scores.items()}
    sorted_scores = {player: [scores[player][key] for key in keys] for player, keys in best_first.items()}
    for_coming = _attendance_points(nights, rules)
    totals = {
        player: sum([*sorted_scores[player][: rules.best_nights], *for_coming[player].values()], Fraction(0))
        for player in scores
    }
    rows: list[SeasonRow] = []
    for rank, player in enumerate(
        sorted(scores, key=lambda each: (totals[each], sorted_scores[each]), reverse=True), 1
    ):
        place = rows[-1].place if rows and rows[-1].points == totals[player] else rank
        dropped = frozenset(best_first[player][rules.best_nights :] if rules.best_nights else ())
        rows.append(SeasonRow(player, rank, place, totals[player], scores[player], dropped, for_coming[player]))
    return rows
