"""Webhooks and their deliveries."""

import secrets
from base64 import b64encode
from urllib.parse import urlsplit

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from gameplay.ids import RandomId
from tournaments.models.leagues import League
from tournaments.models.people import User, current_language
from tournaments.models.tournaments import Tournament

MAX_URL = 1000
SECRET_PREFIX = "whsec_"


def new_webhook_secret() -> str:
    return SECRET_PREFIX + b64encode(secrets.token_bytes(32)).decode()


class Webhook(RandomId):
    """An address that is told of a tournament's events, or of those of a league's nights."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="webhooks")
    league = models.ForeignKey(League, models.CASCADE, null=True, related_name="webhooks")
    added_by = models.ForeignKey(User, models.CASCADE, related_name="webhooks")
    created_at = models.DateTimeField(default=timezone.now)

    url = models.CharField(max_length=MAX_URL)  # Its path may hold a token, so only its host is ever shown.
    secret = models.CharField(max_length=60, default=new_webhook_secret)
    discord = models.BooleanField(default=False)
    language = models.CharField(max_length=8, default=current_language)  # The language of Discord's posts.
    allow_private = models.BooleanField(default=False)  # Whoever added it was warned that the event is private.

    gone = models.BooleanField(default=False)  # The receiver has said that this address no longer exists.
    # Nothing is sent before then, because a request is under way or the receiver has asked for a pause.
    free_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created_at"]

    @property
    def owner(self) -> Tournament | League:
        owner = self.tournament or self.league
        assert owner
        return owner

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""


class Problem(models.TextChoices):
    """Why a delivery has not arrived, or why a webhook sends nothing."""

    REFUSED = "refused", _("The receiver answered with an error.")
    REDIRECT = "redirect", _("The receiver answered with a redirect, which is not followed.")
    TIMEOUT = "timeout", _("The receiver did not answer in time.")
    UNREACHABLE = "unreachable", _("The receiver could not be reached.")
    CERTIFICATE = "certificate", _("The receiver's certificate is not valid.")
    NOT_PUBLIC = "not_public", _("The address does not lead to the public internet.")
    GONE = "gone", _("The receiver says that this address no longer exists. Send a test to try it again.")
    NO_ORGANISER = "no_organiser", _("Whoever added this webhook no longer has access. Remove it and add it again.")
    PRIVATE = "private", _("The event became private after this webhook was added. Remove it and add it again.")
    HIDDEN_NIGHT = "hidden_night", _("The night is more hidden than its league.")
    TAKEN_DOWN = "taken_down", _("An administrator has taken the event down.")
    OUT_OF_DATE = "out_of_date", _("It was out of date before it could be sent.")


class Delivery(RandomId):
    """One event for one webhook. Those with a `due_at` are the outbox."""

    class Status(models.TextChoices):
        PENDING = "pending", _("Waiting")
        DELIVERED = "delivered", _("Delivered")
        FAILED = "failed", _("Failed")
        SKIPPED = "skipped", _("Not sent")

    TEST = "webhook.test"

    # It has no constraint, or a result would fail if its league's webhook were removed at the same moment.
    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="deliveries", db_constraint=False)
    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="+")  # A test has none.
    type = models.CharField(max_length=40)
    details = models.JSONField(default=dict)  # It holds ids. Names are looked up when it is sent.
    created_at = models.DateTimeField(default=timezone.now)

    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    due_at = models.DateTimeField(null=True, default=timezone.now, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    lines_sent = models.PositiveSmallIntegerField(default=0)  # A long round takes several of Discord's posts.
    http_status = models.PositiveSmallIntegerField(null=True)
    problem = models.CharField(max_length=20, choices=Problem, blank=True)

    class Meta:
        indexes = [models.Index(fields=["webhook", "created_at"], name="deliveries_in_order")]
