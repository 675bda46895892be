"""Setting several fields of a record at once."""

from collections.abc import Mapping
from typing import Any

from django.db import models


def assign(record: models.Model, settings: Mapping[str, Any]) -> dict[str, Any]:
    """Set these fields, and return those that differed, for the audit log."""
    changes = {name: value for name, value in settings.items() if getattr(record, name) != value}
    for name, value in changes.items():
        setattr(record, name, value)
    return changes
