"""Ratings, by OpenSkill's Plackett-Luce model."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from openskill.models import PlackettLuce, PlackettLuceRating

from tournaments.formats.scoring import Placing

NEWCOMER, SPREAD = 1000, 40


@dataclass
class Rating:
    tables: int = 0
    after: dict[str, int] = field(default_factory=dict)  # each tournament, in order of play

    @property
    def value(self) -> int:
        return next(reversed(self.after.values()), NEWCOMER)


def ratings(tables: Iterable[tuple[str, Placing]]) -> dict[str, Rating]:
    """From (tournament, placing) in order of play. A forfeit says nothing about skill, so it is left out.

    What is shown is the cautious estimate μ − 3σ, so that one lucky night does not top the list.
    """
    model = PlackettLuce()
    skills: dict[str, PlackettLuceRating] = defaultdict(model.rating)
    found: dict[str, Rating] = defaultdict(Rating)
    for tournament, placing in tables:
        played = [finish for finish in placing if not finish.forfeit]
        if len(played) < 2:
            continue
        rated = model.rate([[skills[finish.entry]] for finish in played], ranks=[finish.place for finish in played])
        for finish, (skill,) in zip(played, rated, strict=True):
            skills[finish.entry] = skill
            found[finish.entry].tables += 1
            found[finish.entry].after[tournament] = round(NEWCOMER + SPREAD * skill.ordinal())
    return dict(found)
