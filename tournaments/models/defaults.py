"""What a new record starts with."""

import secrets

from django.conf import settings

from tournaments.formats.standings import DEFAULT_TIEBREAKS


def local_time_zone() -> str:
    return settings.TIME_ZONE


def new_secret() -> str:
    return secrets.token_hex(16)


def default_tiebreaks() -> list[str]:
    return list(DEFAULT_TIEBREAKS)


def default_points() -> str:
    return "places"
