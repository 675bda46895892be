"""What tie-breaks and settings are called."""

from django.utils.translation import gettext_lazy as _

from tournaments.models.settings import SETTINGS, labels_of

# Each tie-break has a name, a column heading and an explanation.
TIEBREAKS = {
    "wins": (
        _("Wins"),
        _("Wins"),
        _("Tables won. A shared first place counts as its share, and a bye as a win."),
    ),
    "opponents": (
        _("Opponents' strength"),
        _("Opponents"),
        _("The mean of the points that each opponent faced has earned per table. Higher is better."),
    ),
    "cards_left": (
        _("Cards left"),
        _("Cards"),
        _("The mean number of cards left, over the games that were counted. Fewer is better."),
    ),
    "head_to_head": (
        _("Head to head"),
        _("Head to head"),
        _("The share of meetings with players on the same points in which the player finished ahead."),
    ),
    "average": (
        _("Points per table"),
        _("Points per table"),
        _("Whoever has met everybody in fewer tables than others is ranked as if they had played as many."),
    ),
    "seed": (_("Seed"), _("Seed"), _("The better seed is ranked first.")),
    "lot": (
        _("Random draw"),
        _("Random draw"),
        _("A random number, drawn when the player was entered. Lower is better."),
    ),
}

# The audit log also names a stage's rules and an entry's settings.
SETTING_LABELS = {
    **labels_of(SETTINGS),
    "advance": _("Players who go on from each table"),
    "best_games": _("Best games that count"),
    "format": _("Format"),
    "games": _("Games in a match"),
    "groups": _("Groups"),
    "minutes": _("Minutes to play"),
    "online": _("Played online"),
    "patience_seconds": _("Seconds that a free table waits for fresh opponents"),
    "pinned_table": _("Always at table"),
    "players": _("Players who qualify"),
    "reset": _("Final, replayed"),
    "rounds": _("Rounds"),
    "season": _("Season"),
    "seed": _("Seed"),
    "seeding": _("Seeding"),
    "table_size": _("Players at a table"),
    "third_place": _("Game for third place"),
}
