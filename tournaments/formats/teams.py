"""Ranking teams by their players' points, in a way that their size does not decide."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from tournaments.formats.categories import natural_order
from tournaments.formats.names import fold

# These Greek and Latin capitals look alike, so the class Ε2 gets typed in either alphabet.
LOOKALIKES = str.maketrans("abezhikmnoptyx", "αβεζηικμνορτυχ")
SUBSCRIPTS = str.maketrans("₁₂₃₄₅₆₇₈₉", "123456789")


@dataclass(frozen=True)
class TeamRow:
    rank: int  # No two teams share a rank.
    place: int  # It is shared by teams with equal points.
    club: str
    points: Fraction
    players: int  # Those who have a result.


def team_key(club: str) -> str:
    """Return what identifies a team, so that "Δ1", "δ 1" and "Δ΄1" are one."""
    kept = "".join(char for char in fold(club) if char.isalnum() and char not in "ʹʼ")
    return kept.translate(LOOKALIKES).translate(SUBSCRIPTS) or club


def team_names(clubs: Iterable[str]) -> dict[str, str]:
    """Map each spelling of a club to its team's most common one."""
    spellings = [club for club, _count in Counter(clubs).most_common()]
    usual = {team_key(club): club for club in reversed(spellings)}
    return {club: usual[team_key(club)] for club in spellings}


def team_table(players: Sequence[tuple[str, Fraction | None]], best: int | None) -> list[TeamRow]:
    """Rank the teams, given each player's club and points. Somebody who has no result yet has None, and is not counted.

    A team scores the sum of its `best` players or, without that number, the mean of them all.
    """
    names = team_names(club for club, _points in players if club)
    scores: dict[str, list[Fraction]] = {name: [] for name in names.values()}
    for club, points in players:
        if club and points is not None:
            scores[names[club]].append(points)
    totals = {name: _team_points(own, best) for name, own in scores.items()}
    rows: list[TeamRow] = []
    for rank, name in enumerate(sorted(totals, key=lambda name: (-totals[name], natural_order(name))), start=1):
        place = rows[-1].place if rows and rows[-1].points == totals[name] else rank
        rows.append(TeamRow(rank, place, name, totals[name], len(scores[name])))
    return rows


def _team_points(scores: list[Fraction], best: int | None) -> Fraction:
    if best:
        return sum(sorted(scores, reverse=True)[:best], Fraction())
    return sum(scores, Fraction()) / (len(scores) or 1)
