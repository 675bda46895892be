"""Events about who is entered, and the organiser's rulings on them."""

from dataclasses import dataclass

from gameplay.rules.codec import Json
from tournaments.events.base import Audience, Event, PlayerEvent, PlayerRoundEvent


class Entered(PlayerEvent):
    action = "entered"


class SignedUp(PlayerEvent):
    action = "signed_up"
    audience = Audience.STAFF


class Promoted(PlayerEvent):
    """They have moved from the waiting list to a free place."""

    action = "promoted"


class CheckedIn(PlayerEvent):
    action = "checked_in"
    audience = Audience.STAFF


class CheckedOut(PlayerEvent):
    action = "checked_out"


class EntryEdited(PlayerEvent):
    action = "entry_edited"


class EntrySeparated(PlayerEvent):
    action = "entry_separated"


@dataclass(frozen=True, kw_only=True)
class EntryRemoved(Event):
    action = "entry_removed"

    number: int


class Dropped(PlayerEvent):
    action = "dropped"


class LeftEarly(PlayerEvent):
    action = "left_early"


@dataclass(frozen=True, kw_only=True)
class Paid(PlayerEvent):
    action = "paid"
    audience = Audience.STAFF
    changes_scores = False

    amount: str


class PaymentTakenBack(Paid):
    action = "unpaid"


class Rejoined(PlayerEvent):
    action = "rejoined"


class Disqualified(PlayerEvent):
    action = "disqualified"


@dataclass(frozen=True, kw_only=True)
class Warned(PlayerEvent):
    """Only the player and the staff may learn of it."""

    action = "warned"
    audience = Audience.STAFF
    changes_scores = False

    warning_id: str

    def details(self) -> Json:
        return {"players": self.players}


class WarningWithdrawn(PlayerEvent):
    action = "warning_withdrawn"
    audience = Audience.STAFF
    changes_scores = False


class SitsOut(PlayerRoundEvent):
    action = "sits_out"
    audience = Audience.STAFF


class SitsIn(PlayerRoundEvent):
    action = "sits_in"
    audience = Audience.STAFF


class ByeAwarded(PlayerRoundEvent):
    action = "bye_awarded"
    audience = Audience.STAFF


class ByeWithdrawn(PlayerRoundEvent):
    action = "bye_withdrawn"
    audience = Audience.STAFF


@dataclass(frozen=True, kw_only=True)
class PointsAdjusted(PlayerEvent):
    action = "adjusted"
    audience = Audience.STAFF

    points: str


@dataclass(frozen=True, kw_only=True)
class Replaced(PlayerEvent):
    action = "replaced"

    others: list[str]


@dataclass(frozen=True, kw_only=True)
class KeptApart(PlayerEvent):
    action = "kept_apart"
    audience = Audience.STAFF

    others: list[str]


class NoLongerKeptApart(KeptApart):
    action = "not_apart"


@dataclass(frozen=True, kw_only=True)
class DrawSettingsChanged(PlayerEvent):
    action = "constrained"
    audience = Audience.STAFF

    settings: Json


class PersonalLinkRenewed(PlayerEvent):
    action = "link_renewed"
    changes_scores = False
