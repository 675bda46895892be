"""Referee links, referees and API tokens, which give access without a password."""

from django.db import models
from django.utils import timezone

from gameplay.ids import RandomId
from tournaments.models.defaults import new_secret
from tournaments.models.people import User
from tournaments.models.tournaments import Tournament


class RefereeLink(RandomId):
    """Whoever opens it can referee this tournament, until it is revoked."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="referee_links")
    # It is stored unhashed, so that the QR code can be shown again.
    key = models.CharField(max_length=32, unique=True, default=new_secret)
    created_at = models.DateTimeField(default=timezone.now)
    revoked = models.BooleanField(default=False)

    class Meta:
        ordering = ["created_at"]


class Referee(RandomId):
    """One device that joined by a link."""

    link = models.ForeignKey(RefereeLink, models.CASCADE, related_name="referees")
    name = models.CharField(max_length=40)
    tables = models.JSONField(default=list)  # The tables that they look after, though they may enter any.
    needs_review = models.BooleanField(default=False)  # They joined by a link that a removed co-organiser could see.
    revoked = models.BooleanField(default=False)
    head = models.BooleanField(default=False)  # They are a head referee, in this tournament only.
    regular = models.BooleanField(default=False)  # They are admitted to each of the league's nights.
    # If the phone has refereed an earlier night of the league, the id that it got there and still holds.
    first_id = models.CharField(max_length=12, blank=True, db_index=True)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["joined_at"]

    @property
    def device_id(self) -> str:
        """An id that is the same for one phone on all of a league's nights."""
        return self.first_id or self.pk


class Token(models.Model):
    """An organiser's or a referee's key to the API. Only its digest is stored."""

    digest = models.CharField(max_length=64, primary_key=True)
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="tokens")
    referee = models.ForeignKey(Referee, models.CASCADE, null=True, related_name="tokens")
    name = models.CharField(max_length=60, blank=True)  # One from the `token` command has none.
    read_only = models.BooleanField(default=False)
    created_at = models.DateTimeField(null=True)  # It is unknown for the oldest tokens.
    used_at = models.DateTimeField(null=True)  # It lags by up to `accounts.tokens.NOTE_USE_EVERY`.
