"""A tournament, its stages and its entries."""

import secrets
from dataclasses import fields
from datetime import datetime, timedelta
from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from gameplay.ids import RandomId
from tournaments.formats.limits import MAX_CATEGORY_LENGTH, MAX_CLOCK_MINUTES, MAX_LENGTH, MAX_PLAYERS
from tournaments.formats.registry import FORMATS, spec_of
from tournaments.formats.rules import Rules
from tournaments.formats.scoring import Scale, scale_of
from tournaments.formats.spec import FormatSpec
from tournaments.models import defaults
from tournaments.models.defaults import new_secret
from tournaments.models.details import MAX_FEE, Details
from tournaments.models.leagues import CompetitionBase, EventSettings, League, Season
from tournaments.models.people import Player, User
from tournaments.models.validators import MAX_ROUNDS, between, valid_moment

# A released migration names these two here.
default_points, default_tiebreaks = defaults.default_points, defaults.default_tiebreaks


def format_choices() -> list[tuple[str, Any]]:
    return [(spec.name, _(spec.label)) for spec in FORMATS.values()]


def draw_lot() -> int:
    return secrets.randbelow(1_000_000)


class VisibleTournaments(models.Manager["Tournament"]):
    """The default manager, which hides tournaments whose import has not finished."""

    def get_queryset(self) -> models.QuerySet["Tournament"]:
        return super().get_queryset().filter(importing_since=None)


class Tournament(CompetitionBase, EventSettings):
    class Status(models.TextChoices):
        OPEN = "open", _("Not started")
        RUNNING = "running", _("In play")
        FINISHED = "finished", _("Finished")

    organiser = models.ForeignKey(User, models.PROTECT, related_name="tournaments")
    league = models.ForeignKey(League, models.PROTECT, null=True, related_name="tournaments")
    season = models.ForeignKey(Season, models.SET_NULL, null=True, related_name="nights")
    night = models.PositiveSmallIntegerField(null=True)  # The night's number, if the season's template made it.
    # How much it counts in its season.
    weight = models.DecimalField(max_digits=4, decimal_places=2, default=1, validators=between(0, 10))

    # Whether it is the season's final, whose podium is also the season's.
    is_final = models.BooleanField(default=False)
    # It was set to differ from the league's visibility, and so does not follow changes to that.
    own_visibility = models.BooleanField(default=False)

    starts_at = models.DateTimeField(null=True, blank=True, validators=[valid_moment])
    cancelled = models.BooleanField(default=False)
    sign_up_open = models.BooleanField(default=False)
    check_in_open = models.BooleanField(default=False)
    check_in_key = models.CharField(max_length=32, default=new_secret)  # The key in the QR code at the door.
    timetable_at = models.DateTimeField(null=True, db_index=True)  # When `actions.setup.timetable` next has work to do.

    next_round_at = models.DateTimeField(null=True, db_index=True)
    # When the worker next looks at the queue of open play. It is set for as long as that queue is open.
    seating_at = models.DateTimeField(null=True, db_index=True)
    announcement = models.CharField(max_length=300, blank=True)

    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)  # This is derived from the rounds.
    scores_revision = models.PositiveIntegerField(default=0)  # The last revision that may have changed the standings.
    # The `scores_revision` that the stored standings come from.
    standings_revision = models.PositiveIntegerField(default=0)
    rules_changed = models.BooleanField(default=False)  # The stored standings come from an older release's rules.
    # The last revisions whose `events.base.Audience` was at least the staff, and everybody.
    staff_revision = models.PositiveIntegerField(default=1)
    everybody_revision = models.PositiveIntegerField(default=1)
    # The earliest revision from which a socket can resume. An upgrade, an import or a restore moves it up.
    resumable_revision = models.PositiveIntegerField(default=0)
    importing_since = models.DateTimeField(null=True)  # An import is stored in steps, and is hidden until the last.

    objects = VisibleTournaments()
    with_unfinished_imports = models.Manager()

    emitted: list[Any]  # The events of the revision that `actions.revisions.revising` is making.

    @property
    def date(self) -> datetime:
        return (self.starts_at or self.created_at).astimezone(self.zone)

    @property
    def arrivals_have_begun(self) -> bool:
        """Whether the players are arriving or have arrived, as opposed to a night that is still ahead."""
        arrivals_begin = self.date - timedelta(minutes=self.check_in_minutes)
        return self.begun or self.check_in_open or arrivals_begin <= timezone.now()

    @property
    def begun(self) -> bool:
        return self.status != self.Status.OPEN

    @property
    def why_taken_down(self) -> str:
        """The reason for which an administrator has taken it or its league down, if they have."""
        return self.takedown_reason or (self.league.takedown_reason if self.league else "")

    @cached_property
    def details(self) -> Details:
        """Its own details, filled in from its league's unless that would show something private."""
        if self.league is None or (self.league.private and not self.private):
            return Details.of(self)
        return Details.of(self.league, self)

    @property
    def scale(self) -> Scale:
        return scale_of(self.points)

    @property
    def standings_current(self) -> bool:
        return self.standings_revision == self.scores_revision

    @cached_property
    def has_open_conflicts(self) -> bool:
        """Whether the organiser has yet to say which of two results counts. Each copy asks the database once."""
        return self.versions.filter(status="open").exists()


