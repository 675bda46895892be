"""Validators for settings. They are set on the models, so that forms and the API enforce the same bounds."""

from collections.abc import Callable
from datetime import date
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils.translation import gettext as _

from tournaments.formats.categories import category_key
from tournaments.formats.limits import MAX_CATEGORIES, MAX_CATEGORY_LENGTH
from tournaments.formats.names import tidy
from tournaments.formats.scoring import PRESETS
from tournaments.formats.standings import TIEBREAKS

MAX_ROUNDS = 100
MAX_POINTS = 1000
MAX_NIGHTS = 104
MAX_SCORING_PLACES = 100

time_zones = cache(available_timezones)


def between(low: int, high: int) -> list[Callable[[Any], None]]:
    return [MinValueValidator(low), MaxValueValidator(high)]


def valid_time_zone(name: str) -> None:
    if name not in time_zones():
        raise ValidationError(_("This is not a time zone. Use a name such as Europe/Athens."))


def valid_moment(moment: date) -> None:
    if not 2000 <= moment.year < 2100:
        raise ValidationError(_("The year must be from 2000 to 2099."))


def valid_place_points(points: object) -> None:
    numbers = isinstance(points, list) and all(type(n) in (int, float) and 0 <= n <= MAX_POINTS for n in points)
    if not (numbers and isinstance(points, list) and points == sorted(points, reverse=True)[:MAX_SCORING_PLACES]):
        message = _("Give at most %(count)s numbers from %(most)s down to 0, first place first.")
        raise ValidationError(message % {"count": MAX_SCORING_PLACES, "most": MAX_POINTS})


def valid_points(points: object) -> None:
    if isinstance(points, str) and points in PRESETS:
        return
    if not isinstance(points, dict) or points.keys() != {"2", "3", "4"}:
        raise ValidationError(_('Give "places", "winner", or the points by place for tables of 2, 3 and 4.'))
    for size, values in points.items():
        numbers = isinstance(values, list) and all(type(value) in (int, float) for value in values)
        if not numbers or len(values) != int(size) or not all(0 <= value <= MAX_POINTS for value in values):
            message = _("A table of %(size)s needs %(size)s numbers from 0 to %(most)s.")
            raise ValidationError(message % {"size": size, "most": MAX_POINTS})
        if values != sorted(values, reverse=True) or values[0] == values[-1]:
            raise ValidationError(_("Points must fall from first place to last, at a table of %s.") % size)


def valid_tiebreaks(names: object) -> None:
    known = isinstance(names, list) and all(isinstance(name, str) and name in TIEBREAKS for name in names)
    if not isinstance(names, list) or not known or len(set(names)) < len(names):
        raise ValidationError(_("List each tie-break at most once, from: %s.") % ", ".join(TIEBREAKS))


def valid_categories(names: object) -> None:
    if not (isinstance(names, list) and len(names) <= MAX_CATEGORIES and all(map(_is_category, names))):
        message = _("Give at most %(count)s categories, each of 1 to %(length)s characters.")
        raise ValidationError(message % {"count": MAX_CATEGORIES, "length": MAX_CATEGORY_LENGTH})
    if len(set(map(category_key, names))) < len(names):
        raise ValidationError(_("List each category only once."))


def _is_category(name: object) -> bool:
    return isinstance(name, str) and 0 < len(name) <= MAX_CATEGORY_LENGTH and name == tidy(name)
