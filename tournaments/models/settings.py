"""Every setting of a tournament: its type, its label, and where it goes. Its bounds are on its model field."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import Annotated, TypedDict

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _


@dataclass(frozen=True)
class Setting:
    label: str | Promise
    api: bool  # Whether programs can read and change it.
    export: bool  # Whether a tournament's export holds it. One more there means a new version of that format.


class TemplateSettings(TypedDict, total=False):
    """The settings that a season's template gives to each night. Their fields are in `EventSettings`."""

    venue: Annotated[str, Setting(_("Venue"), api=True, export=True)]
    capacity: Annotated[int | None, Setting(_("Places"), api=True, export=True)]
    sign_up_days: Annotated[int | None, Setting(_("Days before the start that sign-up opens"), api=True, export=True)]
    check_in: Annotated[bool, Setting(_("Check-in"), api=True, export=True)]
    check_in_minutes: Annotated[int, Setting(_("Minutes before the start that check-in opens"), api=True, export=True)]
    round_minutes: Annotated[int | None, Setting(_("Minutes on each round's clock"), api=True, export=True)]


class OwnSettings(TypedDict, total=False):
    """The settings that belong to one tournament alone."""

    name: Annotated[str, Setting(_("Name"), api=True, export=True)]
    time_zone: Annotated[str, Setting(_("Time zone"), api=True, export=True)]
    points: Annotated[str | dict[str, list[float]], Setting(_("Points"), api=True, export=True)]
    tiebreaks: Annotated[list[str], Setting(_("Tie-breaks"), api=True, export=True)]
    pace: Annotated[str, Setting(_("Pace"), api=True, export=True)]
    grace_seconds: Annotated[int, Setting(_("Seconds to wait after the last result"), api=True, export=True)]
    hold_drafts: Annotated[bool, Setting(_("Review each draw"), api=True, export=True)]
    max_tables: Annotated[int | None, Setting(_("Tables in the room"), api=True, export=True)]
    clubs_apart: Annotated[bool, Setting(_("Keep club-mates apart"), api=True, export=True)]
    player_reports: Annotated[bool, Setting(_("Players report results"), api=True, export=True)]
    announcement: Annotated[str, Setting(_("Announcement"), api=True, export=True)]
    visibility: Annotated[str, Setting(_("Who can see it"), api=True, export=True)]
    starts_at: Annotated[datetime | None, Setting(_("Start"), api=True, export=True)]
    cancelled: Annotated[bool, Setting(_("Cancelled"), api=True, export=True)]
    weight: Annotated[Decimal, Setting(_("Weight in the season"), api=True, export=False)]
    is_final: Annotated[bool, Setting(_("The season's final"), api=True, export=False)]
    sign_up_open: Annotated[bool, Setting(_("Sign-up is open"), api=True, export=False)]
    check_in_open: Annotated[bool, Setting(_("Check-in is open"), api=True, export=False)]


class TournamentSettings(OwnSettings, TemplateSettings):
    pass


SETTINGS: dict[str, Setting] = {name: hint.__metadata__[0] for name, hint in TournamentSettings.__annotations__.items()}
API_SETTINGS = [name for name, setting in SETTINGS.items() if setting.api]
EXPORTED_SETTINGS = [name for name, setting in SETTINGS.items() if setting.export]
TEMPLATE_SETTINGS = list(TemplateSettings.__annotations__)


def labels_of(names: Iterable[str]) -> dict[str, str | Promise]:
    return {name: SETTINGS[name].label for name in names}
