"""What comes in from the floor and waits for somebody."""

from django.db import models
from django.utils import timezone

from gameplay.ids import RandomId
from tournaments.models.rounds import Match, MatchGame
from tournaments.models.staff import Referee
from tournaments.models.tournaments import Entry, Tournament


class Version(RandomId):
    """A phone's account of a game that could not be logged, kept until the organiser says which counts."""

    class Status(models.TextChoices):
        OPEN = "open"
        USED = "used"
        SET_ASIDE = "set_aside"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="versions")
    game = models.ForeignKey(MatchGame, models.CASCADE, related_name="versions")
    referee = models.ForeignKey(Referee, models.RESTRICT, null=True, related_name="+")
    command = models.UUIDField()
    after = models.PositiveIntegerField()  # the last event that it shares with the log
    events = models.JSONField()
    snapshot = models.JSONField()  # the state that it leads to
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["at"]


class Report(RandomId):
    """A result that a player has entered, until a second one confirms it."""

    game = models.OneToOneField(MatchGame, models.CASCADE, related_name="report")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    event = models.JSONField()
    snapshot = models.JSONField()
    disputed = models.BooleanField(default=False)


class Call(RandomId):
    """A table wants a referee. It is deleted once answered."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="calls")
    match = models.OneToOneField(Match, models.CASCADE, related_name="+")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    dispute = models.BooleanField(default=False)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["at"]
