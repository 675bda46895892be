"""The form for a game of open play among people who simply sat down."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.models import Entry


class NewGameForm(forms.Form):
    """A choice of player for each seat."""

    LABELS = (_("Reveals first"), _("Next, clockwise"), _("Third player, if any"), _("Fourth player, if any"))

    def __init__(self, data: Any, entries: list[Entry]) -> None:
        super().__init__(data)
        choices = [("", ""), *((entry.pk, entry.label) for entry in entries)]
        for position, label in enumerate(self.LABELS):
            self.fields[f"seat{position}"] = forms.ChoiceField(label=label, choices=choices, required=position < 2)

    def entry_ids(self) -> list[str]:
        return [entry for entry in self.cleaned_data.values() if entry]
