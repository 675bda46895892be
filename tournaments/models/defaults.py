"""What a new record starts with."""

import secrets

from django.conf import settings


def local_time_zone() -> str:
    return settings.TIME_ZONE


def new_secret() -> str:
    return secrets.token_hex(16)
