from typing import Any, cast

from django import forms
from django.utils.translation import gettext_lazy as _

from frontend.forms.fields import SingleLineField, UploadField, validation_error
from gameplay.rules.refusal import Refusal
from tournaments.actions.rounds.clock import OPERATIONS
from tournaments.exchange.roster import Roster, Table, pasted_table, read_table
from tournaments.formats.limits import MAX_CLOCK_MINUTES, MAX_LENGTH, MAX_PLAYERS
from tournaments.models import Entry
from tournaments.models.validators import MAX_POINTS
from tournaments.queries.directory import alphabetical


class RosterForm(forms.Form):
    roster = forms.CharField(
        label=_("Names"),
        help_text=_("One player on each line, or rows copied from a spreadsheet (name, email, club)."),
        strip=False,
        widget=forms.Textarea({"rows": 6, "spellcheck": "false"}),
    )

    def clean_roster(self) -> tuple[Table, Roster]:
        table = pasted_table(self.cleaned_data["roster"])
        try:
            return table, read_table(table)
        except Refusal as refusal:
            raise validation_error(refusal) from None


class ArchiveForm(forms.Form):
    file = UploadField(bytes, ".json,application/json", label=_("A tournament that was exported as JSON"))


class PlayerForm(forms.Form):
    name = SingleLineField(label=_("Name"), max_length=MAX_LENGTH["name"])
    club = SingleLineField(label=_("Club"), max_length=MAX_LENGTH["club"], required=False)
    email = forms.EmailField(
        label=_("E-mail"),
        help_text=_("Never shown in public."),
        max_length=MAX_LENGTH["email"],
        required=False,
    )
    alias = SingleLineField(
        label=_("Alias"),
        help_text=_("Shown to everybody in place of the name and club. Only organisers see those."),
        max_length=MAX_LENGTH["name"],
        required=False,
    )


class SharedPlayerForm(PlayerForm):
    """Edits an entry whose player is in other tournaments too, so it asks whether this is the same person."""

    whose = forms.ChoiceField(
        label=_("Who is this?"),
        choices=[
            ("same", _("The same person: change the details in all of them")),
            ("other", _("Somebody else: a new record, with only the details that you have changed")),
        ],
        widget=forms.RadioSelect,
        required=False,
    )

    def clean_whose(self) -> str:
        if "name" in self.changed_data and not self.cleaned_data["whose"]:
            raise forms.ValidationError(_("You have changed the name. Say whether this is the same person."))
        return str(self.cleaned_data["whose"])


class SignUpForm(PlayerForm):
    field_order = ["name", "email", "club", "alias"]

    def __init__(self, data: Any, initial: dict[str, str]) -> None:
        super().__init__(data, initial=initial)
        for name in ("name", "email"):
            self.fields[name].widget.attrs["autocomplete"] = name
        self.fields["email"].help_text = _("Optional, and never shown in public.")


class DrawForm(forms.Form):
    number = forms.IntegerField(required=False)
    draft = forms.BooleanField(required=False)


class ScheduleForm(forms.Form):
    at = forms.DateTimeField(required=False)


class ClockForm(forms.Form):
    operation = forms.ChoiceField(choices=[(name, name) for name in OPERATIONS])
    minutes = forms.IntegerField(min_value=1, max_value=MAX_CLOCK_MINUTES)


class SeatForm(forms.Form):
    table = forms.IntegerField(min_value=1, max_value=9999, error_messages={"required": _("Say at which table.")})


class DrawConstraintsForm(forms.Form):
    pinned_table = forms.IntegerField(
        label=_("Always at table"),
        help_text=_("For a wheelchair, say. Empty for any table."),
        min_value=1,
        max_value=MAX_PLAYERS,
        required=False,
    )
    apart_from = forms.MultipleChoiceField(
        label=_("Keep apart from"),
        help_text=_("In Swiss and mixer rounds."),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def offer(self, others: list[Entry]) -> None:
        """Set the choices of `apart_from`, with those that are already ticked first."""
        ticked = self.initial["apart_from"]
        ordered = sorted(alphabetical(others), key=lambda entry: entry.pk not in ticked)
        cast(forms.ChoiceField, self.fields["apart_from"]).choices = [(entry.pk, entry.label) for entry in ordered]


class SeedsForm(forms.Form):
    def __init__(self, data: Any, entries: list[Entry]) -> None:
        super().__init__(data, label_suffix="")
        for entry in entries:
            bounds: dict[str, Any] = {"min_value": 1, "max_value": MAX_PLAYERS, "required": False}
            self.fields[entry.pk] = forms.IntegerField(label=entry.label, initial=entry.seed, **bounds)


class RulingForm(forms.Form):
    reason = SingleLineField(max_length=300, error_messages={"required": _("Give a reason.")})


class PointsRulingForm(RulingForm):
    points = forms.DecimalField(
        min_value=-MAX_POINTS,
        max_value=MAX_POINTS,
        decimal_places=2,
        error_messages={"required": _("Say how many points.")},
    )


class FeatureForm(forms.Form):
    table = forms.IntegerField(min_value=1, max_value=9999, required=False)
