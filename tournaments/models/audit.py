"""The audit logs of tournaments and leagues, and the stored answers to idempotent requests."""

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils import timezone

from tournaments.models.leagues import League
from tournaments.models.people import Player, User
from tournaments.models.staff import Referee
from tournaments.models.tournaments import Tournament


class AuditEntry(models.Model):
    """Who did what, and why. With no user, referee or player, the service did it by itself."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="audit")
    at = models.DateTimeField(default=timezone.now)
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    referee = models.ForeignKey(Referee, models.RESTRICT, null=True, related_name="+")
    by_head_referee = models.BooleanField(default=False)  # Whether that referee was a head referee at the time.
    player = models.CharField(max_length=12, blank=True)  # an entry's id
    action = models.CharField(max_length=30)  # a key of `queries.audit_log.SENTENCES`
    # Players are stored by entry id, so that a name can be changed or erased.
    details = models.JSONField(default=dict, encoder=DjangoJSONEncoder)
    reason = models.CharField(max_length=300, blank=True)

    class Meta:
        ordering = ["-id"]


class LeagueAuditEntry(models.Model):
    """Who changed what in a league. People are held by id, so that they can be renamed or erased."""

    league = models.ForeignKey(League, models.CASCADE, related_name="audit")
    at = models.DateTimeField(default=timezone.now)
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    by_player = models.BooleanField(default=False)  # The player did it. With no user either, the service did.
    action = models.CharField(max_length=30)  # It is a key of `leagues.queries.audit_log.SENTENCES`.
    # The player or the organiser whom it concerns.
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="audit")
    organiser = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    details = models.JSONField(default=dict, encoder=DjangoJSONEncoder)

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
