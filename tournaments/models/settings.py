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
    export: int | None  # The first version of a tournament's export that holds it, if any does.


class DetailSettings(TypedDict, total=False):
    """The settings that a league has too. Their fields are in `EventDetails`."""

    description: Annotated[str, Setting(_("Description"), api=True, export=2)]
    address: Annotated[str, Setting(_("Address"), api=True, export=2)]
    fee: Annotated[Decimal | None, Setting(_("Fee"), api=True, export=2)]
    currency: Annotated[str, Setting(_("Currency"), api=True, export=2)]
    prizes: Annotated[str, Setting(_("Prizes"), api=True, export=2)]


class TemplateSettings(DetailSettings, total=False):
    """The settings that a season's template gives to each night. Their fields are in `EventSettings`."""

    venue: Annotated[str, Setting(_("Venue"), api=True, export=1)]
    capacity: Annotated[int | None, Setting(_("Places"), api=True, export=1)]
    sign_up_days: Annotated[int | None, Setting(_("Days before the start that sign-up opens"), api=True, export=1)]
    check_in: Annotated[bool, Setting(_("Check-in"), api=True, export=1)]
    check_in_minutes: Annotated[int, Setting(_("Minutes before the start that check-in opens"), api=True, export=1)]
    round_minutes: Annotated[int | None, Setting(_("Minutes on each round's clock"), api=True, export=1)]
    sit_down_seconds: Annotated[int, Setting(_("Seconds to sit down before the clock starts"), api=True, export=2)]
    points: Annotated[str | dict[str, list[float]], Setting(_("Points"), api=True, export=1)]
    tiebreaks: Annotated[list[str], Setting(_("Tie-breaks"), api=True, export=1)]
    pace: Annotated[str, Setting(_("Pace"), api=True, export=1)]
    grace_seconds: Annotated[int, Setting(_("Seconds to wait after the last result"), api=True, export=1)]
    hold_drafts: Annotated[bool, Setting(_("Review each draw"), api=True, export=1)]
    max_tables: Annotated[int | None, Setting(_("Tables in the room"), api=True, export=1)]
    clubs_apart: Annotated[bool, Setting(_("Keep club-mates apart"), api=True, export=1)]
    player_reports: Annotated[bool, Setting(_("Players report results"), api=True, export=1)]
    short_names: Annotated[bool, Setting(_("Hide surnames"), api=True, export=2)]
    teams: Annotated[bool, Setting(_("Team table"), api=True, export=2)]
    team_word: Annotated[str, Setting(_("Your word for a team"), api=True, export=2)]
    team_best: Annotated[int | None, Setting(_("Players who count for a team"), api=True, export=2)]
    categories: Annotated[list[str], Setting(_("Categories"), api=True, export=2)]
    categories_apart: Annotated[bool, Setting(_("Draw each category apart"), api=True, export=2)]


class OwnSettings(TypedDict, total=False):
    """The settings that belong to one tournament alone."""

    name: Annotated[str, Setting(_("Name"), api=True, export=1)]
    time_zone: Annotated[str, Setting(_("Time zone"), api=True, export=1)]
    announcement: Annotated[str, Setting(_("Announcement"), api=True, export=1)]
    visibility: Annotated[str, Setting(_("Who can see it"), api=True, export=1)]
    starts_at: Annotated[datetime | None, Setting(_("Start"), api=True, export=1)]
    cancelled: Annotated[bool, Setting(_("Cancelled"), api=True, export=1)]
    weight: Annotated[Decimal, Setting(_("Weight in the season"), api=True, export=None)]
    is_final: Annotated[bool, Setting(_("The season's final"), api=True, export=None)]
    sign_up_open: Annotated[bool, Setting(_("Sign-up is open"), api=True, export=None)]
    check_in_open: Annotated[bool, Setting(_("Check-in is open"), api=True, export=None)]


class TournamentSettings(OwnSettings, TemplateSettings):
    pass


SETTINGS: dict[str, Setting] = {name: hint.__metadata__[0] for name, hint in TournamentSettings.__annotations__.items()}
API_SETTINGS = [name for name, setting in SETTINGS.items() if setting.api]
TEMPLATE_SETTINGS = list(TemplateSettings.__annotations__)


def labels_of(names: Iterable[str]) -> dict[str, str | Promise]:
    return {name: SETTINGS[name].label for name in names}


def exported_settings(version: int) -> list[str]:
    return [name for name, setting in SETTINGS.items() if setting.export and setting.export <= version]
