"""A circuit's rules, and the few fields of its buttons."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from frontend.forms.league import FinalForm, SeasonForm
from tournaments.circuits.actions.circuits import CircuitSettings
from tournaments.formats.limits import MAX_PLAYERS
from tournaments.leagues.queries.audit_log import LABELS
from tournaments.models import Circuit

DAY = forms.DateInput({"type": "date"}, format="%Y-%m-%d")


class CircuitForm(SeasonForm):
    class Meta(SeasonForm.Meta):
        model = Circuit  # type: ignore[assignment]
        fields = list(CircuitSettings.__annotations__)
        widgets: dict[str, Any] = {**SeasonForm.Meta.widgets, "first_day": DAY, "last_day": DAY}
        labels: dict[str, Any] = {**LABELS, **SeasonForm.Meta.labels}
        help_texts = {
            **SeasonForm.Meta.help_texts,
            "first_day": _("Empty to count the leagues' earlier nights too."),
            "full_field": _("A smaller night is worth less, in proportion. Empty if size does not matter."),
            "ranking_places": _("For the best of those who have no league's place."),
        }


class CircuitFinalForm(FinalForm):
    players = None  # type: ignore[assignment]


class InvitationForm(forms.Form):
    invitation = forms.CharField(max_length=40)


class MemberForm(forms.Form):
    member = forms.CharField(max_length=40)


class MemberPlacesForm(MemberForm):
    places = forms.IntegerField(min_value=0, max_value=MAX_PLAYERS, required=False)


class LeaveForm(forms.Form):
    circuit = forms.CharField(max_length=40)


class WeightForm(forms.Form):
    night = forms.CharField(max_length=40)
    weight = forms.DecimalField(max_digits=4, decimal_places=2, min_value=0, max_value=10)


class RowForm(forms.Form):
    player = forms.CharField(max_length=40)


class AnswerForm(forms.Form):
    one = forms.CharField(max_length=40)
    other = forms.CharField(max_length=40)
    same = forms.BooleanField(required=False)


class LinkForm(forms.Form):
    link = forms.CharField(max_length=40)
