"""Events about a tournament as a whole, its stages and its referees."""

from dataclasses import dataclass

from gameplay.rules.codec import Json
from tournaments.events.base import Audience, Event


class Created(Event):
    action = "created"
    changes_scores = False


class Imported(Event):
    action = "imported"


@dataclass(frozen=True, kw_only=True)
class Configured(Event):
    action = "configured"

    settings: Json


class LogoChanged(Event):
    action = "logo_changed"
    changes_scores = False


class TakenDown(Event):
    action = "taken_down"
    changes_scores = False


class TakedownLifted(Event):
    action = "takedown_lifted"
    changes_scores = False


class HandedOver(Event):
    action = "handed_over"
    changes_scores = False


class Moved(Event):
    """The time or the venue has changed before play began."""

    changes_scores = False


class Cancelled(Event):
    """The tournament was called off before play began."""

    changes_scores = False


class Reinstated(Event):
    """The cancellation was taken back."""

    changes_scores = False


class Finished(Event):
    """The last round's last result is in."""

    changes_scores = False


class Reopened(Event):
    """A finished tournament has something to play again."""

    changes_scores = False


class ReminderDue(Event):
    """The tournament starts in a day."""

    changes_scores = False


class PagesOutdated(Event):
    """Something that the pages show has changed, and the audit log has no line for it."""

    changes_scores = False


class StagesReplaced(Event):
    """A night has taken new stages from its season's template."""


@dataclass(frozen=True, kw_only=True)
class StageAdded(Event):
    action = "stage_added"

    stage: int


@dataclass(frozen=True, kw_only=True)
class StageChanged(Event):
    action = "stage_changed"

    stage: int
    settings: Json


@dataclass(frozen=True, kw_only=True)
class StageRemoved(Event):
    action = "stage_removed"

    stage: int


class Seeded(Event):
    action = "seeded"


@dataclass(frozen=True, kw_only=True)
class ShortNamesConfirmed(Event):
    action = "short_names_confirmed"
    changes_scores = False

    count: int


class SurnamesShown(ShortNamesConfirmed):
    action = "surnames_shown"


class RefereeLinkCreated(Event):
    action = "link_created"
    audience = Audience.STAFF
    changes_scores = False


class RefereeLinkRevoked(Event):
    action = "link_revoked"
    changes_scores = False


class RefereeLinksReplaced(Event):
    """An organiser who could see the links has been removed."""

    action = "links_replaced"
    changes_scores = False


class RefereeRevoked(Event):
    action = "referee_revoked"
    changes_scores = False


class RefereeMadeRegular(Event):
    action = "referee_regular"
    audience = Audience.STAFF
    changes_scores = False


class RefereeNoLongerRegular(RefereeMadeRegular):
    action = "referee_not_regular"


@dataclass(frozen=True, kw_only=True)
class HeadRefereeAppointed(Event):
    action = "head_appointed"
    audience = Audience.STAFF
    changes_scores = False

    referee: str  # It is their name, which never changes. An export has no referees for an id to point to.


class HeadRefereeDemoted(HeadRefereeAppointed):
    action = "head_demoted"


@dataclass(frozen=True, kw_only=True)
class TablesDivided(Event):
    action = "tables_divided"
    audience = Audience.STAFF
    changes_scores = False

    count: int


class RefereeJoined(Event):
    action = "referee_joined"
    audience = Audience.STAFF
    changes_scores = False


@dataclass(frozen=True, kw_only=True)
class RefereeAssigned(Event):
    action = "assigned"
    audience = Audience.STAFF
    changes_scores = False

    tables: str


class WebhookAdded(Event):
    action = "webhook_added"
    audience = Audience.STAFF
    changes_scores = False


class WebhookRemoved(WebhookAdded):
    action = "webhook_removed"
