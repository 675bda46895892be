from django.db import models
from django.utils import timezone

from tournaments.models.people import current_language
from tournaments.models.tournaments import Entry
from tournaments.models.warnings import PlayerWarning


class PushSubscription(models.Model):
    """A phone that wants to be told a player's table. Those with a `due_at` are the outbox."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="push_subscriptions")
    endpoint = models.CharField(max_length=1000)
    p256dh = models.CharField(max_length=100)  # The browser's public key.
    auth = models.CharField(max_length=30)
    language = models.CharField(max_length=8, default=current_language)
    created_at = models.DateTimeField(default=timezone.now)

    last_alert = models.TextField(blank=True)  # What the phone knows already.
    # A warning that the phone has yet to be told of.
    warning = models.ForeignKey(PlayerWarning, models.SET_NULL, null=True, related_name="+")
    due_at = models.DateTimeField(null=True, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entry", "endpoint"], name="one_subscription_a_phone")]
