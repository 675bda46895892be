"""Events about a tournament's stream overlay."""

from tournaments.events.base import Audience, Event


class StreamEvent(Event):
    """Its audience is the staff, so that the overlay's sockets check their key again."""

    audience = Audience.STAFF
    changes_scores = False


class StreamStarted(StreamEvent):
    action = "stream_started"


class TableFeatured(StreamEvent):
    """The overlay follows another table, or none."""


class StreamKeyRenewed(StreamEvent):
    action = "stream_key_renewed"


class StreamStopped(StreamEvent):
    action = "stream_stopped"
