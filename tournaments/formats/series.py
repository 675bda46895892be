"""A match of several games: best of N at a table of 2, summed points at a larger one."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction

from gameplay.rules.places import places_by
from tournaments.formats.scoring import Finish, Placing, Scale, points_for, win_share


def match_placing(games: Sequence[Placing], scale: Scale) -> Placing:
    """Return the match's placing, best first, or an empty one while it is undecided.

    `games` has one item for each game, which is empty until that game is finished. Whoever forfeited the last game
    played has left, and forfeits the match.
    """
    played = [game for game in games if game]
    if len(games) == 1 or not played:
        return games[0] if games else ()
    duel, totals = len(played[0]) == 2, scores(played, scale)
    to_play = len(games) - len(played)
    if to_play and not (duel and max(totals.values()) - min(totals.values()) > to_play):
        return ()
    left = {finish.entry for finish in played[-1] if finish.forfeit}
    places = places_by({entry: (entry in left, 0 if entry in left else -total) for entry, total in totals.items()})
    finishes = (Finish(entry, place, entry in left, _cards_left(entry, played)) for entry, place in places.items())
    return tuple(sorted(finishes, key=lambda finish: finish.place))


def scores(games: Sequence[Placing], scale: Scale) -> dict[str, Fraction]:
    """Return each player's match score: games won at a table of 2, and points at a larger one."""
    totals: dict[str, Fraction] = defaultdict(Fraction)
    for game in games:
        for finish in game:
            totals[finish.entry] += win_share(finish, game) if len(game) == 2 else points_for(finish, game, scale)
    return dict(totals)


def _cards_left(entry: str, games: Sequence[Placing]) -> tuple[int, ...]:
    return tuple(count for game in games for finish in game if finish.entry == entry for count in finish.cards_left)
