from typing import Any

from django import forms

from tournaments.formats.names import tidy


class Text(forms.CharField):
    """A name or a short remark, on one line."""

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")
