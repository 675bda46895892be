from django import forms
from django.utils.translation import gettext_lazy as _

from frontend.forms.fields import SingleLineField
from frontend.forms.stages import table_size_field
from tournaments.api.tables import MAX_NAME

STRENGTHS = {1: _("Greenhorn"), 2: _("Deputy"), 3: _("Gunslinger")}


class GuestForm(forms.Form):
    name = SingleLineField(label=_("Your name"), max_length=MAX_NAME, required=False)


class TableForm(GuestForm):
    players = table_size_field()
    bots = forms.TypedChoiceField(
        label=_("Bots among them"),
        choices={count: str(count) for count in range(4)},
        coerce=int,
        widget=forms.RadioSelect,
    )
    strength = forms.TypedChoiceField(
        label=_("How quick the bots are"), choices=STRENGTHS, coerce=int, widget=forms.RadioSelect
    )

    def clean_bots(self) -> int:
        """Limit the bots so that one seat is left for the visitor."""
        return int(min(self.cleaned_data["bots"], self.cleaned_data.get("players", 4) - 1))


class MarkForm(forms.Form):
    online = forms.BooleanField(required=False)
