"""A result that the log refused, kept for the organiser."""

from django.db import models
from django.utils import timezone

from gameplay.ids import RandomId
from gameplay.rules.codec import Snapshot
from tournaments.models.rounds import MatchGame
from tournaments.models.staff import Referee
from tournaments.models.tournaments import Tournament


class ConflictingSubmission(RandomId):
    """A phone's version of a game that could not be logged. It is kept until the organiser says which one counts."""

    class Status(models.TextChoices):
        OPEN = "open"
        USED = "used"
        SET_ASIDE = "set_aside"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="versions")
    game = models.ForeignKey(MatchGame, models.CASCADE, related_name="versions")
    referee = models.ForeignKey(Referee, models.RESTRICT, null=True, related_name="+")
    command = models.UUIDField()
    after = models.PositiveIntegerField()  # The number of the last event that it shares with the log.
    events = models.JSONField()
    snapshot: "models.JSONField[Snapshot, Snapshot]" = models.JSONField()  # The state of the game that it leads to.
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        db_table = "tournaments_version"
        ordering = ["at"]
