from django.db import models
from django.utils import timezone

from gameplay.ids import RandomId
from gameplay.rules.codec import Json, Snapshot, state_from_json
from gameplay.rules.state import State


class Game(RandomId):
    """The latest position and state of a game's log. Both are projections, kept so that an append replays nothing."""

    seq = models.PositiveIntegerField()
    snapshot: "models.JSONField[Snapshot, Snapshot]" = models.JSONField()

    @property
    def state(self) -> State:
        return state_from_json(self.snapshot)

    @property
    def started(self) -> bool:
        return self.seq > 1


class LoggedEvent(models.Model):
    """One event of a game's log. The triggers in `guards` keep this table append-only."""

    game = models.ForeignKey(Game, models.DO_NOTHING, related_name="events", db_index=False)
    seq = models.PositiveIntegerField()
    data = models.JSONField()
    by = models.CharField(max_length=12, blank=True)
    at = models.DateTimeField(default=timezone.now)
    # The last event of each command holds the command's id and a digest of its body, to recognise a retry.
    command = models.UUIDField(null=True)
    digest = models.CharField(max_length=64, blank=True)

    class Meta:
        ordering = ["seq"]
        constraints = [
            models.UniqueConstraint(fields=["game", "seq"], name="one_event_a_position"),
            models.UniqueConstraint(fields=["game", "command"], name="a_command_acts_once"),
        ]

    def as_json(self) -> Json:
        return {
            "seq": self.seq,
            "type": self.data["type"],
            **self.data,
            "by": self.by,
            "at": self.at.isoformat(),
        }


class Table(models.Model):
    """A game that is played online."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    deal = models.JSONField()  # a `Deal`
    friendly = models.BooleanField(default=False)  # A friendly game belongs to no tournament.
    rematch = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    version = models.PositiveIntegerField(default=0)  # rises whenever its players would see a change
    due = models.BigIntegerField(null=True, db_index=True)  # This copies `Deal.due`, in milliseconds since 1970.
    touched_at = models.DateTimeField(default=timezone.now)
