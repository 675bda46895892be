"""The serializer fields and the base serializer that the API's requests share."""

from datetime import datetime
from typing import Any

from django.db import models
from django.utils.translation import gettext as _
from rest_framework import serializers

from tournaments.formats.names import tidy


class LocalDateTimeField(serializers.DateTimeField):
    def enforce_timezone(self, value: datetime) -> datetime:
        """Turn an overflow into a validation error. DRF does so only for a time that has an offset."""
        try:
            return super().enforce_timezone(value)
        except OverflowError:
            self.fail("overflow")


class StrictSerializer(serializers.Serializer[Any]):
    """Refuses a field that it does not know, which is usually a misspelt one."""

    serializer_field_mapping = {
        **serializers.ModelSerializer.serializer_field_mapping,
        models.DateTimeField: LocalDateTimeField,
    }

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, dict) and (unknown := sorted(data.keys() - self.fields.keys())):
            raise serializers.ValidationError({"non_field_errors": [_("Unknown field: %a.") % unknown[0][:40]]})
        return super().to_internal_value(data)


class SingleLineField(serializers.CharField):
    """A name or a short remark, on one line."""

    def run_validation(self, data: Any = serializers.empty) -> Any:
        return super().run_validation(tidy(data) if isinstance(data, str) else data)


class DetailsSerializer(StrictSerializer):
    """The one-line details that leagues, templates and tournaments share."""

    address = SingleLineField(max_length=200, required=False, allow_blank=True)
    currency = SingleLineField(max_length=5, required=False, allow_blank=True)
    prizes = SingleLineField(max_length=300, required=False, allow_blank=True)
