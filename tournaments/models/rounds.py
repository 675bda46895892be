"""Rounds, their tables, and the games played at them."""

from datetime import timedelta
from typing import Any

from django.db import models
from django.utils import timezone

from gameplay.ids import RandomId
from gameplay.models import Game
from tournaments.formats.rooms import Spot
from tournaments.models.tournaments import Entry, Stage, Tournament


class Round(models.Model):
    class Status(models.TextChoices):
        QUEUED = "queued"
        FAILED = "failed"
        DRAFT = "draft"
        PUBLISHED = "published"
        FINISHED = "finished"  # It is published and every result is in. This is derived from the games.

    PUBLIC = (Status.PUBLISHED, Status.FINISHED)

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rounds")
    stage = models.ForeignKey(Stage, models.CASCADE, related_name="+")
    number = models.PositiveSmallIntegerField()  # Numbers run on through all stages.
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED, db_index=True)
    seed = models.PositiveIntegerField(default=0)
    hold = models.BooleanField(default=False)  # Whether the draw waits as a draft.
    queued_at = models.DateTimeField(default=timezone.now)
    failure = models.JSONField(null=True)  # Why the draw failed, as a `Sentence` that is translated when shown.

    clock_starts_at = models.DateTimeField(null=True)  # Until then the clock waits, for the players to sit down.
    clock_ends_at = models.DateTimeField(null=True)  # It is set while the clock runs.
    clock_paused_with = models.DurationField(null=True)  # The time left, which is set while the clock is paused.
    overtime = models.BooleanField(default=False)  # Whether the clock ran out with tables still open.

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_round_a_number")]

    @property
    def public(self) -> bool:
        return self.status in self.PUBLIC

    @property
    def time_left(self) -> timedelta | None:
        if self.clock_ends_at:
            now = timezone.now()
            return max(self.clock_ends_at - max(now, self.clock_starts_at or now), timedelta(0))
        return self.clock_paused_with

    @property
    def time_to_sit_down(self) -> timedelta:
        now = timezone.now()
        return max((self.clock_starts_at or now) - now, timedelta(0))


class Match(RandomId):
    """One table in one round. Open play is a single round, whose matches are numbered in the order of seating."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="matches")
    table = models.PositiveSmallIntegerField()
    # Where it is played. That is table number `table`, unless a pin or too few tables say otherwise.
    at_table = models.PositiveSmallIntegerField()
    wave = models.PositiveSmallIntegerField(default=1)
    key = models.CharField(max_length=20, blank=True)  # The key of its node in a bracket's plan.
    online = models.BooleanField(null=True)  # None means that the stage's setting applies.
    finished = models.BooleanField(default=False)  # This is derived from the games.

    class Meta:
        ordering = ["table"]
        constraints = [models.UniqueConstraint(fields=["round", "table"], name="one_match_a_table")]

    @property
    def spot(self) -> Spot:
        return Spot(self.wave, self.at_table)

    @property
    def is_online(self) -> bool:
        return self.round.stage.online if self.online is None else self.online


class Slot(models.Model):
    """An entry's place in a round: a seat at a match or, with no match, a bye."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="slots")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="slots")
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="slots")
    # Seats count clockwise from the first revealer, who sits at N.
    position = models.PositiveSmallIntegerField(default=0)
    # It is 0, except in open play, where a player has many seats in one round. There it is the match's `table`.
    turn = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["round", "entry", "turn"], name="one_seat_a_turn")]


class MatchGame(models.Model):
    """Links a game to its match.

    Reseating or withdrawing sets `match` to None, which makes the game void but keeps its log.
    """

    game = models.OneToOneField(Game, models.PROTECT, primary_key=True, related_name="+")
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="games")
    match = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="games")
    number = models.PositiveSmallIntegerField(default=1)  # within the match
    # These say where it was to be played, and are copied here because a void game has no match.
    round_number = models.PositiveSmallIntegerField()
    table = models.PositiveSmallIntegerField()
    spot = models.CharField(max_length=12)

    class Meta:
        ordering = ["number"]

    @property
    def where(self) -> dict[str, Any]:
        """The game's round, table and id, for the audit log."""
        return {"round": self.round_number, "table": self.spot, "game": self.pk}
