"""The fields of the buttons with which an administrator looks after organisers and their events."""

from typing import Any

from django import forms
from django.core.exceptions import ObjectDoesNotExist
from django.utils.translation import gettext_lazy as _

from frontend.forms.fields import SingleLineField
from tournaments.administration import competitions, organisers
from tournaments.models.leagues import MAX_TAKEDOWN_REASON


class OrganiserForm(forms.Form):
    organiser = forms.ModelChoiceField(
        organisers.listed(),
        error_messages={"required": _("Choose an organiser."), "invalid_choice": _("There is no such organiser.")},
    )


class AllowedForm(forms.Form):
    allowed = forms.BooleanField(required=False)


class OwnEventsForm(OrganiserForm, AllowedForm):
    pass


class InvitationForm(forms.Form):
    invitation = forms.CharField(max_length=32)


class EventForm(forms.Form):
    event = forms.CharField(max_length=32)

    def clean_event(self) -> Any:
        try:
            return competitions.find(self.cleaned_data["event"])
        except ObjectDoesNotExist:
            raise forms.ValidationError(_("This league or tournament has been deleted.")) from None


class TakedownForm(EventForm):
    reason = SingleLineField(
        max_length=MAX_TAKEDOWN_REASON, error_messages={"required": _("Give a reason, which the organiser will see.")}
    )


class HandoverForm(EventForm, OrganiserForm):
    new_player_links = forms.BooleanField(required=False)
