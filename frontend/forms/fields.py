from typing import Any

from django import forms

from tournaments.formats.names import tidy


class ModelForm(forms.ModelForm):  # type: ignore[type-arg]
    """Generic only in the type stubs."""


class Text(forms.CharField):
    """A name or a short remark, on one line."""

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")
