"""A league's ratings. They are replayed from the games, so they follow every correction.

Each night's games and the skills after it are kept in memory, so a new result replays only its own night.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from tournaments.formats.ratings import Rating, Skill, ratings, skills_after
from tournaments.formats.scoring import Placing
from tournaments.models import Entry, League, Player, Tournament
from tournaments.queries.directory import counted_tournaments, directory_of, league_revision
from tournaments.queries.results import placing_of
from tournaments.runtime.caching import VersionedCache

NIGHTS_KEPT = 2000

_games: VersionedCache[list[Placing]] = VersionedCache(NIGHTS_KEPT)
_skills: VersionedCache[dict[str, Skill]] = VersionedCache(NIGHTS_KEPT)
_ratings: VersionedCache[dict[str, Rating]] = VersionedCache(16)


@dataclass(frozen=True)
class Night:
    id: str
    version: Hashable  # It changes whenever the games do.
    games: list[Placing]  # The finished ones, in order of play, and with players in place of entries.


@dataclass(frozen=True)
class RatingRow:
    rank: int
    player: Player
    rating: Rating


def nights_of(tournaments: Sequence[Tournament]) -> Iterator[Night]:
    players: dict[str, dict[str, str]] = defaultdict(dict)
    entries = Entry.objects.filter(tournament__in=tournaments).order_by()
    for tournament_id, entry, player in entries.values_list("tournament", "pk", "player"):
        players[tournament_id][entry] = player
    for tournament in tournaments:
        # Neither `rebuild` nor merging two players raises the revision of the scores.
        version = (
            tournament.scores_revision,
            tournament.everybody_revision,
            hash(frozenset(players[tournament.pk].items())),
        )
        games = _games.get_or_compute(tournament.pk, version, partial(_read_games, tournament, players[tournament.pk]))
        yield Night(tournament.pk, version, games)


def _read_games(tournament: Tournament, players: Mapping[str, str]) -> list[Placing]:
    games = tournament.games.filter(match__isnull=False).order_by("round_number", "table", "number")
    placings = filter(None, map(placing_of, games.values_list("game__snapshot", flat=True)))
    return [tuple(replace(finish, entry=players[finish.entry]) for finish in placing) for placing in placings]


def ratings_of(league: League) -> Mapping[str, Rating]:
    return _ratings.get_or_compute(league.pk, league_revision(league.pk), lambda: ratings(_replay(league.pk)))


def _replay(league_id: str) -> Iterator[tuple[str, dict[str, Skill]]]:
    # Read it again, so that it is at least as new as the cache's `league_revision`.
    league = League.objects.get(pk=league_id)
    skills: dict[str, Skill] = {}
    history = 0  # It stands for every night so far, so that a correction outdates all the later ones.
    for night in nights_of(list(counted_tournaments(league))):
        history = hash((history, night.id, night.version))
        changed = _skills.get_or_compute(night.id, history, partial(skills_after, skills, night.games))
        skills |= changed
        yield night.id, changed


def rating_list(league: League) -> list[RatingRow]:
    rated, players = ratings_of(league), directory_of(league)
    listed = [player for player in players.values() if player.pk in rated and not player.erased]
    listed.sort(key=lambda player: -rated[player.pk].value)
    return [RatingRow(rank, player, rated[player.pk]) for rank, player in enumerate(listed, start=1)]
