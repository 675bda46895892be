"""What administrators have decided and done."""

from datetime import timedelta

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils import timezone

from gameplay.ids import RandomId
from tournaments.models.defaults import new_secret
from tournaments.models.leagues import MAX_TAKEDOWN_REASON
from tournaments.models.people import User


class AdministrationEntry(models.Model):
    """One thing that an administrator did. With no user, it was done by a command."""

    at = models.DateTimeField(default=timezone.now)
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    action = models.CharField(max_length=30)  # It is a key of `administration.log.SENTENCES`.
    details = models.JSONField(default=dict, encoder=DjangoJSONEncoder)

    class Meta:
        ordering = ["-id"]


class OrganiserInvitation(RandomId):
    """Makes one person an organiser, and is then deleted."""

    VALID_FOR = timedelta(days=14)

    invited_by = models.ForeignKey(User, models.CASCADE, related_name="organiser_invitations")
    key = models.CharField(max_length=32, unique=True, default=new_secret)
    created_at = models.DateTimeField(default=timezone.now)


class OrganiserPolicy(models.Model):
    """What the installation allows its organisers. There is one row, or none while the defaults hold."""

    co_organisers_start_events = models.BooleanField(default=True)

    @classmethod
    def current(cls) -> "OrganiserPolicy":
        return cls.objects.first() or cls(pk=1)


class TakenDownOriginal(models.Model):
    """A tournament that was taken down, kept so that its export is recognised even after it has been deleted."""

    taken_down_with = models.CharField(max_length=12, db_index=True)  # The id of the tournament or of its league.
    created_at = models.DateTimeField(db_index=True)  # The tournament's own, which an export keeps to the microsecond.
    reason = models.CharField(max_length=MAX_TAKEDOWN_REASON)
