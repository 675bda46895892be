"""A tournament's settings. Their bounds come from the model."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from frontend.forms.fields import LocalDateTimeField, ModelForm, SingleLineField, numbers, time_zone_field
from tournaments.formats.scoring import PRESETS
from tournaments.formats.standings import TIEBREAKS as TIEBREAK_FIGURES
from tournaments.models import Tournament
from tournaments.models.settings import TEMPLATE_SETTINGS, labels_of
from tournaments.models.validators import valid_points
from tournaments.queries.labels import TIEBREAKS

SIZES = ("4", "3", "2")


class GeneralForm(ModelForm):
    class Meta:
        model = Tournament
        fields = ["name", "visibility", "max_tables", "clubs_apart", "player_reports"]
        field_classes = {"name": SingleLineField}
        labels = {
            **labels_of(fields),
            "player_reports": _("Let a player report the result, once a second one confirms it"),
            "clubs_apart": _("Keep club-mates apart, in Swiss and mixer rounds"),
        }
        help_texts = {
            "visibility": _("A league counts no night that is more hidden than itself."),
            "max_tables": _("Leave it empty if there are enough. Otherwise a round runs in waves."),
        }


EVENT_LABELS = {
    **labels_of(name for name in TEMPLATE_SETTINGS if name != "round_minutes"),
    "check_in": _("Draw only those who have checked in"),
}
EVENT_HINTS = {
    "capacity": _("Further players go on a waiting list. Empty for no limit."),
    "sign_up_days": _("Empty if you open it by hand, or take no sign-ups."),
}


class EventSettingsForm(ModelForm):
    class Meta:
        model = Tournament
        fields = ["starts_at", *EVENT_LABELS, "weight", "is_final"]
        field_classes = {"starts_at": LocalDateTimeField, "venue": SingleLineField}
        labels = {
            **labels_of(fields),
            **EVENT_LABELS,
        }
        help_texts = {
            **EVENT_HINTS,
            "weight": _("2 counts double; 0 leaves it out of the season's table."),
            "is_final": _("Its podium is shown as the season's, in place of any earlier final's."),
        }

    def __init__(self, data: Any, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        if not initial["season_id"]:
            del self.fields["weight"], self.fields["is_final"]


class SwitchesForm(forms.Form):
    sign_up_open = forms.NullBooleanField()
    check_in = forms.NullBooleanField()
    check_in_open = forms.NullBooleanField()
    cancelled = forms.NullBooleanField()

    def clean(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if value is not None}


class PaceForm(ModelForm):
    time_zone = time_zone_field()

    class Meta:
        model = Tournament
        fields = ["pace", "grace_seconds", "hold_drafts", "round_minutes", "time_zone"]
        widgets = {"pace": forms.RadioSelect}
        labels = {
            **labels_of(fields),
            "pace": _("The next round is drawn"),
            "hold_drafts": _("Let me review each draw before it is published"),
        }
        help_texts = {
            "grace_seconds": _("Time to spot a mistake, when rounds follow by themselves."),
            "round_minutes": _("Leave it empty for no clock. A game takes about 10 minutes."),
        }


class ScoringForm(forms.Form):
    """Cleans to a tournament's `points` and `tiebreaks`."""

    scheme = forms.ChoiceField(
        label=_("Points"),
        choices={"places": _("By place: 3, 2, 1, 0"), "winner": _("Winner takes all"), "own": _("My own")},
        widget=forms.RadioSelect,
    )

    def __init__(self, data: Any, initial: dict[str, Any]) -> None:
        points, order = initial["points"], initial["tiebreaks"]
        super().__init__(data, initial={"scheme": points if isinstance(points, str) else "own"})
        for size in SIZES:
            values = (PRESETS[points] if isinstance(points, str) else points)[size]
            label, text = _("At a table of %s, from first place to last") % size, " ".join(f"{n:g}" for n in values)
            self.fields[f"points{size}"] = forms.CharField(label=label, initial=text, max_length=60, required=False)
        choices = [("", "–"), *((name, TIEBREAKS[name][0]) for name in TIEBREAK_FIGURES)]
        for index in range(len(TIEBREAK_FIGURES)):
            self.fields[f"tiebreak{index}"] = forms.ChoiceField(
                label=_("Tie-break %s") % (index + 1),
                choices=choices,
                initial=order[index] if index < len(order) else "",
                required=False,
            )

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        order = [name for field, name in given.items() if field.startswith("tiebreak") and name]
        if len(set(order)) < len(order):
            raise forms.ValidationError(_("A tie-break can be used only once."))
        points = given.get("scheme", "places")
        if points == "own":
            points = {size: numbers(given.get(f"points{size}", "")) for size in SIZES}
        valid_points(points)
        return {"points": points, "tiebreaks": order}
