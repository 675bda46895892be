"""A league, its seasons, and the template of their nights."""

from typing import Any, cast

from django import forms
from django.utils.translation import gettext_lazy as _

from frontend.forms.fields import LocalDateTimeField, ModelForm, SingleLineField, numbers, time_zone_field
from frontend.forms.stages import table_size_field
from tournaments.formats.limits import MAX_PLAYERS
from tournaments.models import League, Recurrence, Season, Tournament
from tournaments.models.leagues import RankingRules
from tournaments.models.settings import labels_of
from tournaments.models.validators import time_zones, valid_moment


class LeagueForm(ModelForm):
    time_zone = time_zone_field()

    class Meta:
        model = League
        fields = ["name", "time_zone", "visibility"]
        field_classes = {"name": SingleLineField}
        labels = labels_of(fields)


class SeasonForm(ModelForm):
    place_points = forms.CharField(label=_("Points from first place down"), max_length=600, required=False)

    class Meta:
        model = Season
        fields = ["name", "best_nights", "scoring", "place_points", "attendance_points"]
        field_classes = {"name": SingleLineField}
        widgets = {"scoring": forms.RadioSelect}
        labels = {
            "name": _("Name"),
            "best_nights": _("Nights that count"),
            "scoring": _("A night is worth"),
            "attendance_points": _("Points for coming"),
        }
        help_texts = {
            "best_nights": _("Each player's best. Empty for all."),
            "attendance_points": _("For every night played, also those that do not count."),
        }

    def __init__(self, data: Any, season: RankingRules) -> None:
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
        fields = ["first_night", "nights", "every_weeks", "venue"]
        field_classes = {"venue": SingleLineField}
        labels = {"nights": _("Nights"), "every_weeks": _("Weeks between them"), **labels_of(["venue"])}


class NightForm(ModelForm):
    class Meta:
        model = Tournament
        fields = ["name", "starts_at"]
        field_classes = {"name": SingleLineField, "starts_at": LocalDateTimeField}
        labels = labels_of(fields)


class CodeForm(forms.Form):
    code_checks_in = forms.BooleanField(required=False)


class DemoForm(forms.Form):
    time_zone = forms.CharField(required=False)

    def clean_time_zone(self) -> str:
        """Drop a zone that only the browser knows, so that the demo takes the server's."""
        name = str(self.cleaned_data["time_zone"])
        return name if name in time_zones() else ""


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
