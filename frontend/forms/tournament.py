"""A tournament's settings. Their bounds come from the model."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from frontend.forms.fields import ModelForm, Text
from frontend.tags import TIEBREAKS
from tournaments.formats.scoring import PRESETS
from tournaments.formats.standings import TIEBREAKS as TIEBREAK_FIGURES
from tournaments.models import Tournament
from tournaments.models.defaults import local_time_zone
from tournaments.models.validators import time_zones, valid_points

SIZES = ("4", "3", "2")


class GeneralForm(ModelForm):
    class Meta:
        model = Tournament
        fields = ["name", "max_tables", "clubs_apart", "player_reports"]
        field_classes = {"name": Text}
        labels = {
            "name": _("Name"),
            "max_tables": _("Tables in the room"),
            "player_reports": _("Let a player report the result, once a second one confirms it"),
            "clubs_apart": _("Keep club-mates apart, in Swiss and mixer rounds"),
        }
        help_texts = {"max_tables": _("Leave it empty if there are enough. Otherwise a round runs in waves.")}


class PaceForm(ModelForm):
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        initial=local_time_zone,
        choices=lambda: [(name, name.replace("_", " ")) for name in sorted(time_zones())],
    )

    class Meta:
        model = Tournament
        fields = ["pace", "grace_seconds", "hold_drafts", "round_minutes", "time_zone"]
        widgets = {"pace": forms.RadioSelect}
        labels = {
            "pace": _("The next round is drawn"),
            "grace_seconds": _("Seconds to wait after the last result"),
            "hold_drafts": _("Let me review each draw before it is published"),
            "round_minutes": _("Minutes on each round's clock"),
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
        for at in range(len(TIEBREAK_FIGURES)):
            label, name = _("Tie-break %s") % (at + 1), "".join(order[at : at + 1])
            self.fields[f"tiebreak{at}"] = forms.ChoiceField(label=label, choices=choices, initial=name, required=False)

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        order = [name for field, name in given.items() if field.startswith("tiebreak") and name]
        if len(set(order)) < len(order):
            raise forms.ValidationError(_("A tie-break can be used only once."))
        points = given.get("scheme", "places")
        if points == "own":
            points = {size: _numbers(given.get(f"points{size}", "")) for size in SIZES}
        valid_points(points)
        return {"points": points, "tiebreaks": order}


def _numbers(text: str) -> list[float]:
    """As in "3 1.5 0", "3, 1.5, 0" or "3 1,5 0"."""
    try:
        return [float(word.strip(",").replace(",", ".")) for word in text.replace("/", " ").split()]
    except ValueError:
        raise forms.ValidationError(_("Write the points as numbers with spaces between them: 3 1.5 0")) from None
