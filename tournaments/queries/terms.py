"""What tie-breaks and settings are called."""

from django.utils.translation import gettext_lazy as _

# Its name, its column heading, and what it means.
TIEBREAKS = {
    "wins": (
        _("Wins"),
        _("Wins"),
        _("Tables won. A shared first place counts as its share, and a bye as a win."),
    ),
    "opponents": (
        _("Opponents' strength"),
        _("Opp."),
        _("The mean of the points that each opponent faced has earned per table. Higher is better."),
    ),
    "cards_left": (
        _("Cards left"),
        _("Cards"),
        _("The mean number of cards left, over the games that were counted. Fewer is better."),
    ),
    "head_to_head": (
        _("Head to head"),
        _("H2H"),
        _("The share of meetings with players on the same points in which the player finished ahead."),
    ),
    "average": (
        _("Points per table"),
        _("Points per table"),
        _("Whoever has met everybody in fewer tables than others is ranked as if they had played as many."),
    ),
    "seed": (_("Seed"), _("Seed"), _("The better seed is ranked first.")),
    "lot": (_("Lot"), _("Lot"), _("A random number, drawn when the player was entered. Lower is better.")),
}

# For the audit trail.
SETTINGS = {
    "advance": _("Players who go on from each table"),
    "announcement": _("Announcement"),
    "cancelled": _("Cancelled"),
    "capacity": _("Places"),
    "check_in": _("Check-in"),
    "check_in_minutes": _("Minutes before the start that check-in opens"),
    "check_in_open": _("Check-in is open"),
    "clubs_apart": _("Keep club-mates apart"),
    "format": _("Format"),
    "games": _("Games in a match"),
    "grace_seconds": _("Seconds to wait after the last result"),
    "groups": _("Groups"),
    "hold_drafts": _("Review each draw"),
    "is_final": _("The season's final"),
    "max_tables": _("Tables in the room"),
    "name": _("Name"),
    "online": _("Played online"),
    "pace": _("Pace"),
    "pinned_table": _("Always at table"),
    "player_reports": _("Players report results"),
    "players": _("Players who qualify"),
    "points": _("Points"),
    "reset": _("Final, replayed"),
    "round_minutes": _("Minutes on each round's clock"),
    "rounds": _("Rounds"),
    "season": _("Season"),
    "seed": _("Seed"),
    "seeding": _("Seeding"),
    "sign_up_days": _("Days before the start that sign-up opens"),
    "sign_up_open": _("Sign-up is open"),
    "starts_at": _("Start"),
    "table_size": _("Players at a table"),
    "third_place": _("Game for third place"),
    "tiebreaks": _("Tie-breaks"),
    "time_zone": _("Time zone"),
    "venue": _("Venue"),
    "visibility": _("Who can see it"),
    "weight": _("Weight in the season"),
}
