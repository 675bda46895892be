"""The events that a tournament's socket names. They are stored, so that a listener can resume."""

from django.db import models
from django.utils import timezone

from tournaments.models.tournaments import Tournament


class PublicEvent(models.Model):
    """Something that anybody who may see the tournament may know of. It holds ids, and never a name."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="public_events", db_index=False)
    revision = models.PositiveIntegerField()
    at = models.DateTimeField(default=timezone.now)
    type = models.CharField(max_length=30)  # It is a value of `events.public.TYPES`.
    data = models.JSONField()

    class Meta:
        indexes = [models.Index(fields=["tournament", "revision"], name="public_event_revision")]
