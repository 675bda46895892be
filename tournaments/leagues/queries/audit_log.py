"""Turning a league's history into sentences. People get the names that they have now."""

from django.db.models import QuerySet
from django.utils.translation import gettext, gettext_lazy
from django.utils.translation import gettext_noop as _

from tournaments.models import League, LeagueAuditEntry, Player, Visibility
from tournaments.queries.audit_log import describe_value
from tournaments.queries.labels import SETTING_LABELS

SENTENCES = {
    "created": _("Created the league."),
    "configured": _("Changed the settings: %(settings)s."),
    "logo_changed": _("Changed the logo."),
    "logo_removed": _("Removed the logo."),
    "code_renewed": _("Replaced the poster's code."),
    "webhook_added": _("Added a webhook."),
    "webhook_removed": _("Removed a webhook."),
    "season_created": _("Created the season “%(name)s”."),
    "season_configured": _("Changed the season “%(name)s”: %(settings)s."),
    "template_changed": _("Changed the plan for the nights of “%(name)s”: %(settings)s."),
    "season_deleted": _("Deleted the season “%(name)s”."),
    "night_added": _("Added the night “%(name)s”."),
    "night_adopted": _("Counted “%(name)s” towards the season “%(season)s”."),
    "night_moved": _("Changed the start of “%(name)s” to: %(start)s."),
    "night_cancelled": _("Cancelled the night “%(name)s”."),
    "night_reinstated": _("Took back the cancellation of “%(name)s”."),
    "night_deleted": _("Deleted the night “%(name)s”."),
    "invited": _("Made an invitation for a co-organiser."),
    "invitation_revoked": _("Revoked an invitation."),
    "co_organiser_joined": _("Joined as a co-organiser."),
    "co_organiser_left": _("Stopped being a co-organiser."),
    "co_organiser_removed": _("Removed the co-organiser %(organiser)s."),
    "handed_over": _("Handed the league over to %(organiser)s."),
    "taken_down": _("Took the league down, as an administrator."),
    "takedown_lifted": _("Allowed the league to be public again."),
    "founder_left": _("Left the league without an organiser."),
    "players_added": _("Added players to the directory: %(count)s."),
    "players_updated": _("Updated players' details from a list: %(count)s."),
    "record_edited": _("Edited the record of %(player)s: %(settings)s."),
    "record_claimed": _("Claimed the record of %(player)s."),
    "record_released": _("Parted the record of %(player)s from its account."),
    "records_merged": _("Merged a duplicate into the record of %(player)s."),
    "record_erased": _("Erased a player's personal data."),
    "league_invited": _("Made an invitation for a league."),
    "member_joined": _("A league joined the circuit."),
    "member_left": _("A league is no longer in the circuit."),
    "member_places_changed": _("Changed a league's qualifying places."),
    "night_weighted": _("Changed the weight of a night."),
    "suggestion_answered": _("Said whether two players are the same person."),
    "answer_undone": _("Took back an answer about two players."),
    "place_declined": _("Declined a place in the final."),
    "decline_undone": _("Took back the declining of a place."),
    "joined_circuit": _("Joined the circuit “%(name)s”."),
    "left_circuit": _("Left the circuit “%(name)s”."),
    "removed_from_circuit": _("The circuit “%(name)s” removed this league."),
}
# A circuit is stored as a league, so these lines would otherwise call it one.
CIRCUIT_SENTENCES = {
    **SENTENCES,
    "created": _("Created the circuit."),
    "night_added": _("Created the final."),
    "night_deleted": _("Deleted the final."),
    "handed_over": _("Handed the circuit over to %(organiser)s."),
    "taken_down": _("Took the circuit down, as an administrator."),
    "takedown_lifted": _("Allowed the circuit to be public again."),
    "founder_left": _("Left the circuit without an organiser."),
}
LABELS = {
    **SETTING_LABELS,
    "alias": gettext_lazy("Alias"),
    "attendance_points": gettext_lazy("Points for coming"),
    "best_nights": gettext_lazy("Nights that count"),
    "club": gettext_lazy("Club"),
    "code_checks_in": gettext_lazy("Check-in with the poster's code"),
    "email": gettext_lazy("E-mail"),
    "every_weeks": gettext_lazy("Weeks between nights"),
    "first_night": gettext_lazy("First night"),
    "nights": gettext_lazy("Nights"),
    "place_points": gettext_lazy("Points from first place down"),
    "scoring": gettext_lazy("What a night is worth"),
    "stages": gettext_lazy("Format"),
    # A circuit's own settings.
    "first_day": gettext_lazy("First day"),
    "last_day": gettext_lazy("Last day"),
    "min_players": gettext_lazy("Fewest players in a night that counts"),
    "full_field": gettext_lazy("Players for full points"),
    "league_places": gettext_lazy("Places for each league"),
    "ranking_places": gettext_lazy("Places by ranking"),
}


def history_of(league: League) -> QuerySet[LeagueAuditEntry]:
    return league.audit.select_related("user", "organiser", "player")


def who(entry: LeagueAuditEntry) -> str:
    if entry.by_player:
        return gettext("%(name)s (player)") % {"name": _name_of(entry.player)}
    return entry.user.shown_name if entry.user else gettext("Automatic")


def what(entry: LeagueAuditEntry) -> str:
    organiser = entry.organiser.shown_name if entry.organiser else gettext("Closed account")
    settings = " · ".join(_describe_setting(*change) for change in entry.details.get("settings", {}).items())
    values = {**entry.details, "player": _name_of(entry.player), "organiser": organiser, "settings": settings}
    sentences = CIRCUIT_SENTENCES if entry.league.is_circuit else SENTENCES
    return gettext(sentences[entry.action]) % values


def _name_of(player: Player | None) -> str:
    return player.person.name if player else gettext("Former player")


def _describe_setting(name: str, value: object) -> str:
    if name == "visibility":
        value = Visibility(str(value)).label
    return str(LABELS[name]) if value == "" else f"{LABELS[name]}: {describe_value(value)}"
