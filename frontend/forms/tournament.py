"""A tournament's settings. Their bounds come from the model."""

from datetime import datetime
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from frontend.forms.fields import (
    LocalDateTimeField,
    ModelForm,
    SingleLineField,
    UploadField,
    ZeroIfEmptyField,
    numbers,
    time_zone_field,
)
from frontend.forms.teams import TeamsForm
from tournaments.accounts.links import works_from_home
from tournaments.formats.scoring import PRESETS
from tournaments.formats.standings import TIEBREAKS as TIEBREAK_FIGURES
from tournaments.models import League, Tournament
from tournaments.models.details import DETAILS, Details
from tournaments.models.settings import labels_of
from tournaments.models.validators import valid_moment, valid_points
from tournaments.queries.labels import TIEBREAKS
from tournaments.queries.listing import HALF_A_DAY
from tournaments.runtime.images import read_picture

SIZES = ("4", "3", "2")


class GeneralForm(ModelForm):
    time_zone = time_zone_field()

    class Meta:
        model = Tournament
        fields = ["name", "starts_at", "time_zone", "venue", "visibility", "weight", "is_final"]
        field_classes = {"name": SingleLineField, "starts_at": LocalDateTimeField, "venue": SingleLineField}
        labels = labels_of(fields)
        help_texts = {
            "visibility": _("A league counts no night that is more hidden than itself."),
            "weight": _("2 counts double; 0 leaves it out of the season's table."),
            "is_final": _("Its podium is shown as the season's, in place of any earlier final's."),
        }

    def __init__(self, data: Any, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        if not initial["season_id"]:
            del self.fields["weight"], self.fields["is_final"]
        if not initial["league_id"]:
            self.fields["visibility"].help_text = ""


class RoomForm(ModelForm):
    class Meta:
        model = Tournament
        fields = ["max_tables", "clubs_apart", "player_reports"]
        labels = {
            **labels_of(fields),
            "player_reports": _("Let a player report the result, once a second one confirms it"),
            "clubs_apart": _("Keep club-mates apart, in Swiss and mixer rounds"),
        }
        help_texts = {"max_tables": _("Leave it empty if there are enough. Otherwise a round runs in waves.")}


class AttendanceForm(ModelForm):
    class Meta:
        model = Tournament
        fields = ["capacity", "sign_up_days", "check_in", "check_in_minutes"]
        labels = {**labels_of(fields), "check_in": _("Draw only those who have checked in")}
        help_texts = {
            "capacity": _("Further players go on a waiting list. Empty for no limit."),
            "sign_up_days": _("Empty if you open it by hand, or take no sign-ups."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not works_from_home():
            warning = _("Players cannot sign up from home, because this computer has no public address.")
            self.fields["sign_up_days"].help_text = f"{self.fields['sign_up_days'].help_text} {warning}"


class ShortNamesForm(ModelForm):
    class Meta:
        model = Tournament
        fields = ["short_names"]
        labels = {"short_names": _("Hide surnames from everybody but the staff")}
        help_texts = {
            "short_names": _(
                "Maria Douka is shown as Maria D., also in her other tournaments. Your prints keep full names."
            )
        }


class DetailsForm(ModelForm):
    """An event's details. What an empty field would inherit is shown as its placeholder."""

    class Meta:
        model = Tournament
        fields = DETAILS
        field_classes = dict.fromkeys(("address", "currency", "prizes"), SingleLineField)
        widgets = {"description": forms.Textarea({"rows": 3})}
        labels = labels_of(fields)
        help_texts = {
            "description": _("Web addresses become links."),
            "address": _("Players get a link to the map."),
            "fee": _("With a fee, you can tick who has paid at check-in."),
        }

    def __init__(self, data: Any, initial: dict[str, Any], inherited: Details | None = None) -> None:
        super().__init__(data, initial=initial)
        for name, field in self.fields.items():
            field.widget.attrs["placeholder"] = getattr(inherited or Details(), name) or ""


class LogoForm(forms.Form):
    logo = UploadField(read_picture, "image/png,image/jpeg,image/webp,image/gif", label=_("Logo or banner"))


class StartForm(forms.Form):
    starts_at = LocalDateTimeField(validators=[valid_moment])

    def clean_starts_at(self) -> datetime:
        start: datetime = self.cleaned_data["starts_at"]
        if start < timezone.now() - HALF_A_DAY:
            raise forms.ValidationError(_("That time has already passed."))
        return start


class SwitchesForm(forms.Form):
    sign_up_open = forms.NullBooleanField()
    check_in = forms.NullBooleanField()
    check_in_open = forms.NullBooleanField()
    cancelled = forms.NullBooleanField()

    def clean(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if value is not None}


class PaceForm(ModelForm):
    class Meta:
        model = Tournament
        fields = ["pace", "grace_seconds", "hold_drafts", "round_minutes", "sit_down_seconds"]
        field_classes = {"sit_down_seconds": ZeroIfEmptyField}
        widgets = {"pace": forms.RadioSelect}
        labels = {
            **labels_of(fields),
            "pace": _("The next round is drawn"),
            "hold_drafts": _("Let me review each draw before it is published"),
        }
        help_texts = {
            "grace_seconds": _("Time to spot a mistake, when rounds follow by themselves."),
            "round_minutes": _("Leave it empty for no clock. A game takes about 10 minutes."),
            "sit_down_seconds": _("60 gives everybody a minute to find their table."),
        }


class NewPaceForm(PaceForm):
    time_zone = time_zone_field()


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


def shared_settings_forms(data: Any, initial: dict[str, Any], league: League | None) -> dict[str, forms.BaseForm]:
    """Return the forms for the settings that a tournament and a season's template both have, apart from the venue."""
    return {
        "details_form": DetailsForm(data, initial, league.details if league else None),
        "attendance": AttendanceForm(data, initial=initial),
        "pace": PaceForm(data, initial=initial),
        "room": RoomForm(data, initial=initial),
        "teams_form": TeamsForm(data, initial=initial),
        "short_names_form": ShortNamesForm(data, initial=initial),
        "scoring": ScoringForm(data, initial),
    }


def merged_data(*valid: forms.BaseForm) -> dict[str, Any]:
    return {name: value for form in valid for name, value in form.cleaned_data.items()}