class Stage(models.Model):
    """One format, played by the top players of the stage before."""

    class Seeding(models.TextChoices):
        RANDOM = "random", _("At random")
        MANUAL = "manual", _("By hand")
        RATING = "rating", _("By the league's ratings")
        STANDINGS = "standings", _("From the stage before")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="stages")
    number = models.PositiveSmallIntegerField()

    # The fields of `formats.rules.Rules`.
    format = models.CharField(max_length=20, choices=format_choices, default=Rules.format)
    table_size = models.PositiveSmallIntegerField(default=4, validators=between(2, 4))
    rounds = models.PositiveSmallIntegerField(null=True, blank=True, validators=between(1, MAX_ROUNDS))
    players = models.PositiveSmallIntegerField(null=True, blank=True, validators=between(2, MAX_PLAYERS))
    advance = models.PositiveSmallIntegerField(null=True, blank=True, validators=between(1, 4))
    games = models.PositiveSmallIntegerField(default=1, validators=between(1, 9))
    groups = models.PositiveSmallIntegerField(default=1, validators=between(1, MAX_PLAYERS // 2))
    third_place = models.BooleanField(default=False)
    reset = models.BooleanField(default=False)
    seeding = models.CharField(max_length=10, choices=Seeding, blank=True)
    online = models.BooleanField(default=False)
    minutes = models.PositiveSmallIntegerField(null=True, blank=True, validators=between(1, MAX_CLOCK_MINUTES))
    patience_seconds = models.PositiveSmallIntegerField(null=True, blank=True, validators=between(0, 1800))
    best_games = models.PositiveSmallIntegerField(null=True, blank=True, validators=between(1, 50))

    # Facts, stored when the stage is first drawn and changed only by the organiser's decisions.
    seeds = models.JSONField(default=list)  # entry ids, best first
    # Who qualified by the results. `seeds` differs if a seating was kept after a correction.
    cut = models.JSONField(default=list)
    passed_over = models.JSONField(default=list)  # Those who would have qualified, but had left.
    decisions = models.JSONField(default=dict)  # a bracket's `Decisions`
    schedule = models.JSONField(default=dict)  # a mixer's or a round robin's `Schedule`
    length = models.PositiveSmallIntegerField(null=True)  # The number of rounds, where the format decides it.

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_stage_a_number")]

    @property
    def rules(self) -> Rules:
        return Rules(**{field.name: getattr(self, field.name) for field in fields(Rules)})

    @property
    def spec(self) -> FormatSpec:
        return spec_of(self.format)

    def get_format_display(self) -> str:  # type: ignore[no-redef]
        """Translate this one name. Django's own method translates them all, which a room of pages would feel."""
        return gettext(self.spec.label)

    @property
    def is_bracket(self) -> bool:
        return self.spec.is_bracket

    @cached_property
    def seed_numbers(self) -> dict[str, int]:
        return {entry: number for number, entry in enumerate(self.seeds, start=1)}

    @property
    def closed(self) -> bool:
        """Whether its players are fixed when it begins."""
        return self.number > 1 or self.is_bracket or self.players is not None


class Standings(models.Model):
    """The computed rows of one stage or, with no stage, the overall rows, as of the `standings_revision`."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="standings")
    stage = models.OneToOneField(Stage, models.CASCADE, null=True, related_name="+")
    rows = models.JSONField()


class Entry(RandomId):
    """A player in one tournament."""

    class Status(models.TextChoices):
        ACTIVE = "active", _("Playing")
        DROPPED = "dropped", _("Dropped")
        DISQUALIFIED = "disqualified", _("Disqualified")
        EXPECTED = "expected", _("Not checked in")
        WAITING = "waiting", _("Waiting list")

    ABSENT = (Status.EXPECTED, Status.WAITING)  # These have signed up, but are in no draw and no standings.

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries")
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries")
    number = models.PositiveIntegerField()  # Entries are numbered in order, which tells namesakes apart.
    key = models.CharField(max_length=32, unique=True, default=new_secret)  # The key in their personal link.
    # False if the link went to somebody who only typed a known name, and so does not show whose phone it is on.
    verified = models.BooleanField(default=True)
    # Given at sign-up. Anybody can sign up under a name, so it is not written into a known player's record.
    email = models.CharField(max_length=MAX_LENGTH["email"], blank=True)
    category = models.CharField(max_length=MAX_CATEGORY_LENGTH, blank=True)
    # The club that they played for here, which is stored once their record has another. Children change class.
    past_club = models.CharField(max_length=MAX_LENGTH["club"], null=True, blank=True)  # noqa: DJ001
    # Their list had the name's words in another order than their record has, so its order cannot find the first name.
    name_reordered = models.BooleanField(default=False)
    lot = models.PositiveIntegerField(default=draw_lot)
    status = models.CharField(max_length=12, choices=Status, default=Status.ACTIVE)
    sits_out = models.JSONField(default=list)  # The numbers of the rounds that the player sits out.
    byes = models.JSONField(default=list)  # The numbers of the rounds in which the organiser has awarded a bye.
    seed = models.PositiveSmallIntegerField(null=True, blank=True, validators=between(1, MAX_PLAYERS))
    pinned_table = models.PositiveSmallIntegerField(null=True, blank=True, validators=between(1, MAX_PLAYERS))
    # The amount is stored, so that the total stays right when the fee changes.
    paid = models.DecimalField(max_digits=8, decimal_places=2, null=True, blank=True, validators=between(0, MAX_FEE))
    on_break = models.BooleanField(default=False)  # In open play, it keeps a player out of the queue.
    queued_at = models.DateTimeField(null=True)  # When the worker first saw them waiting for their next table.
    apart_from = models.ManyToManyField("self")
    revision = models.PositiveIntegerField(default=0)  # The tournament's last revision that named this entry.

    # These are set by `queries.entries`. The first is the public label or, on the staff's pages, the full one.
    label: str
    public_label: str
    full_label: str

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "player"], name="one_entry_a_player")]

    @property
    def active(self) -> bool:
        return self.status == self.Status.ACTIVE

    @property
    def contact_email(self) -> str:
        return self.email or self.player.email

    @property
    def club(self) -> str:
        """The club, class or team that they play for in this tournament."""
        return self.player.club if self.past_club is None else self.past_club

    @property
    def shown_club(self) -> str:
        """The club, unless an alias hides it."""
        return "" if self.player.alias else self.club

    @property
    def coming(self) -> bool:
        """Whether the player holds a place, checked in or not."""
        return self.status in (self.Status.ACTIVE, self.Status.EXPECTED)

    @property
    def absent(self) -> bool:
        return self.status in self.ABSENT

    def plays_in(self, round_number: int) -> bool:
        return self.active and round_number not in self.sits_out

    def scores_bye(self, stage: Stage, round_number: int) -> bool:
        """Whether a round with no opponent is worth a win. In a round robin it is only a free round, unless awarded."""
        return not stage.spec.until_all_have_met or round_number in self.byes


class Adjustment(models.Model):
    """Points added or deducted by staff. The reason is in the audit log."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="adjustments")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="adjustments")
    points = models.DecimalField(max_digits=6, decimal_places=2)
