"""Ordering the players of a stage by points and tie-breaks, in exact fractions."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import groupby, pairwise

from tournaments.formats.scoring import Placing, Scale, points_for, win_share

DEFAULT_TIEBREAKS = ("wins", "opponents", "cards_left")


@dataclass(frozen=True)
class Entrant:
    id: str
    lot: int  # the last tie-break; lower is better
    disqualified: bool = False
    left: bool = False


@dataclass(frozen=True)
class Record:
    """Everything in a stage that scores."""

    placings: Sequence[Placing] = ()
    byes: Sequence[str] = ()
    adjustments: Sequence[tuple[str, Fraction]] = ()
    table_size: int = 2  # a bye is worth a win at such a table
    round_robin: bool = False


@dataclass
class Tally:
    played: int = 0
    byes: int = 0
    earned: Fraction = Fraction(0)  # at tables
    awarded: Fraction = Fraction(0)  # byes and adjustments
    wins: Fraction = Fraction(0)
    cards_left: list[int] = field(default_factory=list)
    # Each item is an opponent and a score: 2 for finishing ahead of them, 1 for level, 0 for behind.
    meetings: list[tuple[str, int]] = field(default_factory=list)

    # These two are set once the tally is complete.
    points: Fraction = Fraction(0)
    average: Fraction = Fraction(0)


@dataclass(frozen=True)
class Row:
    entry: str
    rank: int  # No two players share a rank.
    place: int  # shared by players whom only the lot separates
    points: Fraction
    played: int
    average: Fraction  # This is the points per table played, which the player adds to their opponents' strength.
    tiebreaks: Mapping[str, Fraction | None]  # None where the player has no games to judge by
    behind_on: str | None  # What put this player below the one above, if not the points: a tie-break, or "average".
    can_win: bool  # has done enough to be champion, if ranked first
    group: int | None = None
    skipped: tuple[str, ...] = ()  # tie-breaks that one of the tied players had no games for


Tallies = Mapping[str, Tally]
Figures = Callable[[str, frozenset[str], Tallies], Fraction | None]


def _mean(terms: Sequence[Fraction] | Sequence[int]) -> Fraction | None:
    return Fraction(sum(terms), len(terms)) if terms else None


def _wins(entry: str, tied: frozenset[str], tallies: Tallies) -> Fraction | None:
    tally = tallies[entry]
    return tally.wins if tally.played or tally.wins else None


def _opponents(entry: str, tied: frozenset[str], tallies: Tallies) -> Fraction | None:
    return _mean([tallies[opponent].average for opponent, _ in tallies[entry].meetings])


def _cards_left(entry: str, tied: frozenset[str], tallies: Tallies) -> Fraction | None:
    return _mean(tallies[entry].cards_left)


def _head_to_head(entry: str, tied: frozenset[str], tallies: Tallies) -> Fraction | None:
    return _mean([Fraction(score, 2) for opponent, score in tallies[entry].meetings if opponent in tied])


TIEBREAKS: dict[str, Figures] = {
    "wins": _wins,
    "opponents": _opponents,
    "cards_left": _cards_left,
    "head_to_head": _head_to_head,
}
FEWER_IS_BETTER = {"cards_left"}


def _meeting_score(place: int, opponent_place: int) -> int:
    if place < opponent_place:
        return 2
    return 1 if place == opponent_place else 0


def tally(entries: Iterable[str], record: Record, scale: Scale) -> dict[str, Tally]:
    tallies = {entry: Tally() for entry in entries}
    for placing in record.placings:
        for finish in placing:
            own = tallies.setdefault(finish.entry, Tally())
            own.played += 1
            own.earned += points_for(finish, placing, scale)
            own.wins += win_share(finish, placing)
            own.cards_left += finish.cards_left
            own.meetings += [
                (other.entry, _meeting_score(finish.place, other.place)) for other in placing if other is not finish
            ]
    for entry in record.byes:
        tallies.setdefault(entry, Tally()).awarded += scale[record.table_size][0]
        tallies[entry].wins += 1
        tallies[entry].byes += 1
    for entry, points in record.adjustments:
        tallies.setdefault(entry, Tally()).awarded += points
    for own in tallies.values():
        own.points, own.average = own.earned + own.awarded, own.earned / (own.played or 1)
    return tallies


def standings(entrants: Sequence[Entrant], record: Record, scale: Scale, tiebreaks: Sequence[str]) -> list[Row]:
    """Rank the entrants, best first. Those with no result yet follow the others, and the disqualified come last."""
    tallies = tally((entrant.id for entrant in entrants), record, scale)
    unfinished = _with_games_owed(entrants, tallies) if record.round_robin else set()
    most_tables = max((tallies[entrant.id].played for entrant in entrants), default=0)

    def level(entrant: Entrant) -> tuple[bool, bool, Fraction, bool]:
        own = tallies[entrant.id]
        score = own.points
        if record.round_robin and entrant.id not in unfinished:
            # Late entries, leavers and missed rounds leave some with fewer tables, which must not cost them the lead.
            score += own.average * max(most_tables - own.played - own.byes, 0)
        left_early = entrant.left and entrant.id in unfinished
        return entrant.disqualified, not (own.played or own.points), -score, left_early

    rows: list[Row] = []
    by_lot = sorted(entrants, key=lambda entrant: (entrant.lot, entrant.id))
    for _, same_level in groupby(sorted(by_lot, key=level), key=level):
        rows += tied_rows([entrant.id for entrant in same_level], len(rows) + 1, tallies, tiebreaks)
    return _mark_behind_on_average(rows, entrants) if record.round_robin else rows


def _with_games_owed(group: Sequence[Entrant], tallies: Tallies) -> set[str]:
    """Return those who still owe a round robin a game. If two leavers never met, the one who left sooner owes it."""

    def owes(one: Entrant, other: Entrant) -> bool:
        return not other.left or (one.left and tallies[one.id].played <= tallies[other.id].played)

    unfinished = set()
    for entrant in group:
        met = {entrant.id, *(opponent for opponent, _score in tallies[entrant.id].meetings)}
        if any(other.id not in met and owes(entrant, other) for other in group):
            unfinished.add(entrant.id)
    return unfinished


def _mark_behind_on_average(rows: list[Row], entrants: Sequence[Entrant]) -> list[Row]:
    """Mark whoever stands below somebody with fewer points, or as many, because of the points per table."""
    disqualified = {entrant.id for entrant in entrants if entrant.disqualified}
    explained = rows[:1]
    for above, row in pairwise(rows):
        overtaken = row.points >= above.points and row.average < above.average and row.entry not in disqualified
        explained.append(replace(row, behind_on="average") if overtaken and not row.behind_on else row)
    return explained


def tied_rows(tied: list[str], first_rank: int, tallies: Tallies, tiebreaks: Sequence[str]) -> list[Row]:
    rivals = frozenset(tied)
    figures = {entry: {name: TIEBREAKS[name](entry, rivals, tallies) for name in tiebreaks} for entry in tied}
    rows: list[Row] = []
    for behind_on, skipped, inseparable in _break_ties(tied, tiebreaks, figures):
        place = first_rank + len(rows)
        for rank, entry in enumerate(inseparable, start=place):
            own, reason = tallies[entry], behind_on if rank == place else "lot"
            scores = own.points, own.played, own.average, figures[entry]
            rows.append(Row(entry, rank, place, *scores, reason, can_win=own.points > 0, skipped=skipped))
    return rows


def _break_ties(
    tied: list[str],
    tiebreaks: Sequence[str],
    figures: Mapping[str, Mapping[str, Fraction | None]],
    behind_on: str | None = None,
    skipped: tuple[str, ...] = (),
) -> Iterator[tuple[str | None, tuple[str, ...], list[str]]]:
    """Apply the tie-breaks in order, and yield the groups that none of them splits, best first.

    Each group comes with the tie-break that put it behind the one before, and the tie-breaks that were skipped.
    """
    if len(tied) == 1 or not tiebreaks:
        yield behind_on, skipped, tied
        return
    name, *later = tiebreaks
    known = {entry: figure for entry in tied if (figure := figures[entry][name]) is not None}
    if len(known) < len(tied):
        yield from _break_ties(tied, later, figures, behind_on, (*skipped, name))
        return
    ordered = sorted(tied, key=known.__getitem__, reverse=name not in FEWER_IS_BETTER)
    for _, level in groupby(ordered, key=known.__getitem__):
        yield from _break_ties(list(level), later, figures, behind_on, skipped)
        behind_on = name


def group_standings(
    groups: Sequence[Sequence[Entrant]], record: Record, scale: Scale, tiebreaks: Sequence[str]
) -> list[Row]:
    """Rank the groups' winners first, then their seconds, and so on.

    Groups may differ in size, so among players of equal group rank, points per table count before the tie-breaks.
    """
    everyone = {entrant.id: entrant for group in groups for entrant in group}
    by_points = standings(list(everyone.values()), replace(record, round_robin=False), scale, tiebreaks)
    overall = {row.entry: row.rank for row in by_points}
    rows = [
        replace(row, group=number)
        for number, group in enumerate(groups, start=1)
        for row in standings(group, record, scale, tiebreaks)
    ]
    rows.sort(key=lambda row: (row.rank, -row.average, overall[row.entry]))
    rows.sort(key=lambda row: (everyone[row.entry].disqualified, not (row.played or row.points)))
    return [replace(row, rank=rank, place=rank) for rank, row in enumerate(rows, start=1)]
