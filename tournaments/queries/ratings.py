"""A league's ratings. They are replayed from the games, so they follow every correction."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from tournaments.formats.ratings import Rating, ratings
from tournaments.formats.scoring import Placing
from tournaments.models import Entry, League, MatchGame, Player, Tournament
from tournaments.queries.directory import counted_in, directory_of, position_of
from tournaments.queries.records import placing_of


@dataclass(frozen=True)
class RatingRow:
    rank: int
    player: Player
    rating: Rating


def games_in(tournaments: Sequence[Tournament]) -> Iterator[tuple[str, Placing]]:
    """(tournament, placing) of each finished game, in order of play, and with players in place of entries."""
    games = MatchGame.objects.filter(tournament__in=tournaments, match__isnull=False)
    snapshots = defaultdict(list)
    for night, snapshot in games.order_by("round_number", "table", "number").values_list(
        "tournament", "game__snapshot"
    ):
        snapshots[night].append(snapshot)
    players = dict(Entry.objects.filter(tournament__in=tournaments).values_list("pk", "player"))
    for tournament in tournaments:
        for placing in filter(None, map(placing_of, snapshots[tournament.pk])):
            yield tournament.pk, tuple(replace(finish, entry=players[finish.entry]) for finish in placing)


def ratings_of(league: League) -> Mapping[str, Rating]:
    return _ratings_at(league, position_of(league.pk))


@lru_cache(maxsize=16)
def _ratings_at(league: League, position: int | None) -> Mapping[str, Rating]:
    league = League.objects.get(pk=league.pk)  # at least as new as `position`
    return ratings(games_in(list(counted_in(league))))


def rating_list(league: League) -> list[RatingRow]:
    rated, players = ratings_of(league), directory_of(league)
    listed = [player for player in players.values() if player.pk in rated and not player.erased]
    listed.sort(key=lambda player: -rated[player.pk].value)
    return [RatingRow(rank, player, rated[player.pk]) for rank, player in enumerate(listed, start=1)]
