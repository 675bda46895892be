"""The settings that a preset brings along with its stages."""

from django.utils.translation import gettext as _

from tournaments.models.settings import TournamentSettings


def preset_settings(name: str) -> TournamentSettings:
    return {"teams": True, "team_word": _("Class"), "short_names": True} if name == "school" else {}
