"""What happens to a league as a whole. These events are only logged, since its pages follow its lock."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, ClassVar

from gameplay.rules.codec import Json
from tournaments.accounts.actor import Actor
from tournaments.accounts.permissions import organises
from tournaments.models import LeagueAuditEntry, Player, User

SHORT_TEXTS = ("name", "time_zone", "visibility", "currency")


@dataclass(frozen=True, kw_only=True)
class LeagueEvent:
    action: ClassVar[str]  # Its stored name, which needs a sentence in `leagues.queries.audit_log`.


def log_league_event(actor: Actor, league_id: str | None, event: LeagueEvent) -> None:
    """Add an event to a league's history, in the action's transaction. Outside a league, nothing is logged."""
    if league_id is None:
        return
    details = dict(vars(event))
    player, organiser = details.pop("player", None), details.pop("organiser", None)
    by_player = player is not None and not organises(actor, player)
    LeagueAuditEntry.objects.create(
        league_id=league_id,
        action=event.action,
        user=None if by_player else actor.user,
        by_player=by_player,
        player=player,
        organiser=organiser,
        details=details,
    )


def loggable(changes: Mapping[str, Any]) -> Json:
    """Return changed settings as the history keeps them. Free text is left empty, because it may name a person."""
    return {
        name: value if name in SHORT_TEXTS or isinstance(value, int | Decimal | None) else ""
        for name, value in changes.items()
    }


@dataclass(frozen=True, kw_only=True)
class NamedEvent(LeagueEvent):
    name: str  # The season's or the night's name at the time, since either may be deleted.


@dataclass(frozen=True, kw_only=True)
class OrganiserEvent(LeagueEvent):
    organiser: User


@dataclass(frozen=True, kw_only=True)
class RecordEvent(LeagueEvent):
    player: Player


class LeagueCreated(LeagueEvent):
    action = "created"


@dataclass(frozen=True, kw_only=True)
class LeagueConfigured(LeagueEvent):
    action = "configured"

    settings: Json


class LeagueLogoChanged(LeagueEvent):
    action = "logo_changed"


class LeagueLogoRemoved(LeagueEvent):
    action = "logo_removed"


class CodeRenewed(LeagueEvent):
    action = "code_renewed"


class LeagueWebhookAdded(LeagueEvent):
    action = "webhook_added"


class LeagueWebhookRemoved(LeagueEvent):
    action = "webhook_removed"


class SeasonCreated(NamedEvent):
    action = "season_created"


@dataclass(frozen=True, kw_only=True)
class SeasonConfigured(NamedEvent):
    action = "season_configured"

    settings: Json


@dataclass(frozen=True, kw_only=True)
class TemplateChanged(NamedEvent):
    action = "template_changed"

    settings: Json


class SeasonDeleted(NamedEvent):
    action = "season_deleted"


class NightAdded(NamedEvent):
    action = "night_added"


@dataclass(frozen=True, kw_only=True)
class NightAdopted(NamedEvent):
    action = "night_adopted"

    season: str


@dataclass(frozen=True, kw_only=True)
class NightMoved(NamedEvent):
    action = "night_moved"

    start: str


class NightCancelled(NamedEvent):
    action = "night_cancelled"


class NightReinstated(NamedEvent):
    action = "night_reinstated"


class NightDeleted(NamedEvent):
    action = "night_deleted"


class Invited(LeagueEvent):
    action = "invited"


class InvitationRevoked(LeagueEvent):
    action = "invitation_revoked"


class CoOrganiserJoined(LeagueEvent):
    action = "co_organiser_joined"


class CoOrganiserLeft(LeagueEvent):
    action = "co_organiser_left"


class CoOrganiserRemoved(OrganiserEvent):
    action = "co_organiser_removed"


class LeagueHandedOver(OrganiserEvent):
    action = "handed_over"


class LeagueTakenDown(LeagueEvent):
    action = "taken_down"


class LeagueTakedownLifted(LeagueEvent):
    action = "takedown_lifted"


class FounderLeft(LeagueEvent):
    action = "founder_left"


@dataclass(frozen=True, kw_only=True)
class PlayersAdded(LeagueEvent):
    action = "players_added"

    count: int


@dataclass(frozen=True, kw_only=True)
class PlayersUpdated(LeagueEvent):
    action = "players_updated"

    count: int


@dataclass(frozen=True, kw_only=True)
class RecordEdited(RecordEvent):
    action = "record_edited"

    settings: Json  # The values are empty.


class RecordClaimed(RecordEvent):
    action = "record_claimed"


class RecordReleased(RecordEvent):
    action = "record_released"


class RecordsMerged(RecordEvent):
    action = "records_merged"


class RecordErased(RecordEvent):
    action = "record_erased"
