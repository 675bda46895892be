from tournaments.models.administration import (
    AdministrationEntry,
    OrganiserInvitation,
    OrganiserPolicy,
    TakenDownOriginal,
)
from tournaments.models.audit import AuditEntry, IdempotencyRecord, LeagueAuditEntry
from tournaments.models.circuits import Circuit, CircuitInvitation, CircuitLink, CircuitMember, CircuitWeight, Finalist
from tournaments.models.conflicts import ConflictingSubmission
from tournaments.models.details import Logo
from tournaments.models.leagues import Invitation, League, Recurrence, Season, Visibility
from tournaments.models.mail import MailServer, MailStatus, OutgoingEmail
from tournaments.models.people import Player, User
from tournaments.models.public_events import PublicEvent
from tournaments.models.push import PushSubscription
from tournaments.models.reports import Call, Report
from tournaments.models.rounds import Match, MatchGame, Round, Slot
from tournaments.models.staff import Referee, RefereeLink, Token
from tournaments.models.streams import Stream
from tournaments.models.tournaments import Adjustment, Entry, Stage, Standings, Tournament
from tournaments.models.warnings import PlayerWarning
from tournaments.models.webhooks import Delivery, Webhook

__all__ = [
    "Adjustment",
    "AdministrationEntry",
    "AuditEntry",
    "Call",
    "Circuit",
    "CircuitInvitation",
    "CircuitLink",
    "CircuitMember",
    "CircuitWeight",
    "ConflictingSubmission",
    "Delivery",
    "Entry",
    "Finalist",
    "IdempotencyRecord",
    "Invitation",
    "League",
    "LeagueAuditEntry",
    "Logo",
    "MailServer",
    "MailStatus",
    "Match",
    "MatchGame",
    "OrganiserInvitation",
    "OrganiserPolicy",
    "OutgoingEmail",
    "Player",
    "PlayerWarning",
    "PublicEvent",
    "PushSubscription",
    "Recurrence",
    "Referee",
    "RefereeLink",
    "Report",
    "Round",
    "Season",
    "Slot",
    "Stage",
    "Standings",
    "Stream",
    "TakenDownOriginal",
    "Token",
    "Tournament",
    "User",
    "Visibility",
    "Webhook",
]
