"""Every setting of a tournament: what it is called, and where it goes. Its type and bounds are those of its field."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _


@dataclass(frozen=True)
class Setting:
    label: str | Promise
    api: bool  # Whether programs can read and change it.
    export: bool  # Whether a tournament's export holds it. One more there means a new version of that format.
    template: bool  # Whether a season's template sets it for each night. Its field is then in `EventSettings`.


SETTINGS = {
    "name": Setting(_("Name"), api=True, export=True, template=False),
    "time_zone": Setting(_("Time zone"), api=True, export=True, template=False),
    "points": Setting(_("Points"), api=True, export=True, template=False),
    "tiebreaks": Setting(_("Tie-breaks"), api=True, export=True, template=False),
    "pace": Setting(_("Pace"), api=True, export=True, template=False),
    "grace_seconds": Setting(_("Seconds to wait after the last result"), api=True, export=True, template=False),
    "hold_drafts": Setting(_("Review each draw"), api=True, export=True, template=False),
    "max_tables": Setting(_("Tables in the room"), api=True, export=True, template=False),
    "clubs_apart": Setting(_("Keep club-mates apart"), api=True, export=True, template=False),
    "player_reports": Setting(_("Players report results"), api=True, export=True, template=False),
    "announcement": Setting(_("Announcement"), api=True, export=True, template=False),
    "visibility": Setting(_("Who can see it"), api=True, export=True, template=False),
    "starts_at": Setting(_("Start"), api=True, export=True, template=False),
    "cancelled": Setting(_("Cancelled"), api=True, export=True, template=False),
    "weight": Setting(_("Weight in the season"), api=True, export=False, template=False),
    "is_final": Setting(_("The season's final"), api=True, export=False, template=False),
    "sign_up_open": Setting(_("Sign-up is open"), api=True, export=False, template=False),
    "check_in_open": Setting(_("Check-in is open"), api=True, export=False, template=False),
    "venue": Setting(_("Venue"), api=True, export=True, template=True),
    "capacity": Setting(_("Places"), api=True, export=True, template=True),
    "sign_up_days": Setting(_("Days before the start that sign-up opens"), api=True, export=True, template=True),
    "check_in": Setting(_("Check-in"), api=True, export=True, template=True),
    "check_in_minutes": Setting(
        _("Minutes before the start that check-in opens"), api=True, export=True, template=True
    ),
    "round_minutes": Setting(_("Minutes on each round's clock"), api=True, export=True, template=True),
}
API_SETTINGS = [name for name, setting in SETTINGS.items() if setting.api]
EXPORTED_SETTINGS = [name for name, setting in SETTINGS.items() if setting.export]
TEMPLATE_SETTINGS = [name for name, setting in SETTINGS.items() if setting.template]


def labels_of(names: Iterable[str]) -> dict[str, str | Promise]:
    return {name: SETTINGS[name].label for name in names}
