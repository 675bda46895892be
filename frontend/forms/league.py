"""A league, its seasons, and the template of their nights."""

from typing import Any, cast

from django import forms
from django.utils.translation import gettext_lazy as _

from frontend.forms.fields import LocalDateTimeField, ModelForm, SingleLineField, numbers, time_zone_field
from frontend.forms.stages import table_size_field
from frontend.forms.tournament import EVENT_HINTS, EVENT_LABELS
from tournaments.formats.limits import MAX_PLAYERS
from tournaments.models import League, Recurrence, Season
from tournaments.models.settings import labels_of
from tournaments.models.validators import valid_moment


class LeagueForm(ModelForm):
    time_zone = time_zone_field()

    class Meta:
        model = League
        fields = ["name", "description", "time_zone", "visibility"]
        field_classes = {"name": SingleLineField}
        widgets = {"description": forms.Textarea({"rows": 3})}
        labels = {
            "name": _("Name"),
            "description": _("A few words for its home page"),
            "visibility": _("Who can see it"),
        }


class SeasonForm(ModelForm):
    place_points = forms.CharField(label=_("Points from first place down"), max_length=600, required=False)

    class Meta:
        model = Season
        fields = ["name", "best_nights", "scoring", "place_points"]
        field_classes = {"name": SingleLineField}
        widgets = {"scoring": forms.RadioSelect}
        labels = {"name": _("Name"), "best_nights": _("Nights that count"), "scoring": _("A night is worth")}
        help_texts = {"best_nights": _("Each player's best. Empty for all.")}

    def __init__(self, data: Any, season: Season) -> None:
        super().__init__(
            data, initial={**vars(season), "place_points": " ".join(f"{n:g}" for n in season.place_points)}
        )

    def clean_place_points(self) -> list[float]:
        return numbers(self.cleaned_data["place_points"])


class TemplateForm(ModelForm):
    first_night = LocalDateTimeField(
        label=_("First night"), help_text=_("Empty if you add the nights one by one."), required=False
    )

    class Meta:
        model = Recurrence
        fields = ["first_night", "nights", "every_weeks", *EVENT_LABELS, "round_minutes"]
        field_classes = {"venue": SingleLineField}
        labels = {
            **EVENT_LABELS,
            "nights": _("Nights"),
            "every_weeks": _("Weeks between them"),
            **labels_of(["round_minutes"]),
        }
        help_texts = EVENT_HINTS


class FinalForm(forms.Form):
    players = forms.IntegerField(label=_("Players who qualify"), min_value=2, max_value=MAX_PLAYERS, initial=8)
    table_size = table_size_field()
    starts_at = LocalDateTimeField(label=_("Start"), required=False, validators=[valid_moment])
    second = forms.BooleanField(label=_("Hold a second final, whose podium replaces the first one's"))

    def __init__(self, data: Any, *, second: bool) -> None:
        super().__init__(data, initial={"table_size": 4})
        if not second:
            del self.fields["second"]


class ChoiceForm(forms.Form):
    chosen = forms.ChoiceField()

    def __init__(self, data: Any, label: str, choices: list[tuple[str, str]]) -> None:
        super().__init__(data)
        field = cast(forms.ChoiceField, self.fields["chosen"])
        field.label, field.choices = label, [("", "–"), *choices]


class OrganiserForm(forms.Form):
    username = forms.CharField(max_length=150)
