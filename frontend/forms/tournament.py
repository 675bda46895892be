from django import forms
from django.utils.translation import gettext_lazy as _

from frontend.forms.fields import Text
from tournaments.models import Tournament
from tournaments.models.validators import MAX_ROUNDS, time_zones


class SettingsForm(forms.ModelForm):  # type: ignore[type-arg]
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=lambda: [(name, name.replace("_", " ")) for name in sorted(time_zones())],
    )

    class Meta:
        model = Tournament
        fields = ["name", "pace", "grace_seconds", "hold_drafts", "round_minutes", "time_zone"]
        field_classes = {"name": Text}
        widgets = {"pace": forms.RadioSelect}
        labels = {
            "name": _("Name"),
            "pace": _("The next round is drawn"),
            "grace_seconds": _("Seconds to wait after the last result"),
            "hold_drafts": _("Let me review each draw before it is published"),
            "round_minutes": _("Minutes on each round's clock"),
        }
        help_texts = {
            "grace_seconds": _("Time to spot a mistake, when rounds follow by themselves."),
            "round_minutes": _("Leave it empty for no clock. A game takes about 10 minutes."),
        }


class RoundsForm(forms.Form):
    rounds = forms.IntegerField(
        label=_("Rounds"),
        help_text=_("You can add or remove rounds while you play."),
        initial=4,
        min_value=1,
        max_value=MAX_ROUNDS,
    )


class StageForm(RoundsForm):
    table_size = forms.TypedChoiceField(
        label=_("Players at a table"),
        choices={4: "4", 3: "3", 2: "2"},
        initial=4,
        coerce=int,
        widget=forms.RadioSelect,
    )
