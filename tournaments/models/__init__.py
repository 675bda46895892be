from tournaments.models.audit import AuditEntry, Receipt
from tournaments.models.floor import Call, Report, Version
from tournaments.models.leagues import Invitation, League, Recurrence, Season, Visibility
from tournaments.models.mail import Letter
from tournaments.models.people import Player, User
from tournaments.models.rounds import Match, MatchGame, Round, Slot
from tournaments.models.staff import Referee, RefereeLink, Token
from tournaments.models.tournaments import Adjustment, Entry, Stage, Standings, Tournament

__all__ = [
    "Adjustment",
    "AuditEntry",
    "Call",
    "Entry",
    "Invitation",
    "League",
    "Letter",
    "Match",
    "MatchGame",
    "Player",
    "Receipt",
    "Recurrence",
    "Referee",
    "RefereeLink",
    "Report",
    "Round",
    "Season",
    "Slot",
    "Stage",
    "Standings",
    "Token",
    "Tournament",
    "User",
    "Version",
    "Visibility",
]
