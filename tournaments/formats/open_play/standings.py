"""Ranking open play by how well somebody played, and not by how long they stayed."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby

from tournaments.formats.rules import Rules
from tournaments.formats.scoring import Scale, points_for
from tournaments.formats.standings import Entrant, Record, Row, tally, tied_rows

LEAST_GAMES = 3  # An average counts from this many games on.


def standings(
    entrants: Sequence[Entrant], record: Record, scale: Scale, tiebreaks: Sequence[str], best_games: int | None
) -> list[Row]:
    """Rank by the sum of the `best_games`, or else by the average. A row's points are that figure and any adjustments.

    Wins are counted per game, so that more games do not win a tie.
    """
    tallies = tally((entrant.id for entrant in entrants), record, scale)
    games = _points_by_game(record, scale)
    for entry, own in tallies.items():
        if best_games:
            own.points = sum(sorted(games[entry], reverse=True)[:best_games], own.awarded)
        else:
            own.points = own.earned / max(own.played, LEAST_GAMES) + own.awarded
        own.wins /= own.played or 1

    def level(entrant: Entrant) -> tuple[bool, bool, bool, Fraction]:
        own = tallies[entrant.id]
        too_few_games = not best_games and own.played < LEAST_GAMES
        return entrant.disqualified, not own.played, too_few_games, -own.points

    rows: list[Row] = []
    by_lot = sorted(entrants, key=lambda entrant: (entrant.lot, entrant.id))
    for _, same_level in groupby(sorted(by_lot, key=level), key=level):
        rows += tied_rows([entrant.id for entrant in same_level], len(rows) + 1, tallies, tiebreaks)
    return rows


def least_games(rules: Rules) -> int:
    """Return the number of games from which a player's average counts, or 0 if these rules take no average."""
    return LEAST_GAMES if rules.minutes and not rules.best_games else 0


def _points_by_game(record: Record, scale: Scale) -> dict[str, list[Fraction]]:
    games = defaultdict(list)
    for placing in record.placings:
        for finish in placing:
            games[finish.entry].append(points_for(finish, placing, scale))
    return games
