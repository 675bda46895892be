"""What outlasts one tournament: a league, its seasons, and the template of their nights."""

from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.db import models
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from gameplay.ids import RandomId
from tournaments.formats.limits import MAX_CLOCK_MINUTES, MAX_PLAYERS, MAX_TEAM_WORD
from tournaments.models.defaults import default_points, default_tiebreaks, local_time_zone, new_secret
from tournaments.models.details import Details, EventDetails
from tournaments.models.people import User
from tournaments.models.validators import (
    MAX_NIGHTS,
    MAX_POINTS,
    between,
    valid_categories,
    valid_moment,
    valid_place_points,
    valid_points,
    valid_tiebreaks,
    valid_time_zone,
)

MAX_TAKEDOWN_REASON = 300


class Visibility(models.TextChoices):
    """Who can see a league or a tournament.

    The choices are ordered from the most open, which `League.counted` needs.
    """

    PUBLIC = "public", _("Public")
    UNLISTED = "unlisted", _("Unlisted: anybody with the link")
    PRIVATE = "private", _("Private: only staff and players")


class CompetitionBase(RandomId):
    """What leagues and tournaments share."""

    name = models.CharField(max_length=120)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    time_zone = models.CharField(max_length=64, default=local_time_zone, validators=[valid_time_zone])
    visibility = models.CharField(max_length=10, choices=Visibility, default=Visibility.PUBLIC)
    revision = models.PositiveIntegerField(default=1)  # rises whenever a page would change
    logo_id = models.CharField(max_length=12, blank=True)  # It is copied here so that no page needs a query for it.
    # While an administrator's reason stands here, it has to stay private.
    takedown_reason = models.CharField(max_length=MAX_TAKEDOWN_REASON, blank=True)

    organiser_id: str
    league_id: str | None

    class Meta:
        abstract = True

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def private(self) -> bool:
        return self.visibility == Visibility.PRIVATE

    @property
    def why_taken_down(self) -> str:
        return self.takedown_reason

    @property
    def directory(self) -> dict[str, Any]:
        """The `Player` field values that select the directory from which this takes its players."""
        return {"organiser_id": self.organiser_id, "league_id": self.league_id}


class League(CompetitionBase, EventDetails):
    organiser = models.ForeignKey(User, models.PROTECT, related_name="leagues")
    co_organisers = models.ManyToManyField(User, related_name="shared_leagues")
    code_key = models.CharField(max_length=32, default=new_secret, db_index=True)  # The key in its printed code.
    code_checks_in = models.BooleanField(default=False)  # Whether that code also works as the one at the door.
    is_demo = models.BooleanField(default=False)
    demo_game = models.CharField(max_length=12, blank=True, db_index=True)  # The game that the service is playing.

    @cached_property
    def details(self) -> Details:
        return Details.of(self)

    @property
    def league_id(self) -> str:  # type: ignore[override]
        return self.pk

    @property
    def is_circuit(self) -> bool:
        """Whether it is a circuit's own league, which holds only the final."""
        return hasattr(self, "circuit")

    @property
    def counted(self) -> list[str]:
        """The visibilities of the tournaments that count for this league.

        A tournament that is more hidden than its league must not show through seasons, ratings or profiles.
        """
        return Visibility.values[: Visibility.values.index(self.visibility) + 1]


class Invitation(RandomId):
    """Makes one person a co-organiser, and is then deleted."""

    VALID_FOR = timedelta(days=14)

    league = models.ForeignKey(League, models.CASCADE, related_name="invitations")
    key = models.CharField(max_length=32, unique=True, default=new_secret)
    created_at = models.DateTimeField(default=timezone.now)


