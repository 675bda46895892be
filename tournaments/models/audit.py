"""The audit log, and the stored answers to idempotent requests."""

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils import timezone

from tournaments.models.people import User
from tournaments.models.staff import Referee
from tournaments.models.tournaments import Tournament


class AuditEntry(models.Model):
    """Who did what, and why. With no user, referee or player, the service did it by itself."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="audit")
    at = models.DateTimeField(default=timezone.now)
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    referee = models.ForeignKey(Referee, models.RESTRICT, null=True, related_name="+")
    player = models.CharField(max_length=12, blank=True)  # an entry's id
    action = models.CharField(max_length=30)  # a key of `queries.audit_log.SENTENCES`
    # Players are stored by entry id, so that a name can be changed or erased.
    details = models.JSONField(default=dict, encoder=DjangoJSONEncoder)
    reason = models.CharField(max_length=300, blank=True)

    class Meta:
        ordering = ["-id"]


class IdempotencyRecord(models.Model):
    """The answer to a request that carried an idempotency key, for when it is sent again."""

    key = models.CharField(max_length=64, primary_key=True)
    digest = models.CharField(max_length=64)
    answer = models.JSONField(null=True)
    at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        db_table = "tournaments_receipt"
