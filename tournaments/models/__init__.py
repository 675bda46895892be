from tournaments.models.audit import AuditEntry, Receipt
from tournaments.models.floor import Call, Report, Version
from tournaments.models.people import League, Player, Season, User
from tournaments.models.rounds import Match, MatchGame, Round, Slot
from tournaments.models.staff import Referee, RefereeLink, Token
from tournaments.models.tournaments import Adjustment, Entry, Stage, Standings, Tournament

__all__ = [
    "Adjustment",
    "AuditEntry",
    "Call",
    "Entry",
    "League",
    "Match",
    "MatchGame",
    "Player",
    "Receipt",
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
]
