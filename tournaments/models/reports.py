"""Players' reports and referee calls, which wait for somebody to answer them."""

from django.db import models
from django.utils import timezone

from gameplay.ids import RandomId
from gameplay.rules.codec import Snapshot
from tournaments.models.rounds import Match, MatchGame
from tournaments.models.tournaments import Entry, Tournament


class Report(RandomId):
    """A result that a player has entered, until a second one confirms it."""

    game = models.OneToOneField(MatchGame, models.CASCADE, related_name="report")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    event = models.JSONField()
    snapshot: "models.JSONField[Snapshot, Snapshot]" = models.JSONField()
    disputed = models.BooleanField(default=False)


class Call(RandomId):
    """A table wants a referee. It is deleted once answered."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="calls")
    match = models.OneToOneField(Match, models.CASCADE, related_name="+")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    dispute = models.BooleanField(default=False)
    passed_up = models.BooleanField(default=False)  # A referee has passed it to the head referees and the desk.
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["at"]
