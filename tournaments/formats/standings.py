"""Ordering the players of a stage by points and tie-breaks, in exact fractions."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import groupby

from tournaments.formats.scoring import Placing, Scale, points_for, win_share

DEFAULT_TIEBREAKS = ("wins", "opponents", "cards_left")


@dataclass(frozen=True)
class Entrant:
    id: str
    lot: int  # the last tie-break; lower is better
    disqualified: bool = False


@dataclass(frozen=True)
class Record:
    """Everything in a stage that scores."""

    placings: Sequence[Placing] = ()
    byes: Sequence[str] = ()
    adjustments: Sequence[tuple[str, Fraction]] = ()
    table_size: int = 2  # a bye is worth a win at such a table


@dataclass
class Tally:
    played: int = 0
    earned: Fraction = Fraction(0)  # at tables
    awarded: Fraction = Fraction(0)  # byes and adjustments
    wins: Fraction = Fraction(0)
    cards_left: list[int] = field(default_factory=list)
    meetings: list[tuple[str, int]] = field(default_factory=list)  # opponent; 2 if ahead of them, 1 if level

    # These two are set once the tally is complete.
    points: Fraction = Fraction(0)
    average: Fraction = Fraction(0)


@dataclass(frozen=True)
class Row:
    entry: str
    rank: int  # strict
    place: int  # shared by players whom only the lot separates
    points: Fraction
    played: int
    average: Fraction  # points a table played: what this player adds to opponents' strength
    tiebreaks: Mapping[str, Fraction | None]  # None where the player has no games to judge by
    behind_on: str | None  # the tie-break that put this player below the one above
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
                (other.entry, (finish.place < other.place) + (finish.place <= other.place))
                for other in placing
                if other is not finish
            ]
    for entry in record.byes:
        tallies.setdefault(entry, Tally()).awarded += scale[record.table_size][0]
        tallies[entry].wins += 1
    for entry, points in record.adjustments:
        tallies.setdefault(entry, Tally()).awarded += points
    for own in tallies.values():
        own.points, own.average = own.earned + own.awarded, own.earned / (own.played or 1)
    return tallies


def standings(entrants: Sequence[Entrant], record: Record, scale: Scale, tiebreaks: Sequence[str]) -> list[Row]:
    """Best first. The disqualified come last; their games still count for their opponents."""
    tallies = tally((entrant.id for entrant in entrants), record, scale)

    def level(entrant: Entrant) -> tuple[bool, Fraction]:
        return entrant.disqualified, -tallies[entrant.id].points

    rows: list[Row] = []
    by_lot = sorted(entrants, key=lambda entrant: (entrant.lot, entrant.id))
    for _, same_points in groupby(sorted(by_lot, key=level), key=level):
        tied = [entrant.id for entrant in same_points]
        rivals = frozenset(tied)
        figures = {entry: {name: TIEBREAKS[name](entry, rivals, tallies) for name in tiebreaks} for entry in tied}
        for behind_on, skipped, inseparable in _separate(tied, tiebreaks, figures):
            place = len(rows) + 1
            for rank, entry in enumerate(inseparable, start=place):
                own, reason = tallies[entry], behind_on if rank == place else "lot"
                scores = own.points, own.played, own.average, figures[entry]
                rows.append(Row(entry, rank, place, *scores, reason, can_win=own.points > 0, skipped=skipped))
    return rows


def _separate(
    tied: list[str],
    tiebreaks: Sequence[str],
    figures: Mapping[str, Mapping[str, Fraction | None]],
    behind_on: str | None = None,
    skipped: tuple[str, ...] = (),
) -> Iterator[tuple[str | None, tuple[str, ...], list[str]]]:
    """The groups that no tie-break splits, best first, each with what put it behind the group before."""
    if len(tied) == 1 or not tiebreaks:
        yield behind_on, skipped, tied
        return
    name, *later = tiebreaks
    known = {entry: figure for entry in tied if (figure := figures[entry][name]) is not None}
    if len(known) < len(tied):
        yield from _separate(tied, later, figures, behind_on, (*skipped, name))
        return
    ordered = sorted(tied, key=known.__getitem__, reverse=name not in FEWER_IS_BETTER)
    for _, level in groupby(ordered, key=known.__getitem__):
        yield from _separate(list(level), later, figures, behind_on, skipped)
        behind_on = name


def group_standings(
    groups: Sequence[Sequence[Entrant]], record: Record, scale: Scale, tiebreaks: Sequence[str]
) -> list[Row]:
    """The groups' winners, then their seconds, and so on. Groups may differ in size, so among equals
    points per table count before the tie-breaks."""
    everyone = {entrant.id: entrant for group in groups for entrant in group}
    overall = {row.entry: row.rank for row in standings(list(everyone.values()), record, scale, tiebreaks)}
    rows = [
        replace(row, group=number)
        for number, group in enumerate(groups, start=1)
        for row in standings(group, record, scale, tiebreaks)
    ]
    rows.sort(key=lambda row: (everyone[row.entry].disqualified, row.rank, -row.average, overall[row.entry]))
    return [replace(row, rank=rank, place=rank) for rank, row in enumerate(rows, start=1)]
