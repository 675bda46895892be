"""The warnings that staff give to players."""

from django.db import models
from django.utils import timezone

from gameplay.ids import RandomId
from tournaments.models.staff import Referee
from tournaments.models.tournaments import Entry, Tournament


class PlayerWarning(RandomId):
    """A warning, which only its player and the staff may see. It changes no score."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="warnings")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="warnings")
    # Who gave it. There is none if an organiser did, or if it was imported.
    referee = models.ForeignKey(Referee, models.SET_NULL, null=True, related_name="+")
    reason = models.CharField(max_length=300)
    at = models.DateTimeField(default=timezone.now)
    # The row stays, so that withdrawing it a second time is harmless.
    withdrawn = models.BooleanField(default=False)

    class Meta:
        ordering = ["at"]
