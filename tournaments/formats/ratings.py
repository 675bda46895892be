"""Ratings, by OpenSkill's Plackett-Luce model."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import permutations
from statistics import fmean

from openskill.models import PlackettLuce

from tournaments.formats.scoring import Placing

NEWCOMER, SPREAD = 1000, 40
MODEL = PlackettLuce()


@dataclass(frozen=True)
class Skill:
    """The model's estimate of a player's skill, and the number of tables that it is based on."""

    mu: float = MODEL.mu
    sigma: float = MODEL.sigma
    tables: int = 0

    @property
    def shown(self) -> int:
        """The cautious estimate μ − 3σ, so that one lucky night does not top the list."""
        return round(NEWCOMER + SPREAD * (self.mu - 3 * self.sigma))


@dataclass
class Rating:
    tables: int = 0
    after: dict[str, int] = field(default_factory=dict)  # This is the rating after each tournament, in order of play.

    @property
    def value(self) -> int:
        return next(reversed(self.after.values()), NEWCOMER)


def skills_after(before: Mapping[str, Skill], tables: Iterable[Placing]) -> dict[str, Skill]:
    """Return the new skills of those who played. A forfeit says nothing about skill, so it is left out."""
    changed: dict[str, Skill] = {}
    for placing in tables:
        places = {finish.entry: finish.place for finish in placing if not finish.forfeit}
        if len(places) > 1:
            skills = [changed.get(player) or before.get(player) or Skill() for player in places]
            changed.update(zip(places, _rate(skills, list(places.values())), strict=True))
    return changed


def _rate(skills: list[Skill], places: list[int]) -> list[Skill]:
    """Rate one table, averaging over every order that its shared places could stand for.

    The model's own handling of ties is not used, because it can reward a worse place.
    """
    players = range(len(places))
    orders = [order for order in permutations(players) if [places[player] for player in order] == sorted(places)]
    outcomes = [_rate_order(skills, [order.index(player) for player in players]) for order in orders]
    return [
        Skill(fmean(each.mu for each in new), fmean(each.sigma for each in new), old.tables + 1)
        for old, *new in zip(skills, *outcomes, strict=True)
    ]


def _rate_order(skills: list[Skill], ranks: list[int]) -> list[Skill]:
    rated = MODEL.rate([[MODEL.rating(skill.mu, skill.sigma)] for skill in skills], ranks=list(ranks))
    return [Skill(new.mu, new.sigma) for (new,) in rated]


def ratings(tournaments: Iterable[tuple[str, Mapping[str, Skill]]]) -> dict[str, Rating]:
    """Build each player's rating history from pairs of (tournament, skills that it changed), in order of play."""
    found: dict[str, Rating] = {}
    for tournament, changed in tournaments:
        for player, skill in changed.items():
            rating = found.setdefault(player, Rating())
            rating.tables, rating.after[tournament] = skill.tables, skill.shown
    return found
