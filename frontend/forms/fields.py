from collections.abc import Callable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from gameplay.messages import explain, say
from gameplay.rules.refusal import Refusal
from tournaments.formats.names import tidy
from tournaments.models.defaults import local_time_zone
from tournaments.models.validators import time_zones


class ModelForm(forms.ModelForm):  # type: ignore[type-arg]
    """Django's `ModelForm`, with one place to silence mypy: the class is generic only in the type stubs."""


class SingleLineField(forms.CharField):
    """A name or a short remark, on one line."""

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


class ZeroIfEmptyField(forms.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(**{**options, "required": False})

    def clean(self, value: Any) -> Any:
        return super().clean(value) or 0


class LocalDateTimeField(forms.DateTimeField):
    """A date and time in the time zone of the page's league or tournament."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")


class UploadField(forms.FileField):
    """A file field whose cleaned value is what `read` returns for the file's bytes."""

    def __init__(self, read: Callable[[bytes], Any], accept: str = "", **options: Any) -> None:
        super().__init__(widget=forms.FileInput({"accept": accept} if accept else {}), **options)
        self.read = read

    def clean(self, data: Any, initial: Any = None) -> Any:
        file = super().clean(data, initial)
        try:
            return file and self.read(file.read())
        except Refusal as refusal:
            raise validation_error(refusal) from None


def validation_error(refusal: Refusal) -> forms.ValidationError:
    """Turn a refusal into a form error, with one message for each bad row if it lists several."""
    rows: Any = refusal.facts.get("rows", ())
    lines = [say(row["sentence"]) for row in rows]
    return forms.ValidationError([line[0].upper() + line[1:] for line in lines] if len(lines) > 1 else explain(refusal))


def time_zone_field() -> forms.ChoiceField:
    def choices() -> list[tuple[str, str]]:
        return [(name, name.replace("_", " ")) for name in sorted(time_zones())]

    return forms.ChoiceField(label=_("Time zone"), initial=local_time_zone, choices=choices)


def numbers(text: str) -> list[float]:
    """Parse a list of numbers such as "3 1.5 0", "3, 1.5, 0" or "3 1,5 0"."""
    try:
        return [float(word.strip(",").replace(",", ".")) for word in text.replace("/", " ").split()]
    except ValueError:
        raise forms.ValidationError(_("Write the points as numbers with spaces between them: 3 1.5 0")) from None