class RankingRules(models.Model):
    """How a season or a circuit adds its nights up."""

    class Scoring(models.TextChoices):
        SHARE = "share", _("From 100 for first place down to 0 for last")
        POINTS = "points", _("The points earned at the night's tables")
        PLACES = "places", _("My own points by place")

    best_nights = models.PositiveSmallIntegerField(null=True, blank=True, validators=between(1, MAX_NIGHTS))
    scoring = models.CharField(max_length=10, choices=Scoring, default=Scoring.SHARE)
    place_points = models.JSONField(default=list, blank=True, validators=[valid_place_points])
    attendance_points = models.DecimalField(
        max_digits=6, decimal_places=2, default=0, validators=between(0, MAX_POINTS)
    )

    class Meta:
        abstract = True


class Season(RandomId, RankingRules):
    league = models.ForeignKey(League, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=100)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-created_at"]


class EventSettings(EventDetails):
    """The settings that a league night takes from its season's template."""

    class Pace(models.TextChoices):
        REQUEST = "request", _("When I ask, or at a time that I set")
        AUTO = "auto", _("By itself, shortly after the last result")

    venue = models.CharField(max_length=200, blank=True)
    capacity = models.PositiveSmallIntegerField(null=True, blank=True, validators=between(2, MAX_PLAYERS))
    sign_up_days = models.PositiveSmallIntegerField(null=True, blank=True, validators=between(1, 365))
    check_in = models.BooleanField(default=False)  # only those who have checked in are drawn
    check_in_minutes = models.PositiveSmallIntegerField(default=60, validators=between(0, 1440))
    round_minutes = models.PositiveSmallIntegerField(null=True, blank=True, validators=between(1, MAX_CLOCK_MINUTES))
    sit_down_seconds = models.PositiveSmallIntegerField(default=0, validators=between(0, 600))
    # A preset's name, or table size → points by place.
    points = models.JSONField(default=default_points, validators=[valid_points])
    tiebreaks = models.JSONField(default=default_tiebreaks, blank=True, validators=[valid_tiebreaks])
    pace = models.CharField(max_length=10, choices=Pace, default=Pace.REQUEST)
    grace_seconds = models.PositiveSmallIntegerField(default=45, validators=between(0, 3600))
    # Whether timed draws, and those from the desk's button, wait as drafts.
    hold_drafts = models.BooleanField(default=False)
    max_tables = models.PositiveSmallIntegerField(null=True, blank=True, validators=between(1, MAX_PLAYERS))
    clubs_apart = models.BooleanField(default=False)
    player_reports = models.BooleanField(default=False)
    short_names = models.BooleanField(default=False)  # Only the staff see its players' surnames.
    teams = models.BooleanField(default=False)  # Whether the pages rank the clubs too.
    team_word = models.CharField(max_length=MAX_TEAM_WORD, blank=True)  # What a club stands for, such as "Class".
    # A team scores the sum of that many of its best players or, without it, the mean of them all.
    team_best = models.PositiveSmallIntegerField(null=True, blank=True, validators=between(1, MAX_PLAYERS))
    # The categories to choose from, in order. An entry can also have one that is not listed.
    categories = models.JSONField(default=list, blank=True, validators=[valid_categories])
    categories_apart = models.BooleanField(default=False)

    class Meta:
        abstract = True


class Recurrence(EventSettings):
    """A season's template, from which its nights are created, at regular intervals if it has a first night."""

    season = models.OneToOneField(Season, models.CASCADE, primary_key=True, related_name="recurrence")
    first_night = models.DateTimeField(null=True, validators=[valid_moment])
    every_weeks = models.PositiveSmallIntegerField(default=1, validators=between(1, 8))
    nights = models.PositiveSmallIntegerField(default=8, validators=between(1, MAX_NIGHTS))
    stages = models.JSONField(default=list)  # Each holds the fields of `formats.rules.Rules`.

    # It counts the nights created so far, so that a deleted night does not come back.
    made = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(null=True, db_index=True)  # It is set while nights are still to be created.

    def start_of(self, night: int) -> datetime:
        """Return when a night starts.

        Weeks are added on the league's wall clock, so the hour stays when the clocks change.
        """
        assert self.first_night
        first = self.first_night.astimezone(self.season.league.zone)
        return first + timedelta(weeks=self.every_weeks * (night - 1))
