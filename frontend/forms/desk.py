from django import forms
from django.utils.translation import gettext_lazy as _

from frontend.forms.fields import Text
from gameplay.rules.refusal import Refusal
from gameplay.wording import explain
from tournaments.actions.clock import OPERATIONS
from tournaments.formats.names import Person
from tournaments.formats.roster import MAX_LENGTH, read_roster
from tournaments.models.validators import MAX_CLOCK_MINUTES


class RosterForm(forms.Form):
    roster = forms.CharField(
        label=_("Names"),
        help_text=_("One player on each line, or rows copied from a spreadsheet (name, email, club)."),
        strip=False,
        widget=forms.Textarea({"rows": 6, "spellcheck": "false"}),
    )

    def clean_roster(self) -> list[Person]:
        try:
            return read_roster(self.cleaned_data["roster"])
        except Refusal as refusal:
            raise forms.ValidationError(explain(refusal)) from None


class PlayerForm(forms.Form):
    name = Text(label=_("Name"), max_length=MAX_LENGTH["name"])
    club = Text(label=_("Club"), max_length=MAX_LENGTH["club"], required=False)
    email = forms.EmailField(
        label=_("E-mail"),
        help_text=_("Never shown in public."),
        max_length=MAX_LENGTH["email"],
        required=False,
    )


class DrawForm(forms.Form):
    number = forms.IntegerField(required=False)
    draft = forms.BooleanField(required=False)


class ScheduleForm(forms.Form):
    at = forms.DateTimeField(required=False)


class ClockForm(forms.Form):
    operation = forms.ChoiceField(choices=OPERATIONS)
    minutes = forms.IntegerField(min_value=1, max_value=MAX_CLOCK_MINUTES)


class SeatForm(forms.Form):
    table = forms.IntegerField(
        min_value=1, max_value=9999, error_messages={"required": _("Say at which table.")}
    )
